<#-- Scripting blocks and stored procedures. ScriptScope knows the variables while they are read. -->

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
    program = Program() ( <SEMICOLON> )* <EOF> { return program; }
}

ScriptStep.Block Block() :
{
    Position at = nextPosition();
    List<ScriptStep> declarations = new ArrayList<ScriptStep>(), body;
    List<ScriptStep.Handler> handlers = new ArrayList<ScriptStep.Handler>();
}
{
    { script.open(); }
    [ <DECLARE> ( LOOKAHEAD({ next(1) != BEGIN }) AddDeclaration(declarations) <SEMICOLON> )+ ]
    <BEGIN> body = Steps()
    [ <EXCEPTION> ( AddHandler(handlers) )+ ]
    <END>
    {
        script.close();
        return new ScriptStep.Block(List.copyOf(declarations), body, List.copyOf(handlers), at);
    }
}

void AddDeclaration(List<ScriptStep> declarations) :
{
    Name name;
    ScriptStep variable;
    long code = -20000;
    String message = "";
}
{
    name = Name()
    (
        LOOKAHEAD(1) <EXCEPTION>
        [ <LPAREN> code = SignedInteger() <COMMA> message = Text() <RPAREN> ]
        { script.declareException(name, code, message); }
    |   LOOKAHEAD(1) Cursor(name)
    |   variable = VariableDeclaration(name) { declarations.add(variable); }
    )
}

ScriptStep VariableDeclaration(Name name) : { TypeName type = null; SqlNode value = null; }
{
    { refuseResultSet(); }
    (
        type = DataType() [ value = Initializer() ]
    |   value = Initializer()
    )
    { return new ScriptStep.Declare(script.declare(name), type, value, name.position()); }
}

void Cursor(Name name) : { SqlNode query; }
{
    <CURSOR> <FOR> query = QueryTree() { script.declareCursor(name, query); }
}

SqlNode Initializer() : { SqlNode value; }
{
    ( <DEFAULT_> | <COLON> <EQ> ) value = ScriptExpression() { return value; }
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

void AddHandler(List<ScriptStep.Handler> handlers) :
{
    List<ScriptStep.Condition> conditions = new ArrayList<ScriptStep.Condition>();
    Name name;
    List<ScriptStep> body;
}
{
    <WHEN> name = Name() { conditions.add(script.condition(name)); }
    ( <OR> name = Name() { conditions.add(script.condition(name)); } )*
    [ <EXIT> | <CONTINUE> { throw notSupported("A CONTINUE handler"); } ]
    <THEN> body = Steps() { handlers.add(new ScriptStep.Handler(List.copyOf(conditions), body)); }
}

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
    List<ScriptStep> body;
    Name name = null;
    SqlNode e;
    List<SqlNode> using = new ArrayList<SqlNode>();
    Statement s;
}
{
    { refuseUnsupportedStep(); }
    (
        LOOKAHEAD(AnyName() <COLON> <EQ>) name = Name() <COLON> <EQ>
        (
            LOOKAHEAD(<LPAREN> <CALL> AnyName()) <LPAREN> s = CallProcedure() <RPAREN>
            { script.into(List.of(name)); step = script.sql(s, at); }
        |   e = ScriptExpression() { step = new ScriptStep.Assign(script.assignable(name), e, at); }
        )
    |   LOOKAHEAD({ blockFollows() }) step = Block()
    |   LOOKAHEAD(1) <LET> name = Name()
        ( Cursor(name) { return; } | step = VariableDeclaration(name) )
    |   LOOKAHEAD(1) <WHILE> e = Condition() body = LoopBody("WHILE")
        { step = new ScriptStep.While(e, body, at); }
    |   LOOKAHEAD(1) <FOR> name = Name() <IN> step = ForLoop(name, at)
    |   LOOKAHEAD(1) ( <BREAK> | <EXIT> ) { script.checkInLoop(at); step = new ScriptStep.Break(at); }
    |   LOOKAHEAD(1) ( <CONTINUE> | <ITERATE> )
        { script.checkInLoop(at); step = new ScriptStep.Continue(at); }
    |   LOOKAHEAD(1) <IF> step = Branches(at) <END> <IF>
    |   LOOKAHEAD(1) <RETURN> { refuseTableResult(); } e = ScriptExpression()
        { step = script.returning(e, at); }
    |   LOOKAHEAD(1) <RAISE> [ name = Name() ]
        { step = new ScriptStep.Raise(name == null ? null : script.exception(name), at); }
    |   LOOKAHEAD(1) <NULL> { return; }
    |   LOOKAHEAD(<EXECUTE> <IMMEDIATE>) <EXECUTE> <IMMEDIATE> e = ScriptExpression()
        [
            <USING> <LPAREN> { namesAreVariables = true; } AddExpressions(using)
            { namesAreVariables = false; } <RPAREN>
        ]
        { step = new ScriptStep.Dynamic(e, List.copyOf(using), at); }
    |   s = Statement() { step = script.sql(s, at); }
    )
    { steps.add(step); }
}

