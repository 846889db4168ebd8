<#-- CREATE, and the definitions of columns and constraints. -->

Statement Create() :
{
    CreateHead head = new CreateHead();
    int policiesBefore = policyClauses;
    ObjectKind kind;
    Statement s;
}
{
    <CREATE>
    [
        <OR>
        (
            <REPLACE> { head.mode = CreateMode.OR_REPLACE; }
        |   <ALTER> { head.mode = CreateMode.OR_ALTER; }
        )
    ]
    (
        <SECURE> | <LOCAL> | <GLOBAL>
    |   <TRANSIENT> { head.persistence = Persistence.TRANSIENT; }
    |   ( <TEMPORARY> | <TEMP> | <VOLATILE> ) { head.persistence = Persistence.TEMPORARY; }
    )*
    (
        LOOKAHEAD(AccountObjectKind()) s = AccountStatement("CREATE")
    |   s = CreateRoutine(head)
    |   kind = ObjectKind() { head.setKind(kind, position()); }
        [ LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { head.ifNotExists(position()); } ]
        head.name = ObjectName()
        (
            LOOKAHEAD(1) s = CreateClone(head, new ArrayList<Option>())
        |   LOOKAHEAD({ kind == ObjectKind.TABLE }) s = CreateTable(head)
        |   LOOKAHEAD({ kind.isView() }) s = CreateView(head)
        |   LOOKAHEAD({ kind.isPolicy() }) s = CreatePolicy(head)
        |   LOOKAHEAD({ kind == ObjectKind.STREAM }) s = CreateStream(head)
        |   LOOKAHEAD({ kind == ObjectKind.SEQUENCE }) s = CreateSequence(head)
        |   LOOKAHEAD({ kind == ObjectKind.DYNAMIC_TABLE }) s = CreateDynamicTable(head)
        |   LOOKAHEAD({ kind == ObjectKind.TASK }) s = CreateTask(head)
        |   LOOKAHEAD({ kind == ObjectKind.SNAPSHOT }) s = CreateSnapshot(head)
        |   s = CreateContainer(head)
        )
        {
            if (head.mode == CreateMode.OR_ALTER && kind != ObjectKind.TASK
                    && policyClauses > policiesBefore) {
                throw notSupported("A policy in CREATE OR ALTER");
            }
        }
    )
    { return s; }
}

ObjectKind ObjectKind() : { ObjectKind kind; }
{
    kind = StagingKind() { return kind; }
|   kind = PolicyKind() { return kind; }
|   <DYNAMIC> <TABLE> { return ObjectKind.DYNAMIC_TABLE; }
|   <MATERIALIZED> <VIEW> { return ObjectKind.MATERIALIZED_VIEW; }
|   ( <TABLE> | <VIEW> | <SCHEMA> | <DATABASE> | <STREAM> | <TASK> | <SEQUENCE> | <SNAPSHOT> )
    { return ObjectKind.valueOf(token.image); }
}

Statement CreateClone(CreateHead head, List<Option> list) :
{
    ObjectName source;
    TimePoint at = null;
}
{
    <CLONE> source = ObjectName() [ LOOKAHEAD(1) at = AtOrBefore() ] AddProperties(list)
    {
        return new Ddl.Clone(head.kind, head.mode, head.persistence, head.name, source, at,
            new Options(list));
    }
}

Statement CreateContainer(CreateHead head) : { List<Option> list = new ArrayList<Option>(); }
{
    AddProperties(list) {
        return head.kind == ObjectKind.DATABASE
            ? new Ddl.CreateDatabase(head.mode, head.persistence, head.name, new Options(list))
            : new Ddl.CreateSchema(head.mode, head.persistence, head.name, new Options(list));
    }
}

Statement CreateTable(CreateHead head) :
{
    List<Option> list = new ArrayList<Option>();
    TableElements elements = TableElements.NONE;
    ObjectName source;
    SqlNode query = null;
    Statement s;
}
{
    AddProperties(list)
    (
        s = CreateClone(head, list) { return s; }
    |   <LIKE> source = ObjectName() AddProperties(list) {
            return new Ddl.CreateTableLike(head.mode, head.persistence, head.name, source,
                new Options(list));
        }
    |   <USING> <TEMPLATE> <LPAREN> query = QueryTree() <RPAREN> AddProperties(list) {
            return new Staging.CreateFromTemplate(head.mode, head.persistence, head.name,
                new Options(list), query);
        }
    |   <AS> query = QueryTree()
    |   elements = TableElements() AddProperties(list)
        ( <AS> query = QueryTree() | { StatementBuilder.requireTypes(elements.columns()); } )
    )
    {
        ColumnNaming.checkQuery(query, elements.columns());
        return new Ddl.CreateTable(head.mode, head.persistence, head.name, elements,
            new Options(list), query);
    }
}

