<#--
  ExpressionBuilder, from the loosest operator to the tightest:
  OR, AND, NOT, comparisons, + - ||, * / %, signs, then casts and paths.
-->

SqlNode Expression() : { SqlNode e; OperatorChain chain = null; }
{
    { enter(); }
    e = Conjunction()
    (
        LOOKAHEAD(1) <OR> { chain = OperatorChain.extend(chain, e, token); }
        e = Conjunction()
    )*
    { leave(); return OperatorChain.end(chain, e); }
}

SqlNode Conjunction() : { SqlNode e; OperatorChain chain = null; }
{
    e = Negation()
    (
        LOOKAHEAD(1) <AND> { chain = OperatorChain.extend(chain, e, token); }
        e = Negation()
    )*
    { return OperatorChain.end(chain, e); }
}

SqlNode Negation() : { SqlNode e; SqlParserPos at; }
{
    <NOT> { at = getPos(); enter(); } e = Negation() { leave(); return ExpressionBuilder.not(e, at); }
|   e = Sum() ( LOOKAHEAD({ predicateFollows() }) e = Predicate(e) )* { return e; }
}

SqlNode Predicate(SqlNode left) :
{
    SqlParserPos at = nextPos();
    SqlKind kind;
    SqlNode e, other;
    List<SqlNode> list;
    boolean not = false;
}
{
    kind = comp()
    (
        ( <ANY> | <SOME> ) e = Subquery() { return ExpressionBuilder.some(left, kind, e, at); }
    |   <ALL> e = Subquery() { return ExpressionBuilder.all(left, kind, e, at); }
    |   e = Sum() { return ExpressionBuilder.compare(left, kind, e, at); }
    )
|   <IS> [ <NOT> { not = true; } ]
    (
        <NULL> { return ExpressionBuilder.isNull(left, not, at); }
    |   <DISTINCT> <FROM> e = Sum() { return ExpressionBuilder.isDistinct(left, not, e, at); }
    |   ( <TRUE> | <FALSE> ) {
            e = SqlLiteral.createBoolean(token.kind == TRUE, getPos());
            return ExpressionBuilder.isDistinct(left, !not, e, at);
        }
    )
|   [ <NOT> { not = true; } ]
    (
        <IN> list = ParenthesizedList() { return ExpressionBuilder.in(left, not, list, at); }
    |   <BETWEEN> e = Sum() <AND> other = Sum()
        { return ExpressionBuilder.between(left, not, e, other, at); }
    |   e = PatternMatch(left) { return not ? ExpressionBuilder.not(e, at) : e; }
    )
}

SqlNode PatternMatch(SqlNode text) :
{
    SqlParserPos at = nextPos();
    String function;
    SqlKind joinedBy = SqlKind.OR;
    List<SqlNode> patterns;
    SqlNode pattern, escape = null;
}
{
    ( <RLIKE> | <REGEXP> ) pattern = Sum() { return FunctionCall.of("RLIKE", at, text, pattern); }
|   ( <LIKE> | <ILIKE> ) { function = token.image; }
    (
        ( <ANY> | <ALL> { joinedBy = SqlKind.AND; } )
        patterns = ParenthesizedList() { ExpressionBuilder.refuseQueryOfPatterns(patterns); }
    |   pattern = Sum() { patterns = List.of(pattern); }
    )
    [
        LOOKAHEAD(<ESCAPE> ( <STRING> | <VARIABLE> | <HOOK> | <COLON> | <NULL> )) <ESCAPE>
        escape = Primary()
    ]
    { return ExpressionBuilder.like(function, text, patterns, joinedBy, escape, at); }
}

SqlNode Sum() : { SqlNode e; OperatorChain chain = null; }
{
    e = Product()
    (
        LOOKAHEAD(1) ( <PLUS> | <MINUS> | <CONCAT> )
        { chain = OperatorChain.extend(chain, e, token); }
        e = Product()
    )*
    { return OperatorChain.end(chain, e); }
}

SqlNode Product() : { SqlNode e; OperatorChain chain = null; }
{
    e = Signed()
    (
        LOOKAHEAD(1) ( <STAR> | <SLASH> | <PERCENT> )
        { chain = OperatorChain.extend(chain, e, token); }
        e = Signed()
    )*
    { return OperatorChain.end(chain, e); }
}

SqlNode Signed() : { SqlNode e, key; SqlParserPos at; TypeName type; }
{
    <MINUS> { at = getPos(); enter(); } e = Signed() { leave(); return ExpressionBuilder.negate(e, at); }
|   <PLUS> { at = getPos(); enter(); } e = Signed() { leave(); return ExpressionBuilder.plus(e, at); }
|   e = Primary()
    (
        LOOKAHEAD(1)
        (
            <DOUBLE_COLON> { at = getPos(); } type = DataType() { e = TypeCast.of(e, type, at); }
        |   ( <COLON> | <DOT> ) AnyWord() {
                e = FunctionCall.of("GET", getPos(), e, SqlLiteral.createCharString(pathKey(),
                    getPos()));
            }
        |   <LBRACKET> { at = getPos(); } key = Expression() <RBRACKET> {
                e = FunctionCall.of("GET", at, e, key);
            }
        )
    )*
    (
        LOOKAHEAD(<COLLATE> <STRING>) <COLLATE> { at = getPos(); } key = Constant()
        { e = FunctionCall.of("COLLATE", at, e, key); }
    )*
    { return e; }
}

