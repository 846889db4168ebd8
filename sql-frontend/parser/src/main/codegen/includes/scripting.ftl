<#-- Scripting blocks. ScriptScope knows what is declared while they are read. -->

Statement AnonymousBlock() : { ScriptScope outer = script; Program program; }
{
    { script = new ScriptScope(); } program = Program()
    { script = outer; return new Scripting.Anonymous(program); }
}

Program Program() : { ScriptStep.Block block; }
{
    block = Block() { return script.program(block); }
}

Program WholeProgram() : { Program program; }
{
    (
        LOOKAHEAD(<INSERT> | <UPDATE> | <DELETE> | <MERGE> | <COPY>) program = LoneWrite()
    |   program = Program()
    )
    ( <SEMICOLON> )* <EOF> { return program; }
}

/** A body that is one statement, with no BEGIN around it. */
Program LoneWrite() : { Position at = nextPosition(); ScriptStep step; }
{
    { script.open(); } step = SqlStep()
    {
        script.close();
        return script.program(new ScriptStep.Block(List.<ScriptStep>of(), List.of(step),
            List.<ScriptStep.Handler>of(), at));
    }
}

ScriptStep.Block Block() :
{
    Position at = nextPosition();
    List<ScriptStep> declarations = new ArrayList<ScriptStep>(), body;
    List<ScriptStep.Handler> handlers = new ArrayList<ScriptStep.Handler>();
}
{
    { script.open(); }
    [ <DECLARE> ( LOOKAHEAD({ next(1) != BEGIN }) AddDeclaration(declarations) <SEMICOLON> )* ]
    <BEGIN> body = Steps()
    [ <EXCEPTION> ( AddHandler(handlers) )+ ]
    <END>
    {
        script.close();
        return new ScriptStep.Block(List.copyOf(declarations), body, List.copyOf(handlers), at);
    }
}

void AddHandler(List<ScriptStep.Handler> handlers) :
{
    List<ScriptStep.Condition> conditions = new ArrayList<ScriptStep.Condition>();
    Name name;
    boolean goesOn = false;
    List<ScriptStep> body;
}
{
    <WHEN> name = Name() { conditions.add(script.condition(name)); }
    ( <OR> name = Name() { conditions.add(script.condition(name)); } )*
    [ <EXIT> | <CONTINUE> { goesOn = true; } ] <THEN> body = Steps()
    { handlers.add(new ScriptStep.Handler(List.copyOf(conditions), goesOn, body)); }
}

<#-- Declarations and assignments -->

void AddDeclaration(List<ScriptStep> declarations) :
{
    Name name;
    ScriptStep step;
    long code = -20000;
    String message = "";
}
{
    name = Name()
    (
        LOOKAHEAD(1) <EXCEPTION>
        [ <LPAREN> code = SignedInteger() <COMMA> message = Text() <RPAREN> ]
        { script.declareException(name, code, message); }
    |   LOOKAHEAD(1) <PROCEDURE> { throw notSupported("A procedure declared in a block"); }
    |   step = Declaration(name) { declarations.add(step); }
    )
}

/** What follows the name, in DECLARE or after LET. */
ScriptStep Declaration(Name name) : { TypeName type = null; ScriptStep.Source value = null; }
{
    <CURSOR> <FOR> { return new ScriptStep.Close(Cursor(name), name.position()); }
|   <RESULTSET> [ Becomes() value = StatementInParentheses() ]
    { return new ScriptStep.Collect(script.declareResultSet(name), value, name.position()); }
|   ( type = DataType() [ Becomes() value = AssignedValue() ] | Becomes() value = AssignedValue() )
    { return new ScriptStep.Declare(script.declare(name), type, value, name.position()); }
}

void Becomes() : {}
{
    <DEFAULT_> | <COLON> <EQ>
}

ScriptStep.Cursor Cursor(Name name) : { Name source; SqlNode query; }
{
    LOOKAHEAD(AnyName() <SEMICOLON>) source = Name()
    { return script.declareCursor(name, script.resultSet(source)); }
|   { script.startCursorQuery(); } query = QueryTree() { return script.declareCursor(name, query); }
}

ScriptStep Assignment() : { Name name; ScriptStep.Source value; }
{
    name = Name() <COLON> <EQ>
    (
        LOOKAHEAD({ script.isResultSet(name) }) value = StatementInParentheses()
        { return new ScriptStep.Collect(script.resultSet(name), value, name.position()); }
    |   value = AssignedValue()
        { return new ScriptStep.Assign(script.assignable(name), value, name.position()); }
    )
}

ScriptStep.Source AssignedValue() : { ScriptStep.Source value; }
{
    { assigning = true; } value = ScriptValue() { assigning = false; return value; }
}