Statement CreateView(CreateHead head) :
{
    List<Option> list = new ArrayList<Option>();
    List<Name> columns = new ArrayList<Name>();
    Map<String, String> comments = new HashMap<String, String>();
    List<TableChange.SetPolicy> masks = new ArrayList<TableChange.SetPolicy>();
    Fragment query;
}
{
    AddProperties(list)
    [
        <LPAREN> AddViewColumn(columns, comments, masks)
        ( <COMMA> AddViewColumn(columns, comments, masks) )* <RPAREN>
        AddProperties(list)
    ]
    <AS> query = StoredQuery()
    {
        ColumnNaming.checkQuery(query.node(), columns);
        return new Ddl.CreateView(head.kind, head.mode, head.persistence, head.name,
            List.copyOf(columns), Map.copyOf(comments), List.copyOf(masks), new Options(list), query);
    }
}

void AddViewColumn(List<Name> columns, Map<String, String> comments,
    List<TableChange.SetPolicy> masks) :
{
    Name name;
    String text;
    TableChange.SetPolicy mask;
}
{
    name = NewColumnName() { columns.add(name); }
    (
        <COMMENT> text = Text() { comments.put(name.text(), text); }
    |   [ <WITH> ] ( Tags() | mask = Mask(name) { masks.add(mask); } )
    )*
}

Statement CreateStream(CreateHead head) :
{
    List<Option> list = new ArrayList<Option>();
    ObjectKind kind;
    ObjectName source;
    TimePoint at = null;
}
{
    AddProperties(list) <ON>
    (
        <TABLE> { kind = ObjectKind.TABLE; }
    |   <VIEW> { kind = ObjectKind.VIEW; }
    |   <DYNAMIC> <TABLE> { kind = ObjectKind.DYNAMIC_TABLE; }
    )
    source = ObjectName() AddProperties(list) [ at = AtOrBefore() AddProperties(list) ]
    { return new Ddl.CreateStream(head.mode, head.name, kind, source, at, new Options(list)); }
}

Statement CreateSequence(CreateHead head) : { List<Option> list = new ArrayList<Option>(); }
{
    [ <WITH> ] ( AddSequenceOption(list) [ <COMMA> ] )*
    { return new Ddl.CreateSequence(head.mode, head.name, new Options(list)); }
}

void AddSequenceOption(List<Option> list) :
{
    Position at = nextPosition();
    String name;
    OptionValue value;
}
{
    ( <ORDER> | <NOORDER> )
    { list.add(new Option("ORDER", new OptionValue.Text(String.valueOf(token.kind == ORDER)), at)); }
|   (
        <START> [ <WITH> ] { name = "START"; }
    |   <INCREMENT> [ <BY> ] { name = "INCREMENT"; }
    |   <COMMENT> { name = "COMMENT"; }
    )
    [ <EQ> ] value = OptionValue() { list.add(new Option(name, value, at)); }
}

<#-- Columns and constraints -->

TableElements TableElements() : { ElementsBuilder elements = new ElementsBuilder(); }
{
    <LPAREN> TableElement(elements) ( <COMMA> TableElement(elements) )* <RPAREN>
    { return elements.build(); }
}

void TableElement(ElementsBuilder elements) :
{
    Name name, from, to;
    ColumnDefinition column;
    Constraint constraint;
}
{
    LOOKAHEAD(<PERIOD> <FOR>) <PERIOD> <FOR> name = Name() <LPAREN> from = Name() <COMMA>
    to = Name() <RPAREN>
    { elements.period(new TableElements.Period(name, from, to)); }
|   LOOKAHEAD(ConstraintStart()) constraint = Constraint(null) [ <COMMENT> <STRING> ]
    { elements.constraints.add(constraint); }
|   column = ColumnDefinition(elements.constraints) { elements.columns.add(column); }
}

ColumnDefinition ColumnDefinition(List<Constraint> constraints) :
{
    Name name;
    TypeName type = null;
    boolean notNull = false;
    Fragment value = null, expression = null;
    TableChange.SetPolicy mask = null;
    ColumnDefinition.Identity identity = null;
    String comment = null;
    Constraint constraint;
}
{
    name = NewColumnName() [ LOOKAHEAD({ typeFollows() }) type = DataType() ]
    (
        <NOT> <NULL> { notNull = true; }
    |   <NULL>
    |   <DEFAULT_> { require(value == null && identity == null, ONE_DEFAULT); }
        value = StoredExpression() { type = StatementBuilder.withCollationOf(value, type); }
    |   <COLLATE> { require(type != null, "COLLATE needs a type before it."); } <STRING>
        { type = type.collated(token.image); }
    |   ( <AUTOINCREMENT> | <IDENTITY> )
        { require(value == null && identity == null, ONE_DEFAULT); } identity = Identity()
    |   <COMMENT> comment = Text()
    |   [ <WITH> ] ( Tags() | { once(mask == null); } mask = Mask(name) )
    |   [ <GENERATED> <ALWAYS> ] <AS> { once(expression == null); }
        <LPAREN> expression = StoredExpression() <RPAREN> [ <VIRTUAL> ]
    |   LOOKAHEAD(<CONSTRAINT> AnyName() <NOT>) <CONSTRAINT> AnyName()
    |   constraint = Constraint(name) { constraints.add(constraint); }
    )*
    { return new ColumnDefinition(name, type, notNull, value, identity, comment, expression, mask); }
}