SqlNode Primary() : { SqlParserPos at = nextPos(); SqlNode e; List<SqlNode> list; ObjectName name; }
{
    (
        e = Constant()
    |   list = ParenthesizedList() { e = ExpressionBuilder.parenthesized(list, at); }
    |   e = CaseExpression()
    |   <EXISTS> e = Subquery() { e = ExpressionBuilder.call(SqlStdOperatorTable.EXISTS, at, e); }
    |   e = ArrayLiteral()
    |   e = ObjectLiteral()
    |   ( <INSERT> | <LIKE> | <ILIKE> | <RLIKE> ) e = Call(QualifiedName.of(token.image), at)
    |   LOOKAHEAD(( <CAST> | <TRY_CAST> ) <LPAREN>) e = Cast()
    |   LOOKAHEAD(<INTERVAL> <STRING>) <INTERVAL> <STRING>
        { e = new IntervalLiteral(SqlLiteral.createCharString(token.image + intervalUnit(), at), at); }
    |   LOOKAHEAD(<INTERVAL> <VARIABLE>) <INTERVAL> e = Constant() { e = new IntervalLiteral(e, at); }
    |   LOOKAHEAD(<EXTRACT> <LPAREN> ( AnyName() | <STRING> ) ( <FROM> | <COMMA> )) e = Extract()
    |   LOOKAHEAD(<POSITION> <LPAREN>) e = PositionCall()
    |   LOOKAHEAD(<IDENTIFIER> <LPAREN>) <IDENTIFIER> <LPAREN>
        name = NameInValue(Positions.of(at)) <RPAREN> { e = ExpressionBuilder.column(name); }
    |   e = ColumnOrCall()
    )
    { return e; }
}

/** What has one value for the whole statement and needs no evaluation. */
SqlNode Constant() : { SqlNode e; }
{
    <STRING> { return SqlLiteral.createCharString(token.image, getPos()); }
|   ( <INTEGER> | <DECIMAL> ) { return ExpressionBuilder.number(token.image, getPos()); }
|   <BINARY_STRING> { return ExpressionBuilder.binary(token.image, getPos()); }
|   <VARIABLE> { return new Variable(token.image, getPos()); }
|   ( e = SpecialLiteral() | e = Parameter() ) { return e; }
}

SqlDynamicParam Parameter() : { SqlParserPos at = nextPos(); Name name; }
{
    <HOOK> { return nextParameter(at); }
|   <COLON>
    (
        <INTEGER> { return parameter(parameters.numbered(token.image, position()), at); }
    |   name = Name() { return variable(name, at); }
    )
}

List<SqlNode> ParenthesizedList() : { List<SqlNode> list = new ArrayList<SqlNode>(); SqlNode e; }
{
    <LPAREN> e = QueryOrExpression() { list.add(e); }
    ( <COMMA> AddExpression(list) )*
    <RPAREN> { return list; }
}

SqlNode ArrayLiteral() :
{
    SqlParserPos at = nextPos();
    List<SqlNode> items = new ArrayList<SqlNode>();
}
{
    <LBRACKET> [ AddExpressions(items) ] <RBRACKET>
    { return ExpressionBuilder.function("ARRAY_CONSTRUCT", items, at); }
}

SqlNode ObjectLiteral() :
{
    SqlParserPos at = nextPos();
    List<SqlNode> items = new ArrayList<SqlNode>();
    Star star;
}
{
    <LBRACE>
    [
        AddObjectEntry(items) ( <COMMA> AddObjectEntry(items) )*
    |   star = Star() { items.add(star); }
    ]
    <RBRACE> { return ExpressionBuilder.function("OBJECT_CONSTRUCT", items, at); }
}

void AddObjectEntry(List<SqlNode> items) : {}
{
    <STRING> { items.add(SqlLiteral.createCharString(token.image, getPos())); } <COLON>
    AddExpression(items)
}

SqlNode Cast() : { SqlParserPos at = nextPos(); boolean isTry = false; SqlNode e; TypeName type; }
{
    ( <CAST> | <TRY_CAST> { isTry = true; } ) <LPAREN> e = Expression() <AS> type = DataType()
    <RPAREN>
    { return isTry ? TypeCast.tryOf(e, type, at) : TypeCast.of(e, type, at); }
}