ScriptStep.Source ScriptValue() : { ScriptStep.Source call; SqlNode e; }
{
    LOOKAHEAD(<LPAREN> <CALL> AnyName()) call = StatementInParentheses() { return call; }
|   e = ScriptExpression() { return new ScriptStep.Expression(e); }
}

ScriptStep.Source StatementInParentheses() : { ScriptStep.Source source; }
{
    { refuseAsync(); } <LPAREN>
    ( LOOKAHEAD(<EXECUTE> <IMMEDIATE>) source = Dynamic() | source = SqlStep() )
    <RPAREN> { return source; }
}

/** Outside a subquery, a variable needs no colon here. */
SqlNode ScriptExpression() : { SqlNode e; }
{
    { namesAreVariables = true; } e = Tree() { namesAreVariables = false; return e; }
}

/** Its parentheses may also be those of a subquery. */
SqlNode Condition() : { SqlNode e; }
{
    { requireBeforeNext(next(1) == LPAREN, "\"(\""); } e = ScriptExpression() { return e; }
}

<#-- Steps -->

List<ScriptStep> Steps() : { List<ScriptStep> steps = new ArrayList<ScriptStep>(); }
{
    { enter(); script.open(); }
    ( LOOKAHEAD({ stepFollows() }) AddStep(steps) <SEMICOLON> { script.checkNoInto(); } )+
    { leave(); script.close(); return List.copyOf(steps); }
}

void AddStep(List<ScriptStep> steps) :
{
    Position at = nextPosition();
    ScriptStep step;
    Name name = null;
    SqlNode e;
}
{
    { refuseAsync(); }
    (
        LOOKAHEAD(AnyName() <COLON> <EQ>) step = Assignment()
    |   LOOKAHEAD({ blockFollows() }) step = Block()
    |   LOOKAHEAD(1) <LET> name = Name() step = Declaration(name)
    |   LOOKAHEAD(1) <IF> step = IfStep(at)
    |   LOOKAHEAD(1) <CASE> step = CaseStep(at)
    |   LOOKAHEAD(1) step = Loop()
    |   LOOKAHEAD(1) step = CursorStep()
    |   LOOKAHEAD(1) ( <BREAK> | <EXIT> ) [ name = Name() ] { step = script.jump(false, name, at); }
    |   LOOKAHEAD(1) ( <CONTINUE> | <ITERATE> ) [ name = Name() ]
        { step = script.jump(true, name, at); }
    |   LOOKAHEAD(1) <RETURN> step = Returned(at) { script.noteReturn(); }
    |   LOOKAHEAD(1) <RAISE> [ name = Name() ]
        { step = new ScriptStep.Raise(name == null ? null : script.exception(name), at); }
    |   LOOKAHEAD(1) <NULL> { return; }
    |   LOOKAHEAD(<EXECUTE> <IMMEDIATE>) step = Dynamic()
    |   LOOKAHEAD({ systemCallFollows() }) e = ScriptExpression()
        { step = script.sql(new Statement.Query(QueryBuilder.select(List.of(e))), at); }
    |   step = SqlStep()
    )
    { steps.add(step); }
}

ScriptStep.Sql SqlStep() : { Position at = nextPosition(); Statement s; }
{
    s = Statement() { return script.sql(s, at); }
}

ScriptStep.Dynamic Dynamic() : { Position at = nextPosition(); SqlNode text; List<SqlNode> using; }
{
    <EXECUTE> <IMMEDIATE> text = ScriptExpression() using = Using()
    { return new ScriptStep.Dynamic(text, using, at); }
}

List<SqlNode> Using() : { List<SqlNode> values = new ArrayList<SqlNode>(); SqlNode e; }
{
    [
        <USING> <LPAREN> e = ScriptExpression() { values.add(e); }
        ( <COMMA> e = ScriptExpression() { values.add(e); } )* <RPAREN>
    ]
    { return List.copyOf(values); }
}

/** The variables that take the row of a SELECT or the result of a CALL. */
void Into() : { List<Name> names; }
{
    <INTO> { require(script != null, "INTO sets variables, so it needs a scripting block."); }
    names = Targets() { script.into(names); }
}

List<Name> Targets() : { List<Name> names = new ArrayList<Name>(); Name name; }
{
    [ <COLON> ] name = Name() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> [ <COLON> ] name = Name() { names.add(name); } )*
    { return names; }
}

/** What follows RETURN. */
ScriptStep Returned(Position at) : { Name name; ScriptStep.Rows rows; ScriptStep.Source value; }
{
    <TABLE> <LPAREN>
    (
        LOOKAHEAD(<RESULTSET_FROM_CURSOR> <LPAREN>) <RESULTSET_FROM_CURSOR> <LPAREN> name = Name()
        <RPAREN> { rows = script.cursor(name); }
    |   [ <COLON> ] name = Name() { rows = script.resultSet(name); }
    )
    <RPAREN> { return new ScriptStep.ReturnTable(rows, at); }
|   value = ScriptValue() { return new ScriptStep.Return(value, at); }
|   { return new ScriptStep.Return(new ScriptStep.Expression(SqlLiteral.createNull(getPos())), at); }
}

