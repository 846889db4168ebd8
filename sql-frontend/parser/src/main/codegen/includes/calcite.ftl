<#--
  What is taken from Calcite's grammar. Each production is copied from the rendered original, after
  its edits (regular expression: replacement). A name or an edit that stops matching fails the build.
-->
<#macro inherit name edits={}>
  <#local found = calcite?matches(r"(?ms)^\w[^\n(]* " + name + r"\(.*?^\}\n\{.*?^\}")>
  <#if found?size != 1><#stop "Calcite's grammar must have one production " + name></#if>
  <#local text = found[0]?groups[0]>
  <#list edits as anchor, replacement>
    <#if text?matches(anchor, "s")?size == 0><#stop name + " has no " + anchor></#if>
    <#local text = text?replace(anchor, replacement, "rs")>
  </#list>
  <#-- A query may stand wherever an expression may, so no context is passed down. -->
  <#local text = text?replace(r"(,\s*)?(ExprContext\.\w+|(ExprContext )?exprContext)", "", "r")>
  <#-- The parser is not Calcite's base class, so spans take positions. -->
  ${text?replace(".end(this)", ".add(getPos()).pos()")?replace(".add(this)", ".add(getPos())")}
</#macro>

<#assign plainComma = {r"LOOKAHEAD\(2\)\s+<COMMA>": "LOOKAHEAD(1) <COMMA>"}>

<#-- Names and lists. -->
<@inherit "SimpleIdentifier"/>
<@inherit "AddSimpleIdentifiers"/>
<@inherit "ParenthesizedSimpleIdentifierList"/>
<@inherit "AddExpression"/>
<@inherit "AddExpressions" plainComma/>
<@inherit "ExpressionCommaList"/>

<#-- QueryBuilder. -->
<@inherit "WithList" {r"\[ <RECURSIVE>": "[ LOOKAHEAD(<RECURSIVE> AnyName()) <RECURSIVE>"}/>
<@inherit "AddWithItem" {r"ParenthesizedExpression\([^)]*\)": "CteBody()"}/>
<@inherit "LeafQueryOrExpr"/>
<@inherit "BinaryQueryOperator" {r"<SET_MINUS> \{.*?\}\s+\}": "<SET_MINUS>"}/>
<@inherit "Natural"/>
<@inherit "Where"/>
<@inherit "Having"/>
<@inherit "Qualify"/>

<#-- Snowflake's ASOF JOIN keeps unmatched rows, like Calcite's LEFT ASOF JOIN. -->
<@inherit "JoinType" {r"JoinType\.ASOF": "JoinType.LEFT_ASOF",
                      r" \| <ASOF> \{ asof = true; \}": ""}/>

<@inherit "GroupingElementList" plainComma + {r"(?=    AddGroupingElement\(list\)\n)": "{ enter(); }",
                                              r"return list;": "leave(); return list;"}/>
<@inherit "AddGroupingElement" {r"LOOKAHEAD\(2\)": "LOOKAHEAD(<GROUPING> <SETS>)",
                                r"LOOKAHEAD\(3\)": "LOOKAHEAD(<LPAREN> <RPAREN>)",
                                r"<(ROLLUP|CUBE)>": "LOOKAHEAD(<$1> <LPAREN>) <$1>"}/>

<#-- The callers know where ORDER BY is allowed, and a key has no alias. -->
<@inherit "OrderBy" {"boolean accept": "", r"if \(!accept\) \{.*?\}": ""}/>
<@inherit "OrderItemList" plainComma/>
<@inherit "AddOrderItem" {r"\(\s+(//[^\n]*\s+)*\[ <AS>.*?\]\s+\)": ""}/>

<#-- A window has no name, no exclusion and no ALLOW PARTIAL. -->
<@inherit "WindowSpecification" {
    r"\(\s+id = SimpleIdentifier\(\)\s+\|\s+(\{ id = null; \})\s+\)": "$1",
    r"OrderBy\(true\)": "OrderBy()",
    r"exclude = WindowExclusion\(\)": "{ exclude = SqlWindow.createExcludeNoOthers(getPos()); }",
    r"\(\s+<ALLOW>.*?(\{ allowPartial = null; \})\s+\)": "$1"}/>
<@inherit "WindowRange" {r"e = Expression\([^)]*\)": "e = Sum()"}/>

<#-- ExpressionBuilder. WHEN takes one value, not a list, and the operand of CASE is not copied. -->
<@inherit "comp" {r"if \(!this\.conformance.*?\}": ""}/>
<@inherit "SpecialLiteral" {r"\|\s+<UNKNOWN> \{.*?\}": ""}/>
<@inherit "CaseExpression" {r"e = ExpressionCommaList\(.*?(whenList\.add)": "e = Expression() { $1",
                            r"SqlCase\.createSwitched": "new SqlCase",
                            r"elseClause = null;": "elseClause = SqlLiteral.createNull(getPos());"}/>
