<#-- Statements that write rows. -->

Statement Insert() : { boolean overwrite = false; Statement s; }
{
    <INSERT> [ <OVERWRITE> { overwrite = true; } ]
    ( s = SingleInsert(overwrite) | s = MultiInsert(overwrite) ) { return s; }
}

Statement SingleInsert(boolean overwrite) :
{
    ObjectName table;
    Dml.Deleting deleting = null;
    List<Name> columns = List.of();
    SqlNode query;
}
{
    <INTO> table = ObjectName()
    [
        LOOKAHEAD(1) deleting = Deleting()
        { require(overwrite, "DELETING WHERE belongs to INSERT OVERWRITE."); }
    ]
    [ LOOKAHEAD(<LPAREN> AnyName()) columns = ParenthesizedNames() ]
    ( LOOKAHEAD(<VALUES>) query = Values(true) { StatementLimits.checked(query); } | query = QueryTree() )
    { return new Dml.Insert(table, overwrite, columns, query, deleting); }
}

Statement MultiInsert(boolean overwrite) :
{
    boolean firstOnly = false;
    List<MultiInsert.Branch> branches = new ArrayList<MultiInsert.Branch>();
    List<MultiInsert.Into> targets, otherwise = List.of();
    SqlNode condition, query;
}
{
    ( <ALL> | <FIRST> { firstOnly = true; requireBeforeNext(next(1) == WHEN, "WHEN"); } )
    (
        targets = InsertTargets() { branches.add(new MultiInsert.Branch(null, targets)); }
    |   (
            <WHEN> condition = Tree() <THEN> targets = InsertTargets()
            { branches.add(new MultiInsert.Branch(condition, targets)); }
        )+
        [ <ELSE> otherwise = InsertTargets() ]
    )
    query = QueryTree()
    { return new MultiInsert(overwrite, firstOnly, List.copyOf(branches), otherwise, query); }
}

List<MultiInsert.Into> InsertTargets() :
{
    List<MultiInsert.Into> targets = new ArrayList<MultiInsert.Into>();
    ObjectName table;
    List<Name> columns;
    List<SqlNode> values;
}
{
    (
        <INTO> table = ObjectName() { columns = List.of(); values = List.of(); }
        [ LOOKAHEAD(<LPAREN> AnyName()) columns = ParenthesizedNames() ]
        [ LOOKAHEAD(1) <VALUES> values = Row(true) ]
        { targets.add(new MultiInsert.Into(table, columns, StatementLimits.checked(values))); }
    )+
    { return List.copyOf(targets); }
}

Dml.Deleting Deleting() : { Name alias = null, usingAlias = null; SqlNode using = null, condition; }
{
    [ <AS> alias = Name() ]
    [ <USING> <LPAREN> using = QueryTree() <RPAREN> [ <AS> ] usingAlias = Name() ]
    <DELETING> <WHERE> <LPAREN> condition = Tree() <RPAREN>
    { return new Dml.Deleting(alias, using, usingAlias, condition); }
}

Statement Update() :
{
    ObjectName table;
    Name alias;
    Dml.Portion portion = null;
    List<Dml.Assignment> assignments;
    SqlNode from = null, where = null;
}
{
    <UPDATE> table = ObjectName()
    [ LOOKAHEAD(1) portion = Portion() ] alias = TargetAlias()
    [ LOOKAHEAD({ portion == null && next(1) == FOR }) portion = Portion() ]
    <SET> assignments = Assignments()
    [ <FROM> from = FromClause() { StatementLimits.checked(from); } ]
    [ <WHERE> where = Tree() ]
    { return new Dml.Update(table, alias, portion, assignments, from, where); }
}

Statement Delete() :
{
    ObjectName table;
    Name alias;
    Dml.Portion portion = null;
    SqlNode using = null, where = null;
}
{
    <DELETE> <FROM> table = ObjectName()
    [ LOOKAHEAD(1) portion = Portion() ] alias = TargetAlias()
    [ LOOKAHEAD({ portion == null && next(1) == FOR }) portion = Portion() ]
    [ <USING> using = FromClause() { StatementLimits.checked(using); } ]
    [ <WHERE> where = Tree() ]
    { return new Dml.Delete(table, alias, portion, using, where); }
}

Name TargetAlias() : { Name alias = null; }
{
    [ LOOKAHEAD({ next(1) == AS || tableAliasFollows() }) [ <AS> ] alias = Name() ]
    { return alias; }
}

Dml.Portion Portion() : { Name period; SqlNode from, to; }
{
    <FOR> <PORTION> <OF> period = Name() <FROM> from = Tree() <TO> to = Tree()
    { return new Dml.Portion(period, from, to); }
}

