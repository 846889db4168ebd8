<#-- Dynamic tables and tasks. -->

Statement CreateDynamicTable(CreateHead head) :
{
    List<Option> list = new ArrayList<Option>();
    TableElements elements = TableElements.NONE;
    Fragment frozen = null, query = null;
    ObjectName backfill = null;
    TimePoint start = null;
    Schedule.Body refresh = null;
}
{
    AddProperties(list)
    (
        (
            { once(elements == TableElements.NONE); } elements = TableElements()
        |   { once(frozen == null); } frozen = FrozenWhere()
        |   { once(backfill == null); } <BACKFILL> <FROM> backfill = ObjectName()
        |   { once(start == null); } <START> <AT> start = TimePoint(TimePointEdge.AT)
        )
        AddProperties(list)
    )*
    (
        <AS> query = StoredQuery()
    |   <REFRESH> <USING> <LPAREN> refresh = Body()
        { require(next(1) != SEMICOLON, "REFRESH USING takes one statement, with no semicolon."); }
        <RPAREN>
    )
    {
        ColumnNaming.checkQuery(query == null ? null : query.node(), elements.columns());
        return new Schedule.CreateDynamicTable(head.mode, head.persistence, head.name, elements,
            StatementBuilder.withTargetLag(new Options(list)), frozen, backfill, start, query, refresh);
    }
}

Fragment FrozenWhere() : { Fragment condition; }
{
    ( <FROZEN> | <IMMUTABLE> ) <WHERE> <LPAREN> condition = StoredExpression() <RPAREN>
    { return condition; }
}

Statement AlterDynamicTable(boolean ifExists, ObjectName name) :
{
    List<ObjectName> names = new ArrayList<ObjectName>(List.of(name)), others;
    Fragment frozen;
    Schedule.Change change;
}
{
    (
        [ <COMMA> others = ObjectNames() { names.addAll(others); } ] <REFRESH> [ <COPY> <SESSION> ]
        { return new Schedule.Refresh(ifExists, List.copyOf(names)); }
    |   LOOKAHEAD(<SET> ( <FROZEN> | <IMMUTABLE> )) <SET> frozen = FrozenWhere()
        { change = new Schedule.SetFrozen(frozen); }
    |   LOOKAHEAD(<UNSET> ( <FROZEN> | <IMMUTABLE> )) <UNSET> ( <FROZEN> | <IMMUTABLE> ) [ <WHERE> ]
        { change = new Schedule.SetFrozen(null); }
    |   LOOKAHEAD(( <ADD> | <DROP> ) <SEARCH>) ( <ADD> | <DROP> ) <SEARCH> <OPTIMIZATION>
        { skipRestOfStatement(); change = new Schedule.SetOptions(Options.NONE, List.<Name>of()); }
    |   change = ScheduleChange()
    )
    { return new Schedule.AlterDynamicTable(ifExists, name, change); }
}

Schedule.Change ScheduleChange() : { Schedule.SetOptions change; }
{
    LOOKAHEAD({ next(1) == SUSPEND && next(2) != RECLUSTER }) <SUSPEND>
    { return new Schedule.Suspend(); }
|   LOOKAHEAD({ next(1) == RESUME && next(2) != RECLUSTER }) <RESUME>
    { return new Schedule.Resume(); }
|   change = OptionChange()
    { return new Schedule.SetOptions(StatementBuilder.withTargetLag(change.set()), change.unset()); }
}

Statement CreateTask(CreateHead head) :
{
    List<Option> list = new ArrayList<Option>();
    List<ObjectName> after = List.of();
    Fragment when = null;
    Schedule.Body body;
}
{
    AddProperties(list)
    (
        (
            { once(after.isEmpty()); } <AFTER> after = ObjectNames()
        |   { once(when == null); } <WHEN> when = StoredExpression()
        )
        AddProperties(list)
    )*
    <AS> body = Body()
    { return new Schedule.CreateTask(head.mode, head.name, new Options(list), after, when, body); }
}

Statement AlterTask(boolean ifExists, ObjectName name) :
{
    Schedule.Change change;
    List<ObjectName> tasks;
    Fragment when;
    Schedule.Body body;
}
{
    (
        <ADD> <AFTER> tasks = ObjectNames() { change = new Schedule.AddAfter(tasks); }
    |   <REMOVE>
        (
            <AFTER> tasks = ObjectNames() { change = new Schedule.RemoveAfter(tasks); }
        |   <WHEN> { change = new Schedule.SetWhen(null); }
        )
    |   LOOKAHEAD(1) <MODIFY>
        (
            <AS> body = Body() { change = new Schedule.SetBody(body); }
        |   <WHEN> when = StoredExpression() { change = new Schedule.SetWhen(when); }
        )
    |   change = ScheduleChange()
    )
    { return new Schedule.AlterTask(ifExists, name, change); }
}

/** A command that Snowflake spells as a function. */
Statement ResumeGraph() : { SqlNode root; }
{
    ( <SELECT> | <CALL> ) <DEPENDENTS_ENABLE> <LPAREN> root = Tree() <RPAREN>
    { return new Schedule.ResumeGraph(root); }
}

/** It runs later, so it sees no variable of a block around it. */
Schedule.Body Body() :
{
    Token first = getToken(1);
    Position at = nextPosition();
    ScriptScope outer = script;
    Statement s;
}
{
    { script = null; } s = Statement()
    { script = outer; return new Schedule.Body(s, textFrom(first), at); }
}