/** What follows FOR name IN. */
ScriptStep ForLoop(Name name, Position at) :
{
    Name cursor;
    SqlNode from, to;
    boolean reverse = false;
    int slot;
    Map<Name, Integer> fields;
    List<ScriptStep> body;
}
{
    LOOKAHEAD(AnyName() ( <DO> | <LOOP> )) cursor = Name()
    { from = script.cursor(cursor); script.open(); fields = script.declareRow(name); }
    body = LoopBody("FOR")
    { script.close(); return new ScriptStep.ForEach(from, Collections.unmodifiableMap(fields), body, at); }
|   [ LOOKAHEAD(1) <REVERSE> { reverse = true; } ] from = ScriptExpression()
    <TO> to = ScriptExpression() { script.open(); slot = script.declare(name); }
    body = LoopBody("FOR")
    { script.close(); return new ScriptStep.Count(slot, from, to, reverse, body, at); }
}

List<ScriptStep> LoopBody(String keyword) : { String end; List<ScriptStep> body; }
{
    ( <DO> { end = keyword; } | <LOOP> { end = "LOOP"; } )
    { script.enterLoop(); } body = Steps() { script.leaveLoop(); }
    <END> { requireBeforeNext(getToken(1).image.equals(end), end); } AnyWord() { return body; }
}

/** What follows IF or ELSEIF. */
ScriptStep Branches(Position at) :
{
    SqlNode condition;
    List<ScriptStep> then, otherwise = List.of();
    ScriptStep rest;
}
{
    { enter(); } condition = Condition() <THEN> then = Steps()
    [
        <ELSEIF> rest = Branches(position()) { otherwise = List.of(rest); }
    |   <ELSE> otherwise = Steps()
    ]
    { leave(); return new ScriptStep.If(condition, then, otherwise, at); }
}

/** The variables that take the row of a SELECT or the result of a CALL. */
void Into() : { List<Name> names = new ArrayList<Name>(); Name name; }
{
    <INTO> { require(script != null, "INTO sets variables, so it needs a scripting block."); }
    [ <COLON> ] name = Name() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> [ <COLON> ] name = Name() { names.add(name); } )*
    { script.into(names); }
}

Statement CallProcedure() : { Position at; QualifiedName name; CallBuilder call; }
{
    <CALL> { at = nextPosition(); } name = QualifiedName()
    { call = new CallBuilder(name, getPos()); } Arguments(call) [ Into() ]
    { return ScriptScope.call(call.build(), at); }
}

Statement CreateProcedure(CreateHead head) :
{
    ScriptScope outer = script;
    List<Scripting.Argument> arguments = new ArrayList<Scripting.Argument>();
    TypeName result;
    String comment = null;
    boolean asCaller = false;
    Program body;
}
{
    <PROCEDURE> { head.setKind(ObjectKind.PROCEDURE, position()); }
    [ LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { head.ifNotExists(position()); } ]
    head.name = ObjectName() { script = new ScriptScope(); }
    <LPAREN> [ AddProcedureArgument(arguments) ( <COMMA> AddProcedureArgument(arguments) )* ]
    <RPAREN> [ <COPY> <GRANTS> ]
    <RETURNS> { refuseTableResult(); } result = DataType() [ [ <NOT> ] <NULL> ]
    (
        <LANGUAGE> AnyName() { refuseForeignLanguage(); }
    |   <COMMENT> <EQ> comment = Text()
    |   <EXECUTE> <AS> ( <OWNER> | <CALLER> { asCaller = true; } )
    |   <CALLED> <ON> <NULL> <INPUT>
    |   <VOLATILE> | <IMMUTABLE>
    )*
    <AS> ( <STRING> { body = programInString(); } | body = Program() )
    {
        script = outer;
        return new Scripting.CreateProcedure(head.mode, head.persistence, head.name,
            List.copyOf(arguments), result, comment, asCaller, body);
    }
}

void AddProcedureArgument(List<Scripting.Argument> arguments) :
{
    Name name;
    TypeName type;
    Fragment stored;
    SqlNode value = null;
}
{
    name = Name()
    [ <IN> | <INPUT> | ( <OUT> | <OUTPUT> ) { throw notSupported("An OUT argument"); } ]
    type = DataType() [ <DEFAULT_> stored = StoredExpression() { value = stored.node(); } ]
    { arguments.add(new Scripting.Argument(name.text(), script.declare(name), type, value)); }
}

Statement DropProcedure() :
{
    boolean ifExists;
    ObjectName name;
    List<TypeName> types = new ArrayList<TypeName>();
    TypeName type;
}
{
    <PROCEDURE> ifExists = IfExists() name = ObjectName() <LPAREN>
    [ type = DataType() { types.add(type); } ( <COMMA> type = DataType() { types.add(type); } )* ]
    <RPAREN> { return new Scripting.DropProcedure(ifExists, name, List.copyOf(types)); }
}