SqlNode Extract() : { SqlParserPos at = nextPos(); SqlNode part, e; }
{
    <EXTRACT> <LPAREN> ( AnyName() | <STRING> )
    { part = SqlLiteral.createCharString(token.image, getPos()); }
    ( <FROM> | <COMMA> ) e = Expression() <RPAREN>
    { return FunctionCall.of("DATE_PART", at, part, e); }
}

SqlNode PositionCall() :
{
    SqlParserPos at = nextPos();
    List<SqlNode> arguments = new ArrayList<SqlNode>();
    SqlNode e;
}
{
    <POSITION> <LPAREN> { enter(); } e = Sum() { leave(); arguments.add(e); }
    ( <IN> AddExpression(arguments) | <COMMA> AddExpressions(arguments) )
    <RPAREN> { return ExpressionBuilder.function("POSITION", arguments, at); }
}

SqlNode ColumnOrCall() :
{
    SqlParserPos at = nextPos();
    List<String> parts = new ArrayList<String>();
    SqlNode e;
}
{
    LeadingName() { parts.add(token.image); }
    (
        LOOKAHEAD({ typedLiteralFollows() }) e = Constant()
        { return TypeCast.of(e, TypeName.of(parts.get(0)), at); }
    |   LOOKAHEAD({ isCallWithoutParentheses() }) { return callWithoutParentheses(at); }
    |   AddNameParts(parts)
        [ LOOKAHEAD(1) e = Call(new QualifiedName(parts), at) { return e; } ]
        { return columnOrVariable(parts, at); }
    )
}

SqlNode Call(QualifiedName name, SqlParserPos at) :
{
    CallBuilder call = new CallBuilder(name, at);
    SqlNodeList keys;
    SqlWindow window;
}
{
    Arguments(call)
    [
        LOOKAHEAD({ name.last().equals("NTH_VALUE") && countingEndFollows() }) <FROM>
        ( <FIRST> | <LAST> { call.fromLast(); } )
    ]
    [ LOOKAHEAD(( <IGNORE> | <RESPECT> ) <NULLS>) NullTreatment(call) ]
    [
        LOOKAHEAD(<WITHIN> <GROUP>) <WITHIN> <GROUP> <LPAREN> keys = OrderBy() <RPAREN>
        { call.withinGroup(keys); }
    ]
    { refuseNamedWindow(); }
    [
        LOOKAHEAD(<OVER> <LPAREN>) <OVER> { enter(); } window = WindowSpecification() {
            leave();
            return ExpressionBuilder.call(SqlStdOperatorTable.OVER, at, call.build(), window);
        }
    ]
    { return call.build(); }
}

void Arguments(CallBuilder call) : {}
{
    <LPAREN>
    [
        [ LOOKAHEAD(1) <DISTINCT> { call.distinct(); } | LOOKAHEAD(1) <ALL> ]
        Argument(call) ( <COMMA> Argument(call) )*
        [ NullTreatment(call) ]
    ]
    <RPAREN>
}

void Argument(CallBuilder call) : { Name name; SqlNode e; }
{
    LOOKAHEAD(AnyName() <ARROW>) name = Name() <ARROW> e = QueryOrExpression()
    { call.add(name, e); }
|   LOOKAHEAD(StarStart()) e = Star() { call.add(e); }
|   LOOKAHEAD(<TABLE> <LPAREN>) <TABLE> { throw notSupported("A table as an argument"); }
|   LOOKAHEAD({ lambdaFollows() }) e = Lambda() { call.add(e); }
|   e = QueryOrExpression() { call.add(e); }
}

SqlNode Lambda() :
{
    SqlParserPos at = nextPos();
    List<Lambda.Parameter> parameters = new ArrayList<Lambda.Parameter>();
    SqlNode body;
}
{
    (
        <LPAREN> AddLambdaParameter(parameters) ( <COMMA> AddLambdaParameter(parameters) )* <RPAREN>
    |   AddLambdaParameter(parameters)
    )
    <THIN_ARROW> { lambdas.push(parameters); } body = Expression()
    { return new Lambda(lambdas.pop(), body, at); }
}

void AddLambdaParameter(List<Lambda.Parameter> list) : { Name name; TypeName type = null; }
{
    name = Name() [ type = DataType() ] { list.add(new Lambda.Parameter(name.text(), type)); }
}

void NullTreatment(CallBuilder call) : {}
{
    (
        <IGNORE> { call.nulls(FunctionCall.Nulls.IGNORE); }
    |   <RESPECT> { call.nulls(FunctionCall.Nulls.RESPECT); }
    )
    <NULLS>
}

/** An expression with its source text. */
Fragment StoredExpression() : { Token first = getToken(1); ScriptScope outer = script; SqlNode e; }
{
    { script = null; } e = Tree() { script = outer; return new Fragment(e, textFrom(first)); }
}

/** An expression that is not part of another, checked against the limits. */
SqlNode Tree() : { SqlNode e; }
{
    e = Expression() { return StatementLimits.checked(e); }
}
