<#--
  QueryBuilder. An opening parenthesis may start a query or an expression, so, as in Calcite, one
  production reads both, and those that need a query check what they got.
-->

SqlNode Query() : { Token first = getToken(1); SqlNode e; }
{
    e = QueryOrExpression() { return requireQuery(e, first); }
}

/** A query that is not part of another, checked against the limits. */
SqlNode QueryTree() : { SqlNode e; }
{
    e = Query() { return StatementLimits.checked(e); }
}

/** Like all that is stored, it sees no variable of a block around it. */
Fragment StoredQuery() : { Token first = getToken(1); ScriptScope outer = script; SqlNode e; }
{
    { script = null; } e = QueryTree() { script = outer; return new Fragment(e, textFrom(first)); }
}

SqlNode Subquery() : { SqlNode e; }
{
    <LPAREN> e = Query() <RPAREN> { return e; }
}

SqlNode CteBody() : { SqlNode e; }
{
    e = Subquery() { return QueryBuilder.cteBody(e); }
}

SqlNode QueryOrExpression() : { SqlNodeList with; Token first; SqlNode e; }
{
    { enter(); } with = WithList() { first = getToken(1); } e = LeafQueryOrExpr()
    e = QueryTail(requireQuery(e, first))
    { leave(); return new SqlWith(with.getParserPosition(), with, e); }
|   e = LeafQueryOrExpr() { return QueryBuilder.isQuery(e) ? QueryTail(e) : e; }
}

/** What may follow a query's first operand: set operations, an order and a limit. */
SqlNode QueryTail(SqlNode query) :
{
    boolean wereVariables = namesAreVariables;
    SetOperationBuilder operations = new SetOperationBuilder(query);
    SqlParserPos at;
    SqlOperator operator;
    Token first;
    SqlNode e, offset = null, fetch = null;
    SqlNodeList order = SqlNodeList.EMPTY;
    boolean endsWithOwnTop = query == selectWithTop && token == lastTokenOfTop;
}
{
    { namesAreVariables = false; }
    (
        LOOKAHEAD(1) { at = nextPos(); } operator = BinaryQueryOperator()
        [ LOOKAHEAD(1) <BY> <NAME> { operator = QueryBuilder.byName(operator, position()); } ]
        { first = getToken(1); }
        e = LeafQueryOrExpr()
        { operations.add(operator, requireQuery(e, first), at); endsWithOwnTop = false; }
    )*
    [ LOOKAHEAD(<ORDER> <BY> <ALL>) order = OrderByAll() | LOOKAHEAD(1) order = OrderBy() ]
    [
        LOOKAHEAD(1) <LIMIT> fetch = RowCount() [ LOOKAHEAD(1) <OFFSET> offset = RowCount() ]
    |   LOOKAHEAD(1) <OFFSET> offset = RowCount() [ LOOKAHEAD(1) <ROW> | <ROWS> ]
        [ LOOKAHEAD(1) fetch = Fetch() ]
    |   LOOKAHEAD(1) fetch = Fetch()
    ]
    {
        namesAreVariables = wereVariables;
        return endsWithOwnTop
            ? QueryBuilder.orderedBeforeTop((SqlOrderBy) query, order, offset, fetch)
            : QueryBuilder.ordered(operations.build(), order, offset, fetch);
    }
}

SqlNodeList OrderByAll() : { SqlParserPos at = nextPos(); SqlNode e = new AllItems(at); }
{
    <ORDER> <BY> <ALL> [ <ASC> | <DESC> { e = ExpressionBuilder.call(SqlStdOperatorTable.DESC, at, e); } ]
    [
        <NULLS>
        (
            <FIRST> { e = ExpressionBuilder.call(SqlStdOperatorTable.NULLS_FIRST, at, e); }
        |   <LAST> { e = ExpressionBuilder.call(SqlStdOperatorTable.NULLS_LAST, at, e); }
        )
    ]
    { return SqlNodeList.of(e); }
}

SqlNode Fetch() : { SqlNode count; }
{
    <FETCH> [ <FIRST> | <NEXT> ] count = RowCount() [ LOOKAHEAD(1) <ROW> | <ROWS> ]
    [ LOOKAHEAD(1) <ONLY> ]
    { return count; }
}

/** Null where NULL or empty text says that there is no limit. */
SqlNode RowCount() : { SqlNode e; }
{
    <INTEGER> { return ExpressionBuilder.number(token.image, getPos()); }
|   <VARIABLE> { return new Variable(token.image, getPos()); }
|   e = Parameter() { return e; }
|   <NULL> { return null; }
|   <STRING>
    { require(token.image.isEmpty(), "A number of rows is written without quotes."); return null; }
}

SqlNode LeafQuery() : { SqlNode e; }
{
    { enter(); } ( e = Select() | e = Values(false) ) { leave(); return e; }
}