ScriptStep CursorStep() :
{
    Position at = nextPosition();
    Name name;
    List<SqlNode> using;
    List<Name> into;
}
{
    <OPEN> name = Name() using = Using()
    { return new ScriptStep.Open(script.cursor(name), using, at); }
|   <FETCH> name = Name() <INTO> into = Targets()
    { return new ScriptStep.Fetch(script.cursor(name), script.assignable(into), at); }
|   <CLOSE> name = Name() { return new ScriptStep.Close(script.cursor(name), at); }
}

<#-- Branches -->

/** What follows IF. */
ScriptStep IfStep(Position at) :
{
    List<ScriptStep.Branch> branches = new ArrayList<ScriptStep.Branch>();
    SqlNode condition;
    List<ScriptStep> otherwise = List.of();
}
{
    condition = Condition() AddBranch(condition, branches)
    ( <ELSEIF> condition = Condition() AddBranch(condition, branches) )*
    [ <ELSE> otherwise = Steps() ] <END> <IF>
    { return new ScriptStep.Choice(null, List.copyOf(branches), otherwise, at); }
}

/** What follows CASE. */
ScriptStep CaseStep(Position at) :
{
    ScriptStep.Operand operand = null;
    List<ScriptStep.Branch> branches = new ArrayList<ScriptStep.Branch>();
    SqlNode e;
    List<ScriptStep> otherwise = List.of();
}
{
    [ e = ScriptExpression() { operand = script.operand(e); } ]
    ( <WHEN> e = ScriptExpression() AddBranch(ScriptScope.matches(operand, e), branches) )+
    [ <ELSE> otherwise = Steps() ] <END> [ <CASE> ]
    { return new ScriptStep.Choice(operand, List.copyOf(branches), otherwise, at); }
}

void AddBranch(SqlNode condition, List<ScriptStep.Branch> branches) : { List<ScriptStep> body; }
{
    <THEN> body = Steps() { branches.add(new ScriptStep.Branch(condition, body)); }
}

<#-- Loops -->

ScriptStep Loop() :
{
    Position at = nextPosition();
    SqlNode e;
    Name name;
    List<ScriptStep> steps;
    ScriptStep.LoopBody body;
}
{
    <WHILE> e = Condition() body = LoopBody("WHILE")
    { return new ScriptStep.Loop(e, body, null, at); }
|   <LOOP> steps = LoopSteps() body = LoopEnd(steps, "LOOP")
    { return new ScriptStep.Loop(null, body, null, at); }
|   <REPEAT> steps = LoopSteps() <UNTIL> e = Condition() body = LoopEnd(steps, "REPEAT")
    { return new ScriptStep.Loop(null, body, e, at); }
|   <FOR> name = Name() <IN> { return ForLoop(name, at); }
}

/** What follows FOR name IN. */
ScriptStep ForLoop(Name name, Position at) :
{
    Name source;
    ScriptStep.Cursor cursor;
    SqlNode from, to;
    boolean reverse = false;
    int slot;
    Map<Name, Integer> fields;
    ScriptStep.LoopBody body;
}
{
    LOOKAHEAD(AnyName() ( <DO> | <LOOP> )) source = Name()
    { cursor = script.cursorOver(source); script.open(); fields = script.declareRow(name); }
    body = LoopBody("FOR")
    {
        script.close();
        return new ScriptStep.ForEach(cursor, Collections.unmodifiableMap(fields), body, at);
    }
|   [ LOOKAHEAD(1) <REVERSE> { reverse = true; } ] from = ScriptExpression()
    { refuseLoopOverQuery(from); }
    <TO> to = ScriptExpression() { script.open(); slot = script.declare(name); }
    body = LoopBody("FOR")
    { script.close(); return new ScriptStep.Count(slot, from, to, reverse, body, at); }
}

ScriptStep.LoopBody LoopBody(String keyword) : { String end; List<ScriptStep> steps; }
{
    ( <DO> { end = keyword; } | <LOOP> { end = "LOOP"; } ) steps = LoopSteps()
    { return LoopEnd(steps, end); }
}

List<ScriptStep> LoopSteps() : { List<ScriptStep> steps; }
{
    { script.enterLoop(); } steps = Steps() { return steps; }
}

ScriptStep.LoopBody LoopEnd(List<ScriptStep> steps, String keyword) : { Name label = null; }
{
    <END> { requireBeforeNext(getToken(1).image.equals(keyword), keyword); } AnyWord()
    [ label = Name() ] { return script.leaveLoop(steps, label); }
}
