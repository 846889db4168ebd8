<#-- FROM: joins, tables with their points in time, and table functions. -->

SqlNode FromClause() : { SqlNode e, right; SqlParserPos at; }
{
    e = FromItem()
    (
        LOOKAHEAD(1)
        (
            <COMMA> { at = getPos(); } right = FromItem() { e = JoinBuilder.comma(e, right, at); }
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
    { return JoinBuilder.join(left, natural, type, right, match, on, using); }
}

SqlNode FromItem() :
{
    SqlParserPos at = nextPos();
    SqlNode e;
    ObjectName name;
}
{
    { enter(); }
    (
        e = ParenthesizedFromItem()
    |   e = Values(false)
    |   e = TableCall()
    |   LOOKAHEAD({ locationFollows(1) }) e = StageScan()
    |   LOOKAHEAD(1) <LATERAL>
        (
            e = Subquery() { e = ExpressionBuilder.call(SqlStdOperatorTable.LATERAL, at, e); }
        |   e = TableCall()
        |   e = TableFunction()
        )
    |   LOOKAHEAD({ tableFunctionFollows() }) e = TableFunction()
    |   name = ObjectName() e = TableReference(name)
    )
    e = Aliased(e)
    [ LOOKAHEAD(1) e = TableSample(e) ]
    (
        LOOKAHEAD({ pivotFollows() }) ( e = Pivot(e) | e = Unpivot(e) ) e = Aliased(e)
        [ LOOKAHEAD(1) e = TableSample(e) ]
    )*
    { leave(); return e; }
}

SqlNode TableSample(SqlNode source) :
{
    SqlParserPos at = nextPos();
    boolean blocks = false, rows = false;
    SqlNode size, seed = null;
}
{
    ( <SAMPLE> | <TABLESAMPLE> ) [ <BERNOULLI> | <ROW> | ( <SYSTEM> | <BLOCK> ) { blocks = true; } ]
    <LPAREN> size = SampleNumber() [ <ROWS> { rows = true; } ] <RPAREN>
    [
        LOOKAHEAD(( <SEED> | <REPEATABLE> ) <LPAREN>) ( <SEED> | <REPEATABLE> )
        <LPAREN> seed = SampleNumber() <RPAREN>
    ]
    {
        require(!rows || (!blocks && seed == null),
            "A sample of so many ROWS takes no SYSTEM, BLOCK or seed. Give a percentage.");
        return new TableSample(source, size, rows, seed, at);
    }
}

SqlNode SampleNumber() : { SqlNode e; }
{
    ( <INTEGER> | <DECIMAL> ) { return ExpressionBuilder.number(token.image, getPos()); }
|   <VARIABLE> { return new Variable(token.image, getPos()); }
|   e = Parameter() { return e; }
}

SqlNode Aliased(SqlNode e) : { SqlIdentifier alias; SqlNodeList columns = null; }
{
    LOOKAHEAD({ next(1) == AS || tableAliasFollows() }) [ <AS> ] alias = SimpleIdentifier()
    [ LOOKAHEAD(1) columns = ParenthesizedSimpleIdentifierList() ]
    { return QueryBuilder.aliased(e, alias, columns); }
|   { return e; }
}

SqlNode Pivot(SqlNode source) :
{
    SqlParserPos at = nextPos();
    Name function, suffix;
    SqlIdentifier measure, key;
    List<Pivot.Heading> headings = new ArrayList<Pivot.Heading>();
    SqlNode values = null, fallback = null;
    SqlNodeList order = null;
}
{
    <PIVOT> <LPAREN> function = Name() <LPAREN> measure = ColumnName() <RPAREN>
    suffix = OptionalAlias() <FOR> key = ColumnName() <IN> <LPAREN>
    (
        LOOKAHEAD(1) <ANY> [ order = OrderBy() ]
        { values = QueryBuilder.distinctKeys(source, key, order); }
    |   LOOKAHEAD(<SELECT> | <WITH>) values = Query() { QueryBuilder.checkKeys(values); }
    |   AddHeading(headings, suffix) ( <COMMA> AddHeading(headings, suffix) )*
    )
    <RPAREN>
    [ <DEFAULT_> <ON> <NULL> <LPAREN> fallback = Expression() <RPAREN> ] <RPAREN>
    {
        if (values != null) {
            checkDynamicPivot(at);
        }
        return new Pivot(source, FunctionCall.of(function.text(), at, measure), key, headings,
            values, suffix, fallback, at);
    }
}

void AddHeading(List<Pivot.Heading> list, Name suffix) :
{
    Token first = getToken(1);
    SqlNode e;
    String text;
    Name alias;
}
{
    e = Expression() { text = textFrom(first); } alias = OptionalAlias()
    { list.add(Pivot.Heading.of(e, alias == null ? text : alias.text(), suffix)); }
}

SqlNode Unpivot(SqlNode source) :
{
    SqlParserPos at = nextPos();
    boolean includesNulls = false;
    Name value, name;
    List<Unpivot.Entry> entries = new ArrayList<Unpivot.Entry>();
}
{
    <UNPIVOT> [ ( <INCLUDE> { includesNulls = true; } | <EXCLUDE> ) <NULLS> ]
    <LPAREN> value = Name() <FOR> name = Name()
    <IN> <LPAREN> AddUnpivoted(entries) ( <COMMA> AddUnpivoted(entries) )* <RPAREN> <RPAREN>
    { return new Unpivot(source, includesNulls, value.text(), name.text(), entries, at); }
}

void AddUnpivoted(List<Unpivot.Entry> list) : { SqlIdentifier column; Name alias; }
{
    column = SimpleIdentifier() alias = OptionalAlias()
    { list.add(new Unpivot.Entry(column, alias == null ? column.getSimple() : alias.text())); }
}

SqlIdentifier ColumnName() : { SqlParserPos at = nextPos(); QualifiedName name; }
{
    name = QualifiedName() { return new SqlIdentifier(name.parts(), at); }
}

Name OptionalAlias() : { Name name = null; }
{
    [ [ <AS> ] name = Name() ] { return name; }
}

/** A query or a join in parentheses. Both may start with a parenthesized query. */
SqlNode ParenthesizedFromItem() : { SqlNode e; }
{
    <LPAREN>
    (
        LOOKAHEAD(<SELECT> | <WITH>) e = Query()
    |   e = FromClause() { e = QueryBuilder.isQuery(e) ? QueryTail(e) : e; }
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
    [ LOOKAHEAD(<OVER> <LPAREN>) <OVER> { throw notSupported("OVER on a table function"); } ]
    { return new TableFunction(StageSyntax.withPlainArguments(call.build())); }
}

SqlNode TableReference(ObjectName name) :
{
    ChangeInformation changes = null;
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
        end = TimePoint(TimePointEdge.AT)
    ]
    [
        LOOKAHEAD(<FOR> AnyName() <AS>) <FOR> period = Name() <AS> <OF> time = Sum()
        { asOf = new TableReference.AsOf(period, time); }
    ]
    { return new TableReference(name, changes, at, end, asOf); }
}

ChangeInformation Changes() :
{
    ChangeInformation changes = ChangeInformation.DEFAULT;
}
{
    <CHANGES> <LPAREN>
    [
        <INFORMATION> <ARROW>
        ( <DEFAULT_> | <APPEND_ONLY> { changes = ChangeInformation.APPEND_ONLY; } )
    ]
    <RPAREN> { return changes; }
}

TimePoint AtOrBefore() : { TimePoint point; }
{
    (
        <AT> point = TimePoint(TimePointEdge.AT)
    |   <BEFORE> point = TimePoint(TimePointEdge.BEFORE)
    )
    { return point; }
}

TimePoint TimePoint(TimePointEdge edge) :
{
    Position at = position();
    TimePointKind kind;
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
    { return StatementLimits.checked(QueryBuilder.isQuery(e) ? e : SelectBuilder.allFrom(e)); }
}