List<Dml.Assignment> Assignments() :
{
    List<Dml.Assignment> list = new ArrayList<Dml.Assignment>();
}
{
    AddAssignment(list) ( <COMMA> AddAssignment(list) )* { return List.copyOf(list); }
}

void AddAssignment(List<Dml.Assignment> list) :
{
    List<String> qualifier = new ArrayList<String>();
    Name column;
    SqlNode value;
}
{
    column = Name() ( <DOT> { qualifier.add(column.text()); } column = Name() )*
    <EQ> value = Value(true)
    { list.add(new Dml.Assignment(List.copyOf(qualifier), column, StatementLimits.checked(value))); }
}

Statement Merge() :
{
    ObjectName table;
    Name alias;
    SqlNode source, on;
    MergeClause clause;
    List<MergeClause> clauses = new ArrayList<MergeClause>();
}
{
    <MERGE> <INTO> table = ObjectName() alias = TargetAlias()
    <USING> source = FromItem() <ON> on = Tree()
    ( clause = MergeClause() { StatementBuilder.addReachable(clauses, clause); } )+
    { return new Dml.Merge(table, alias, StatementLimits.checked(source), on, List.copyOf(clauses)); }
}

MergeClause MergeClause() :
{
    Position at = nextPosition();
    SqlNode condition = null;
    List<Dml.Assignment> assignments;
    List<Name> columns = new ArrayList<Name>();
    List<SqlNode> values;
}
{
    <WHEN>
    (
        <MATCHED> [ <AND> condition = Tree() ] <THEN>
        (
            <DELETE> { return new MergeClause.Delete(condition, at); }
        |   <UPDATE>
            (
                <SET> assignments = Assignments()
                { return new MergeClause.Update(condition, assignments, at); }
            |   <ALL> <BY> <NAME> { return new MergeClause.UpdateAllByName(condition, at); }
            )
        )
    |   <NOT> <MATCHED> [ <AND> condition = Tree() ] <THEN> <INSERT>
        (
            <ALL> <BY> <NAME> { return new MergeClause.InsertAllByName(condition, at); }
        |   [ <LPAREN> AddInsertColumn(columns) ( <COMMA> AddInsertColumn(columns) )* <RPAREN> ]
            <VALUES> values = Row(true) {
                return new MergeClause.Insert(condition, List.copyOf(columns),
                    StatementLimits.checked(values), at);
            }
        )
    )
}

/** It can only be a column of the target, so a qualifier says nothing. */
void AddInsertColumn(List<Name> columns) : { Name column; }
{
    column = Name() ( <DOT> column = Name() )* { columns.add(column); }
}

Statement Truncate() : { boolean ifExists; ObjectName table; }
{
    <TRUNCATE> [ <TABLE> ] ifExists = IfExists() table = ObjectName()
    { return new Dml.Truncate(table, ifExists); }
}

Statement Copy() :
{
    ObjectName table;
    List<Name> columns = List.of();
    SqlNode path, query;
    StageLocation location;
    Options given;
    Statement s;
}
{
    <COPY> <INTO>
    (
        LOOKAHEAD({ locationFollows(1) }) s = CopyToStage() { return s; }
    |   path = Path() <FROM> query = Source() given = CopyOptions()
        { return new Copy.Unload(path, query, given); }
    |   table = ObjectName() [ LOOKAHEAD(1) columns = ParenthesizedNames() ]
        (
            <FROM>
            (
                LOOKAHEAD({ locationFollows(1) }) location = StageLocation()
            |   s = CopyTransform(table, columns) { return s; }
            |   path = Path() given = CopyOptions()
                { return new Copy.Load(table, columns, path, given); }
            )
        |   { location = StageSyntax.ownStage(table, getToken(1)); }
        )
        given = CopyOptions()
        { return new Copy.FromStage(table, columns, location, List.<SqlNode>of(), given); }
    )
}

SqlNode Path() : { SqlNode e; }
{
    <STRING> { return SqlLiteral.createCharString(token.image, getPos()); }
|   <VARIABLE> { return new Variable(token.image, getPos()); }
|   e = Parameter() { return e; }
}

Options CopyOptions() : { List<Option> list = new ArrayList<Option>(); }
{
    ( LOOKAHEAD(<WITH> | <LPAREN> | <HEADER> | OptionStart()) AddCopyOptions(list) )*
    { return new Options(list); }
}

void AddCopyOptions(List<Option> list) : {}
{
    LOOKAHEAD([ <WITH> ] <LPAREN>) [ <WITH> ] AddParenthesizedOptions(list)
|   LOOKAHEAD(OptionStart()) AddOptions(list)
|   <HEADER>
    { list.add(new Option("HEADER", new OptionValue.Word(QualifiedName.of("TRUE")), position())); }
}