ColumnDefinition.Identity Identity() : { long start = 1, increment = 1; Boolean ordered = null; }
{
    [ <LPAREN> start = SignedInteger() <COMMA> increment = SignedInteger() <RPAREN> ]
    (
        <START> [ <WITH> ] [ <EQ> ] start = SignedInteger()
    |   <INCREMENT> [ <BY> ] [ <EQ> ] increment = SignedInteger()
    |   ( <ORDER> | <NOORDER> ) { ordered = token.kind == ORDER; }
    )*
    { return new ColumnDefinition.Identity(start, increment, ordered); }
}

long SignedInteger() : { long sign = 1; }
{
    [ <MINUS> { sign = -1; } | <PLUS> ] <INTEGER> { return sign * longValue(); }
}

/** For looking ahead only. */
void ConstraintStart() : {}
{
    [ <CONSTRAINT> AnyName() ]
    ( <PRIMARY> <KEY> <LPAREN> | <FOREIGN> <KEY> | <UNIQUE> <LPAREN> | <CHECK> )
}

/** A constraint on the given column, or with none on the columns that it lists. */
Constraint Constraint(Name column) :
{
    Position at = nextPosition();
    String name = null;
    List<Name> columns, referenced = List.of();
    boolean overlaps = false;
    Boolean rely;
    ObjectName table;
    Fragment condition;
}
{
    [ <CONSTRAINT> AnyName() { name = token.image; } ]
    (
        <PRIMARY> <KEY>
        (
            LOOKAHEAD({ column == null }) <LPAREN> columns = Names()
            [ <WITHOUT> <OVERLAPS> { overlaps = true; } ] <RPAREN>
        |   { columns = List.of(column); }
        )
        rely = ConstraintProperties() {
            return overlaps
                ? new Constraint.PrimaryKey(name, columns.subList(0, columns.size() - 1),
                    columns.get(columns.size() - 1), Boolean.TRUE.equals(rely), at)
                : new Constraint.PrimaryKey(name, columns, null, Boolean.TRUE.equals(rely), at);
        }
    |   <UNIQUE> columns = ConstraintColumns(column) rely = ConstraintProperties()
        { return new Constraint.Unique(name, columns, Boolean.TRUE.equals(rely), at); }
    |   (
            <FOREIGN> <KEY> columns = ConstraintColumns(column) <REFERENCES>
        |   <REFERENCES>
            {
                require(column != null, "REFERENCES needs FOREIGN KEY (columns) before it.");
                columns = List.of(column);
            }
        )
        table = ObjectName() [ referenced = ParenthesizedNames() ] ConstraintProperties()
        { return new Constraint.ForeignKey(name, columns, table, referenced, at); }
    |   <CHECK> <LPAREN> condition = StoredExpression() <RPAREN>
        [ LOOKAHEAD(1) <ENABLE> <VALIDATE> ]
        { return new Constraint.Check(name, condition, at); }
    )
}

List<Name> ConstraintColumns(Name column) : { List<Name> columns; }
{
    LOOKAHEAD({ column == null }) columns = ParenthesizedNames() { return columns; }
|   { return List.of(column); }
}

/** True for RELY, false for NORELY, or null. Keys are not enforced, so the rest changes nothing. */
Boolean ConstraintProperties() : { Boolean rely = null; }
{
    (
        LOOKAHEAD({ constraintPropertyFollows() })
        (
            <RELY> { rely = true; }
        |   <NORELY> { rely = false; }
        |   [ <NOT> ] ( <ENFORCED> | <DEFERRABLE> )
        |   <ENABLE> | <DISABLE> | <VALIDATE> | <NOVALIDATE>
        |   ( <INITIALLY> | <MATCH> ) AnyName()
        |   <ON> ( <UPDATE> | <DELETE> )
            ( <CASCADE> | <RESTRICT> | <SET> ( <NULL> | <DEFAULT_> ) | <NO> <ACTION> )
        )
    )*
    { return rely; }
}
