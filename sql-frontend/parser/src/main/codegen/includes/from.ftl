<#-- FROM: joins, tables with their points in time, and table functions. -->

SqlNode FromClause() : { SqlNode e, right; SqlParserPos at; }
{
    e = FromItem()
    (
        LOOKAHEAD(1)
        (
            <COMMA> { at = getPos(); } right = FromItem() { e = Joins.comma(e, right, at); }
        |   e = Join(e)
        )
    )*
    { return e; }
}

SqlNode Join(SqlNode left) :
{
    SqlLiteral natural, type;
    SqlNode right, match = null, on = null;
    SqlNodeList using = null;
}
{
    natural = Natural() type = JoinType() right = FromItem()
    [ LOOKAHEAD(1) <MATCH_CONDITION> <LPAREN> match = Expression() <RPAREN> ]
    [
        LOOKAHEAD(1) <ON> on = Expression()
    |   LOOKAHEAD(1) <USING> using = ParenthesizedSimpleIdentifierList()
    ]
    { return Joins.join(left, natural, type, right, match, on, using); }
}

SqlNode FromItem() :
{
    SqlParserPos at = nextPos();
    SqlNode e;
    ObjectName name;
    SqlIdentifier alias;
    SqlNodeList columns = null;
}
{
    { enter(); }
    (
        e = ParenthesizedFromItem()
    |   e = Values(false)
    |   e = TableCall()
    |   LOOKAHEAD(1) <LATERAL>
        (
            e = Subquery() { e = Expressions.call(SqlStdOperatorTable.LATERAL, at, e); }
        |   e = TableCall()
        |   e = TableFunction()
        )
    |   LOOKAHEAD({ tableFunctionFollows() }) e = TableFunction()
    |   name = ObjectName() e = TableReference(name)
    )
    [
        LOOKAHEAD({ next(1) == AS || tableAliasFollows() })
        [ <AS> ] alias = SimpleIdentifier()
        [ LOOKAHEAD(1) columns = ParenthesizedSimpleIdentifierList() ]
        { e = Queries.aliased(e, alias, columns); }
    ]
    { leave(); return e; }
}

/** A query or a join in parentheses. Both may start with a parenthesized query. */
SqlNode ParenthesizedFromItem() : { SqlNode e; }
{
    <LPAREN>
    (
        LOOKAHEAD(<SELECT> | <WITH>) e = Query()
    |   e = FromClause() { e = Queries.isQuery(e) ? QueryTail(e) : e; }
    )
    <RPAREN> { return e; }
}

SqlNode TableCall() : { Position at = nextPosition(); ObjectName name; SqlNode e; }
{
    <TABLE> <LPAREN>
    (
        name = NameInValue(at) <RPAREN> e = TableReference(name)
    |   e = TableFunction() <RPAREN>
    )
    { return e; }
}

SqlNode TableFunction() : { SqlParserPos at = nextPos(); QualifiedName name; CallBuilder call; }
{
    name = QualifiedName() { call = new CallBuilder(name, at); } Arguments(call)
    { return new TableFunction(call.build()); }
}

SqlNode TableReference(ObjectName name) :
{
    TableReference.Changes changes = null;
    TimePoint at = null, end = null;
    TableReference.AsOf asOf = null;
    Name period;
    SqlNode time;
}
{
    [ LOOKAHEAD(<CHANGES> <LPAREN>) changes = Changes() ]
    [ LOOKAHEAD(( <AT> | <BEFORE> ) <LPAREN>) at = AtOrBefore() ]
    [
        LOOKAHEAD(<END> <LPAREN>) <END>
        { require(changes != null, "END belongs to a CHANGES clause."); }
        end = TimePoint(TimePoint.Edge.AT)
    ]
    [
        LOOKAHEAD(<FOR> AnyName() <AS>) <FOR> period = Name() <AS> <OF> time = Sum()
        { asOf = new TableReference.AsOf(period, time); }
    ]
    { return new TableReference(name, changes, at, end, asOf); }
}

TableReference.Changes Changes() :
{
    TableReference.Changes changes = TableReference.Changes.DEFAULT;
}
{
    <CHANGES> <LPAREN>
    [
        <INFORMATION> <ARROW>
        ( <DEFAULT_> | <APPEND_ONLY> { changes = TableReference.Changes.APPEND_ONLY; } )
    ]
    <RPAREN> { return changes; }
}

TimePoint AtOrBefore() : { TimePoint point; }
{
    (
        <AT> point = TimePoint(TimePoint.Edge.AT)
    |   <BEFORE> point = TimePoint(TimePoint.Edge.BEFORE)
    )
    { return point; }
}

TimePoint TimePoint(TimePoint.Edge edge) :
{
    Position at = position();
    TimePoint.Kind kind;
    SqlNode value;
}
{
    <LPAREN> AnyName() { kind = timePointKind(); } <ARROW> value = Expression() <RPAREN>
    { return new TimePoint(edge, kind, value, at); }
}

/** A table or a parenthesized query, as a query. */
SqlNode Source() : { SqlNode e; ObjectName name; }
{
    (
        e = Subquery()
    |   e = TableCall()
    |   LOOKAHEAD({ tableFunctionFollows() }) e = TableFunction()
    |   name = ObjectName() e = TableReference(name)
    )
    { return Limits.checked(Queries.isQuery(e) ? e : Queries.selectAll(e)); }
}
