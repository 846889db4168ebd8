<#-- Options. Any name is read here; the command that runs the statement knows which it takes. -->

/** For looking ahead only. */
void OptionStart() : {}
{
    AnyName() ( <EQ> | <ARROW> )
}

void AddOption(List<Option> list) : { Name name; OptionValue value; }
{
    name = Name() ( <EQ> | <ARROW> ) value = OptionValue()
    { list.add(new Option(name.text(), value, name.position())); }
}

OptionValue OptionValue() :
{
    String sign = "";
    List<String> parts = new ArrayList<String>();
    List<Option> nested = new ArrayList<Option>();
    List<OptionValue> items = new ArrayList<OptionValue>();
    OptionValue item;
    ObjectName name;
    SqlDynamicParam parameter;
}
{
    <STRING> { return new OptionValue.Text(token.image); }
|   [ <MINUS> { sign = "-"; } | <PLUS> ] ( <INTEGER> | <DECIMAL> ) {
        return new OptionValue.Numeric(Numbers.decimal(sign + token.image, position()));
    }
|   <VARIABLE> { return new OptionValue.Variable(token.image); }
|   parameter = Parameter() { return new OptionValue.Parameter(parameter.getIndex()); }
|   LOOKAHEAD(<IDENTIFIER> <LPAREN>) name = ObjectName() { return StatementBuilder.optionValue(name); }
|   ( AnyName() | <NULL> | <ALL> | <ON> ) { parts.add(token.image); } AddNameParts(parts) {
        return new OptionValue.Word(new QualifiedName(parts));
    }
|   LOOKAHEAD(<LPAREN> OptionStart()) { enter(); } AddParenthesizedOptions(nested) {
        leave();
        return new OptionValue.Nested(new Options(nested));
    }
|   <LPAREN> { enter(); }
    [
        item = OptionValue() { items.add(item); }
        ( <COMMA> item = OptionValue() { items.add(item); } )*
    ]
    <RPAREN> { leave(); return new OptionValue.Items(List.copyOf(items)); }
}

/** One or more options, with or without commas between them. */
void AddOptions(List<Option> list) : {}
{
    AddOption(list) ( LOOKAHEAD([ <COMMA> ] OptionStart()) [ <COMMA> ] AddOption(list) )*
}

void AddParenthesizedOptions(List<Option> list) : {}
{
    <LPAREN> AddOptions(list) <RPAREN>
}

Options OptionsWithOptionalParentheses() : { List<Option> list = new ArrayList<Option>(); }
{
    ( AddParenthesizedOptions(list) | AddOptions(list) ) { return new Options(list); }
}

/** Options, and the clauses that have no effect on data, in any order. */
void AddProperties(List<Option> list) : {}
{
    ( LOOKAHEAD({ propertyFollows() }) AddProperty(list) )*
}

void AddProperty(List<Option> list) : { Position at = nextPosition(); String text; }
{
    LOOKAHEAD(OptionStart()) AddOptions(list)
|   AddClustering(list)
|   <COMMENT> text = Text() { list.add(new Option("COMMENT", new OptionValue.Text(text), at)); }
|   <COPY> ( <GRANTS> | <TAGS> )
|   <REQUIRE> <USER>
|   <EXECUTE> <AS> <USER> AnyName() [ LOOKAHEAD(1) <USE> SecondaryRoles() ]
|   Tags()
|   AddRowPolicy(list)
|   <WITH>
    (
        AddParenthesizedOptions(list)
    |   LOOKAHEAD(OptionStart()) AddOptions(list)
    |   Tags()
    |   AddRowPolicy(list)
    |   <MANAGED> <ACCESS>
    )
}

void AddClustering(List<Option> list) : { Position at = nextPosition(); Token first; }
{
    <CLUSTER> <BY> { first = getToken(1); } [ <LINEAR> ] ParenthesizedList()
    { list.add(new Option("CLUSTER_BY", new OptionValue.Text(textFrom(first)), at)); }
}

void Tags() : {}
{
    <TAG> <LPAREN> TagValues() <RPAREN>
}

void TagValues() : {}
{
    QualifiedName() <EQ> <STRING>
    ( LOOKAHEAD(<COMMA> QualifiedName() <EQ>) <COMMA> QualifiedName() <EQ> <STRING> )*
}

void SecondaryRoles() : {}
{
    <SECONDARY> ( <ROLES> | <ROLE> ) ( <ALL> | Names() )
}
