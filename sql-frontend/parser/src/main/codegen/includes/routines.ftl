<#-- Procedures and functions. -->

ObjectKind RoutineKind() : {}
{
    ( <PROCEDURE> | <FUNCTION> ) { return ObjectKind.valueOf(token.image); }
}

Statement CreateRoutine(CreateHead head) :
{
    ScriptScope outer = script;
    ObjectKind kind;
    RoutineBuilder routine, outerRoutine = enclosingRoutine;
    RoutineDeclaration declaration;
}
{
    kind = RoutineKind() { head.setKind(kind, position()); routine = new RoutineBuilder(kind); }
    [ LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { head.ifNotExists(position()); } ]
    head.name = ObjectName()
    <LPAREN> [ RoutineArgument(routine) ( <COMMA> RoutineArgument(routine) )* ] <RPAREN>
    [ <COPY> <GRANTS> ] <RETURNS> RoutineResult(routine) ( RoutineProperty(routine) )*
    <AS> { script = routine.scope(); enclosingRoutine = routine; } declaration = RoutineBody(routine)
    {
        script = outer;
        enclosingRoutine = outerRoutine;
        return new Scripting.CreateRoutine(kind, head.mode, head.persistence, head.name, declaration);
    }
}

void RoutineArgument(RoutineBuilder routine) : { Name name; TypeName type; Fragment value = null; }
{
    name = Name()
    [ <IN> | <INPUT> | ( <OUT> | <OUTPUT> ) { throw notSupported("An OUT argument"); } ]
    ( type = DataType() | <TABLE> { throw notSupported("A table as an argument"); } )
    [ <DEFAULT_> value = StoredExpression() ]
    { routine.argument(name, type, value); }
}

void RoutineResult(RoutineBuilder routine) :
{
    List<RoutineDeclaration.Column> columns = new ArrayList<RoutineDeclaration.Column>();
    TypeName type;
}
{
    <TABLE> <LPAREN> [ AddResultColumn(columns) ( <COMMA> AddResultColumn(columns) )* ] <RPAREN>
    { routine.returnsTable(columns, position()); }
|   type = DataType() { routine.returns(type); }
}

void AddResultColumn(List<RoutineDeclaration.Column> columns) : { Name name; TypeName type; }
{
    name = Name() type = DataType() { columns.add(new RoutineDeclaration.Column(name, type)); }
}

void RoutineProperty(RoutineBuilder routine) : { Name language; }
{
    <LANGUAGE> language = Name() { routine.language(language); }
|   <COMMENT> <EQ> routine.comment = Text()
|   routine.asCaller = Rights()
|   <NOT> <NULL> { routine.notNull = true; }
|   ( <STRICT> | <RETURNS> <NULL> <ON> <NULL> <INPUT> ) { routine.strict = true; }
|   <IMMUTABLE> { routine.immutable = true; }
|   <NULL> | <CALLED> <ON> <NULL> <INPUT> | <VOLATILE> | <MEMOIZABLE> | <COPY> <GRANTS>
}

/** Whether they are the caller's. */
boolean Rights() : {}
{
    <EXECUTE> <AS> ( <OWNER> { return false; } | [ <RESTRICTED> ] <CALLER> { return true; } )
}

RoutineDeclaration RoutineBody(RoutineBuilder routine) : { Token first = getToken(1); Program p; }
{
    <STRING> { return routine.build(bodyInString(routine), token.image); }
|   { routine.checkTakesBlock(nextPosition()); } p = Program()
    { return routine.build(new RoutineDeclaration.Block(p), textFrom(first)); }
}

SqlNode WholeFunctionBody() : { SqlNode e; }
{
    { refuseBlockAsFunction(); } e = QueryOrExpression() <EOF> { return StatementLimits.checked(e); }
}

Scripting.Overload Overload(boolean ifExists) :
{
    ObjectKind kind;
    boolean guarded;
    ObjectName name;
    List<TypeName> types = new ArrayList<TypeName>();
    TypeName type;
}
{
    kind = RoutineKind() guarded = IfExists() name = ObjectName() <LPAREN>
    [ type = DataType() { types.add(type); } ( <COMMA> type = DataType() { types.add(type); } )* ]
    <RPAREN> { return new Scripting.Overload(kind, ifExists || guarded, name, List.copyOf(types)); }
}

Statement AlterRoutine() :
{
    Scripting.Overload routine;
    ObjectName name;
    boolean asCaller;
    Schedule.SetOptions change;
}
{
    routine = Overload(false)
    (
        <RENAME> <TO> name = ObjectName() { return new Scripting.RenameRoutine(routine, name); }
    |   asCaller = Rights() { return new Scripting.SetRights(routine, asCaller); }
    |   change = OptionChange()
        { return new Scripting.AlterRoutine(routine, change.set(), change.unset()); }
    )
}

Statement CommentOnRoutine(boolean ifExists) : { Scripting.Overload routine; String text; }
{
    routine = Overload(ifExists) <IS> text = Text()
    {
        Option comment = new Option("COMMENT", new OptionValue.Text(text), position());
        return new Scripting.AlterRoutine(routine, new Options(List.of(comment)), List.<Name>of());
    }
}

Statement CallProcedure() : { ObjectName name; CallBuilder call; }
{
    <CALL> name = ObjectName() { call = new CallBuilder(QualifiedName.of("CALL"), getPos()); }
    Arguments(call) [ Into() ] { return StatementBuilder.call(name, call.build()); }
}
