<#-- The entry points, and the statements about the session. -->

Statement WholeStatement() : { Statement s; }
{
    s = Statement() ( <SEMICOLON> )* <EOF> { return s; }
}

SqlNode WholeExpression() : { SqlNode e; }
{
    e = Tree() <EOF> { return e; }
}

Statement Statement() : { Statement s; SqlNode query; }
{
    { enter(); }
    (
        LOOKAHEAD(( <SELECT> | <CALL> ) <DEPENDENTS_ENABLE> <LPAREN>) s = ResumeGraph()
    |   LOOKAHEAD(<SELECT> | <WITH> | <VALUES> | <LPAREN>) query = QueryTree()
        { s = new Statement.Query(query); }
    |   LOOKAHEAD(StagingStart()) s = Staging()
    |   s = Insert() | s = Update() | s = Delete() | s = Merge() | s = Truncate() | s = Copy()
    |   s = Create() | s = Alter() | s = Drop() | s = Comment() | s = Grant()
    |   s = Apply() | s = RunSnapshot() | s = CheckHistory() | s = Execute()
    |   LOOKAHEAD({ blockFollows() }) s = AnonymousBlock()
    |   s = CallProcedure()
    |   s = Transaction() | s = SetVariables() | s = Use() | s = Show() | s = Describe()
    |   <EXPLAIN> [ LOOKAHEAD(1) <USING> ExplainFormat() ] s = Statement()
        { s = new Statement.Explain(s); }
    )
    { leave(); return s; }
}

void ExplainFormat() : {}
{
    AnyName() {
        if (!token.image.equals("TEXT") && !token.image.equals("TABULAR")) {
            throw notSupported("EXPLAIN USING " + token.image);
        }
    }
}

Statement Transaction() : { String name = null; }
{
    ( <BEGIN> [ <WORK> | <TRANSACTION> ] | <START> <TRANSACTION> )
    [ <NAME> AnyName() { name = token.image; } ] { return new Control.Begin(name); }
|   <COMMIT> [ <WORK> | <TRANSACTION> ] { return new Control.Commit(); }
|   <ROLLBACK> [ <WORK> | <TRANSACTION> ] { return new Control.Rollback(); }
}

Statement Execute() : { ObjectName name; boolean await = false; ScriptStep.Dynamic step; }
{
    LOOKAHEAD(<EXECUTE> <IMMEDIATE> <STRING>, { endsStatement(4) }) <EXECUTE> <IMMEDIATE> <STRING>
    { return statementInString(); }
|   LOOKAHEAD(<EXECUTE> <IMMEDIATE>) step = Dynamic() { return new Scripting.Immediate(step); }
|   <EXECUTE> <TASK> name = ObjectName() [ <AWAIT> { await = true; } ]
    { return new Schedule.ExecuteTask(name, await); }
}

Statement SetVariables() : { Name name; List<Name> names; List<SqlNode> values; SqlNode value; }
{
    <SET>
    (
        name = Name() <EQ> value = Tree()
        { return StatementBuilder.setVariables(List.of(name), List.of(value)); }
    |   names = ParenthesizedNames() <EQ> values = ParenthesizedList()
        { return StatementBuilder.setVariables(names, StatementLimits.checked(values)); }
    )
|   <UNSET> names = NamesWithOptionalParentheses() { return new Control.UnsetVariables(names); }
}

Statement Use() : { Control.Target target = null; ObjectName name; }
{
    <USE>
    (
        LOOKAHEAD(<SECONDARY> ( <ROLES> | <ROLE> )) SecondaryRoles()
        { return new Statement.NoEffect("USE SECONDARY ROLES"); }
    |   [
            LOOKAHEAD(( <DATABASE> | <SCHEMA> | <WAREHOUSE> | <ROLE> ) AnyName())
            AnyName() { target = Control.Target.valueOf(token.image); }
        ]
        name = ObjectName() { return StatementBuilder.use(target, name); }
    )
}