SqlNode Select() :
{
    SqlParserPos at = nextPos();
    List<SqlNode> items = new ArrayList<SqlNode>();
    SelectBuilder select = new SelectBuilder(items, at);
    SqlNode e, top = null;
    SqlNodeList keys;
    boolean wereVariables = namesAreVariables;
}
{
    { namesAreVariables = false; }
    <SELECT> [ <ALL> | <DISTINCT> { select.distinct(true); } ]
    [ LOOKAHEAD(<TOP> ( <INTEGER> | <VARIABLE> )) <TOP> top = RowCount() ]
    AddSelectItem(items)
    ( LOOKAHEAD({ anotherItemFollows() }) <COMMA> AddSelectItem(items) )* [ LOOKAHEAD(1) <COMMA> ]
    [ LOOKAHEAD(1) Into() ]
    [ LOOKAHEAD(1) <FROM> e = FromClause() { select.from(e); } ]
    [ LOOKAHEAD(1) e = Where() { select.where(e); } ]
    [ LOOKAHEAD(1) keys = GroupBy() { select.groupBy(keys); } ]
    [ LOOKAHEAD(1) e = Having() { select.having(e); } ]
    [ LOOKAHEAD(1) e = Qualify() { select.qualify(e); } ]
    {
        namesAreVariables = wereVariables;
        e = select.build();
        return top == null ? e : rememberTop(QueryBuilder.ordered(e, SqlNodeList.EMPTY, null, top));
    }
}

void AddSelectItem(List<SqlNode> items) :
{
    Token first = getToken(1);
    SqlNode e;
    SqlIdentifier alias;
}
{
    LOOKAHEAD(StarStart()) e = Star() { items.add(e); }
|   e = Expression()
    (
        LOOKAHEAD({ next(1) == AS || columnAliasFollows() })
        [ <AS> ] alias = SimpleIdentifier() { items.add(QueryBuilder.aliased(e, alias, null)); }
    |   { items.add(QueryBuilder.titled(e, textFrom(first))); }
    )
}

/** For looking ahead only. */
void StarStart() : {}
{
    ( AnyName() <DOT> )* <STAR>
}

Star Star() :
{
    SqlParserPos at = nextPos();
    List<String> qualifier = new ArrayList<String>();
    String ilike = null;
    Name name;
    List<Name> excluded = List.of();
    List<Star.Replacement> replaced = new ArrayList<Star.Replacement>();
    List<Star.Renaming> renamed = new ArrayList<Star.Renaming>();
}
{
    ( AnyName() { qualifier.add(token.image); } <DOT> )* <STAR>
    [
        LOOKAHEAD(1) <ILIKE> ilike = Text()
    |   LOOKAHEAD(1) <EXCLUDE>
        ( excluded = ParenthesizedNames() | name = Name() { excluded = List.of(name); } )
    ]
    [
        LOOKAHEAD(1) <REPLACE> <LPAREN> AddReplacement(replaced)
        ( <COMMA> AddReplacement(replaced) )* <RPAREN>
    ]
    [
        LOOKAHEAD(1) <RENAME>
        (
            <LPAREN> AddRenaming(renamed) ( <COMMA> AddRenaming(renamed) )* <RPAREN>
        |   AddRenaming(renamed)
        )
    ]
    { return new Star(qualifier, ilike, excluded, replaced, renamed, at); }
}

void AddReplacement(List<Star.Replacement> list) : { SqlNode e; Name name; }
{
    e = Expression() <AS> name = Name() { list.add(new Star.Replacement(e, name)); }
}

void AddRenaming(List<Star.Renaming> list) : { Name name, newName; }
{
    name = Name() [ <AS> ] newName = Name() { list.add(new Star.Renaming(name, newName)); }
}

SqlNodeList GroupBy() : { SqlParserPos at = nextPos(); List<SqlNode> list; }
{
    <GROUP> <BY>
    ( <ALL> { list = List.<SqlNode>of(new AllItems(getPos())); } | list = GroupingElementList() )
    { return new SqlNodeList(list, at); }
}

SqlNode Values(boolean withDefaults) :
{
    SqlParserPos at = nextPos(), rowAt;
    List<SqlNode> rows = new ArrayList<SqlNode>(), row;
}
{
    <VALUES> { rowAt = nextPos(); } row = Row(withDefaults) { QueryBuilder.addRow(rows, row, rowAt); }
    (
        LOOKAHEAD(<COMMA> <LPAREN>) <COMMA> { rowAt = nextPos(); }
        row = Row(withDefaults) { QueryBuilder.addRow(rows, row, rowAt); }
    )*
    { return new SqlBasicCall(SqlStdOperatorTable.VALUES, rows, at); }
}

List<SqlNode> Row(boolean withDefaults) :
{
    List<SqlNode> row = new ArrayList<SqlNode>();
    SqlNode e;
}
{
    <LPAREN> e = Value(withDefaults) { row.add(e); }
    ( <COMMA> e = Value(withDefaults) { row.add(e); } )*
    <RPAREN> { return row; }
}

SqlNode Value(boolean withDefault) : { SqlNode e; }
{
    LOOKAHEAD({ withDefault && loneDefaultFollows() })
    <DEFAULT_> { return ExpressionBuilder.call(SqlStdOperatorTable.DEFAULT, getPos()); }
|   e = Expression() { return e; }
}
