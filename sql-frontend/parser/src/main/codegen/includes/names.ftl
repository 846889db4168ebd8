<#-- Names and types. A name's token holds it as it is stored: folded, or without its quotes. -->

void LeadingName() : {}
{
    <WORD> | <QUOTED_NAME> | NonReservedKeyword()
}

void AnyName() : {}
{
    LeadingName() | ExpressionKeyword()
}

/** A name, or even a reserved word, for places where no keyword could be meant. */
void AnyWord() : {}
{
    AnyName() | ReservedKeyword()
}

Name Name() : {}
{
    AnyName() { return new Name(token.image, position()); }
}

/** The name of a column that is being defined. */
Name NewColumnName() : { Name name; }
{
    name = Name() { return ColumnNaming.checked(name); }
}

void AddIdentifierSegment(List<String> names, List<SqlParserPos> positions) : {}
{
    AnyName() { names.add(token.image); positions.add(getPos()); }
}

List<Name> Names() : { List<Name> names = new ArrayList<Name>(); Name name; }
{
    name = Name() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> name = Name() { names.add(name); } )*
    { return List.copyOf(names); }
}

List<Name> ParenthesizedNames() : { List<Name> names; }
{
    <LPAREN> names = Names() <RPAREN> { return names; }
}

List<Name> NamesWithOptionalParentheses() : { List<Name> names; }
{
    ( names = ParenthesizedNames() | names = Names() ) { return names; }
}

/** The parts after the first. Two dots in a row stand for the schema PUBLIC. */
void AddNameParts(List<String> parts) : {}
{
    (
        LOOKAHEAD(1) <DOT> [ <DOT> { parts.add("PUBLIC"); } ] AnyName() { parts.add(token.image); }
    )*
}

QualifiedName QualifiedName() : { List<String> parts = new ArrayList<String>(); }
{
    AnyName() { parts.add(token.image); } AddNameParts(parts) { return new QualifiedName(parts); }
}

ObjectName ObjectName() : { Position at = nextPosition(); ObjectName object; QualifiedName name; }
{
    LOOKAHEAD(<IDENTIFIER> <LPAREN> ( <STRING> | <VARIABLE> | <HOOK> | <COLON> ))
    <IDENTIFIER> <LPAREN> object = NameInValue(at) <RPAREN> { return object; }
|   name = QualifiedName() { return new ObjectName.Written(name, at); }
}

/** The argument of IDENTIFIER or of TABLE. */
ObjectName NameInValue(Position at) : { SqlDynamicParam parameter; }
{
    <STRING> { return new ObjectName.Written(nameInString(), at); }
|   <VARIABLE> { return new ObjectName.InVariable(token.image, at); }
|   parameter = Parameter() { return new ObjectName.InParameter(parameter.getIndex(), at); }
}

List<ObjectName> ObjectNames() :
{
    List<ObjectName> names = new ArrayList<ObjectName>();
    ObjectName name;
}
{
    name = ObjectName() { names.add(name); }
    ( LOOKAHEAD(1) <COMMA> name = ObjectName() { names.add(name); } )*
    { return List.copyOf(names); }
}

/** No type's name is a keyword, which is how a column without a type is told from one with. */
TypeName DataType() : { String name; List<Integer> arguments = new ArrayList<Integer>(); }
{
    <WORD> { name = token.image + typeNameSuffix(); }
    [
        LOOKAHEAD(1) <LPAREN> { refuseStructuredType(name); }
        <INTEGER> { arguments.add(intValue()); }
        ( <COMMA> <INTEGER> { arguments.add(intValue()); } )*
        <RPAREN> { name += typeNameSuffix(); }
    ]
    { return new TypeName(name, arguments); }
|   <INTERVAL> { throw notSupported("The INTERVAL data type"); }
}

String Text() : {}
{
    <STRING> { return token.image; }
}

boolean IfExists() : {}
{
    LOOKAHEAD(<IF> <EXISTS>) <IF> <EXISTS> { return true; }
|   { return false; }
}

boolean IfNotExists() : {}
{
    LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { return true; }
|   { return false; }
}