Statement AlterSession() : { Options set; List<Name> unset; }
{
    <SESSION>
    (
        <SET> set = OptionsWithOptionalParentheses()
        { return new Control.AlterSession(set, List.<Name>of()); }
    |   <UNSET> unset = Names() { return new Control.AlterSession(Options.NONE, unset); }
    )
}

Statement AlterClock() : { SqlNode e; }
{
    <CLOCK>
    (
        <SET> e = Tree() { return new Control.SetClock(e); }
    |   <ADVANCE> e = Tree() { return new Control.AdvanceClock(e); }
    )
}

Statement Show() :
{
    Position at = nextPosition();
    boolean terse = false, history = false;
    String what, like = null, startsWith = null, from = null;
    Inspection.Scope scope = null;
    Integer limit = null;
}
{
    <SHOW> [ LOOKAHEAD(1) <TERSE> { terse = true; } ] ( AnyName() | <UNIQUE> | <ROW> )
    { what = token.image; }
    ( LOOKAHEAD({ subjectOfShowContinues() }) AnyWord() { what += " " + token.image; } )*
    [ <HISTORY> { history = true; } ]
    [ <LIKE> like = Text() ]
    [ ( <IN> | <FOR> | <ON> | <TO> | <OF> | <FROM> ) scope = ShowScope() ]
    [ <STARTS> <WITH> startsWith = Text() ]
    [ <LIMIT> <INTEGER> { limit = intValue(); } [ <FROM> from = Text() ] ]
    { return new Inspection.Show(what, terse, history, like, scope, startsWith, limit, from, at); }
}

Inspection.Scope ShowScope() : { String kind = null; ObjectName name = null; }
{
    [
        LOOKAHEAD({ next(2) != DOT && scopeKindFollows() })
        (
            <ACCOUNT>
        |   <SESSION>
        |   <DATABASE>
        |   <SCHEMA>
        |   <TABLE>
        |   <VIEW>
        |   <TASK>
        |   <ROLE>
        |   <USER>
        |   <WAREHOUSE>
        )
        { kind = token.image; }
    ]
    [ LOOKAHEAD({ kind == null || scopeNameFollows() }) name = ObjectName() ]
    { refuseOtherScope(kind); return new Inspection.Scope(kind, name); }
}

Statement Describe() :
{
    ObjectKind kind = ObjectKind.TABLE;
    ObjectName name;
    SqlNode id;
    Scripting.Overload routine;
}
{
    ( <DESCRIBE> | <DESC> )
    (
        LOOKAHEAD(<RESULT> ( <STRING> | <VARIABLE> | <WORD> )) <RESULT> id = Tree()
        { return new Inspection.DescribeResult(id); }
    |   LOOKAHEAD(RoutineKind() AnyName()) routine = Overload(false)
        { return new Scripting.DescribeRoutine(routine); }
    |   [ LOOKAHEAD(ObjectKind() AnyName()) kind = ObjectKind() ] name = ObjectName()
        [ <TYPE> <EQ> <COLUMNS> ]
        { return new Inspection.Describe(kind, name); }
    )
}

<#-- What has no bearing on data is read no further than its first words. -->

void AccountObjectKind() : {}
{
    <WAREHOUSE> | <ROLE> | <USER> | <TAG> | <RESOURCE> <MONITOR> | <DATABASE> <ROLE> AnyName()
}

Statement AccountStatement(String verb) : { String kind = getToken(1).image; }
{
    (
        <WAREHOUSE>
    |   <ROLE>
    |   <USER>
    |   <TAG> { refuseTagBasedMasking(); }
    |   <RESOURCE> <MONITOR> { kind += " MONITOR"; }
    |   <DATABASE> <ROLE> { kind += " ROLE"; }
    )
    { skipRestOfStatement(); return new Statement.NoEffect(verb + " " + kind); }
}

Statement Grant() : { String verb = getToken(1).image; }
{
    ( <GRANT> | <REVOKE> ) AnyWord() { skipRestOfStatement(); return new Statement.NoEffect(verb); }
}
