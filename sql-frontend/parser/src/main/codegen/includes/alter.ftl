<#-- ALTER, DROP, UNDROP and COMMENT. -->

Statement Alter() :
{
    ObjectKind kind;
    boolean ifExists;
    ObjectName name, other;
    Fragment body;
    Statement s;
}
{
    <ALTER>
    (
        s = AlterSession()
    |   s = AlterClock()
    |   s = AlterRoutine()
    |   LOOKAHEAD(1) <USER> { throw notSupported("ALTER USER"); }
    |   LOOKAHEAD(AccountObjectKind()) s = AccountStatement("ALTER")
    |   kind = ObjectKind() ifExists = IfExists() name = ObjectName()
        (
            LOOKAHEAD(<RENAME> <TO>) <RENAME> <TO> other = ObjectName()
            { s = new Ddl.Rename(kind, ifExists, name, other); }
        |   LOOKAHEAD(1) <SWAP> <WITH> other = ObjectName()
            { s = new Ddl.Swap(kind, ifExists, name, other); }
        |   LOOKAHEAD(RowPolicyChangeStart()) s = RowPolicyChanges(ifExists, name)
        |   LOOKAHEAD(<SET> <BODY>, { kind.isPolicy() })
            <SET> <BODY> <THIN_ARROW> body = StoredExpression()
            { s = new Ddl.SetPolicyBody(kind, ifExists, name, body); }
        |   LOOKAHEAD({ kind == ObjectKind.MATERIALIZED_VIEW && next(2) != RECLUSTER
                && (next(1) == SUSPEND || next(1) == RESUME) })
            ( <SUSPEND> | <RESUME> ) { s = new Ddl.SuspendView(ifExists, name, token.kind == SUSPEND); }
        |   LOOKAHEAD({ (kind.isView() || kind == ObjectKind.DYNAMIC_TABLE)
                && (next(1) == ALTER || next(1) == MODIFY) })
            s = ColumnRemarks(ifExists, name)
        |   LOOKAHEAD({ kind == ObjectKind.DYNAMIC_TABLE }) s = AlterDynamicTable(ifExists, name)
        |   LOOKAHEAD({ kind == ObjectKind.TASK }) s = AlterTask(ifExists, name)
        |   LOOKAHEAD({ kind == ObjectKind.SNAPSHOT })
            { require(!ifExists, "ALTER SNAPSHOT takes IF EXISTS only with RENAME."); }
            s = AlterSnapshot(name)
        |   LOOKAHEAD({ kind == ObjectKind.SEQUENCE && next(1) != UNSET })
            s = AlterSequence(ifExists, name)
        |   LOOKAHEAD({ kind == ObjectKind.TABLE && tableChangeFollows() })
            s = AlterTable(ifExists, name)
        |   s = AlterOptions(kind, ifExists, name)
        )
    )
    { return s; }
}

Statement AlterOptions(ObjectKind kind, boolean ifExists, ObjectName name) :
{
    Schedule.SetOptions change;
}
{
    change = OptionChange()
    { return new Ddl.AlterOptions(kind, ifExists, name, change.set(), change.unset()); }
}

/** SET or UNSET of options, or a change that has no effect on data. */
Schedule.SetOptions OptionChange() :
{
    Options set = Options.NONE;
    List<Name> unset = List.of();
    List<Option> list = new ArrayList<Option>();
}
{
    (
        <SET>
        (
            LOOKAHEAD(<TAG> AnyName()) <TAG> TagValues()
        |   LOOKAHEAD(1) <SECURE>
        |   set = OptionsWithOptionalParentheses()
        )
    |   <UNSET>
        (
            LOOKAHEAD(<TAG> AnyName()) <TAG> ObjectNames()
        |   LOOKAHEAD(1) <SECURE>
        |   unset = NamesWithOptionalParentheses()
        )
    |   AddClustering(list) { set = new Options(list); }
    |   <DROP> <CLUSTERING> <KEY> { unset = List.of(new Name("CLUSTER_BY", position())); }
    |   ( <SUSPEND> | <RESUME> ) <RECLUSTER>
    |   ( <ENABLE> | <DISABLE> ) <MANAGED> <ACCESS>
    )
    { return new Schedule.SetOptions(set, unset); }
}

/** Comments, tags and masks on the columns of a view or a dynamic table. */
Statement ColumnRemarks(boolean ifExists, ObjectName name) :
{
    List<TableChange> changes = new ArrayList<TableChange>();
}
{
    ( <ALTER> | <MODIFY> )
    (
        <LPAREN> AddColumnRemark(changes) ( <COMMA> AddColumnRemark(changes) )* <RPAREN>
    |   AddColumnRemark(changes) ( <COMMA> AddColumnRemark(changes) )*
    )
    { return new Ddl.AlterTable(ifExists, name, List.copyOf(changes)); }
}

void AddColumnRemark(List<TableChange> changes) : { Name column; String comment; }
{
    [ <COLUMN> ] column = Name()
    (
        <COMMENT> comment = Text() { changes.add(new TableChange.SetComment(column, comment)); }
    |   LOOKAHEAD(MaskChangeStart()) AddMaskChange(column, changes)
    |   <SET> <TAG> TagValues()
    |   <UNSET>
        (
            <COMMENT> { changes.add(new TableChange.SetComment(column, null)); }
        |   <TAG> QualifiedName()
        )
    )
}

Statement AlterSequence(boolean ifExists, ObjectName name) :
{
    List<Option> list = new ArrayList<Option>();
}
{
    [ <SET> ] ( AddSequenceOption(list) [ <COMMA> ] )+
    {
        return new Ddl.AlterOptions(ObjectKind.SEQUENCE, ifExists, name, new Options(list),
            List.<Name>of());
    }
}

Statement AlterTable(boolean ifExists, ObjectName table) :
{
    List<TableChange> changes = new ArrayList<TableChange>();
    Name name, newName;
}
{
    (
        <ADD> Additions(changes)
    |   <DROP> Removals(changes)
    |   ( <ALTER> | <MODIFY> ) Alterations(changes)
    |   <RENAME>
        (
            <COLUMN> name = Name() <TO> newName = NewColumnName()
            { changes.add(new TableChange.RenameColumn(name, newName)); }
        |   <CONSTRAINT> name = Name() <TO> newName = Name()
            { changes.add(new TableChange.RenameConstraint(name, newName)); }
        )
    )
    { return new Ddl.AlterTable(ifExists, table, List.copyOf(changes)); }
}

void Additions(List<TableChange> changes) : { Constraint constraint; boolean ifNotExists; }
{
    LOOKAHEAD(ConstraintStart()) constraint = Constraint(null) [ <COMMENT> <STRING> ]
    { changes.add(new TableChange.AddConstraint(constraint)); }
|   LOOKAHEAD(<SEARCH> <OPTIMIZATION>) <SEARCH> <OPTIMIZATION> { skipRestOfStatement(); }
|   [ <COLUMN> ] ifNotExists = IfNotExists()
    (
        <LPAREN> NewColumn(changes, ifNotExists)
        ( <COMMA> NewColumn(changes, ifNotExists) )* <RPAREN>
    |   NewColumn(changes, ifNotExists)
        (
            <COMMA> [ LOOKAHEAD(<ADD> <COLUMN>) <ADD> ] [ <COLUMN> ]
            [ LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { ifNotExists = true; } ]
            NewColumn(changes, ifNotExists)
        )*
    )
}

void NewColumn(List<TableChange> changes, boolean ifNotExists) :
{
    List<Constraint> constraints = new ArrayList<Constraint>();
    ColumnDefinition column;
}
{
    column = ColumnDefinition(constraints)
    { changes.addAll(StatementBuilder.addition(column, ifNotExists, constraints)); }
}

void Removals(List<TableChange> changes) :
{
    Position at = nextPosition();
    Name name;
    List<Name> names;
    boolean ifExists;
}
{
    LOOKAHEAD(<CONSTRAINT> AnyName() | <PRIMARY> <KEY> | <FOREIGN> <KEY> | <UNIQUE>)
    (
        <CONSTRAINT> name = Name() { changes.add(new TableChange.DropConstraint(name)); }
    |   <PRIMARY> <KEY> { changes.add(new TableChange.DropPrimaryKey(at)); }
    |   <UNIQUE> names = ParenthesizedNames() { changes.add(new TableChange.DropUnique(names)); }
    |   <FOREIGN> <KEY> names = ParenthesizedNames()
        { changes.add(new TableChange.DropForeignKey(names)); }
    )
    [ <CASCADE> | <RESTRICT> ]
|   LOOKAHEAD(<SEARCH> <OPTIMIZATION>) <SEARCH> <OPTIMIZATION> { skipRestOfStatement(); }
|   [ <COLUMN> ] ifExists = IfExists()
    (
        names = ParenthesizedNames()
        { for (Name column : names) { changes.add(new TableChange.DropColumn(column, ifExists)); } }
    |   name = Name() { changes.add(new TableChange.DropColumn(name, ifExists)); }
        (
            <COMMA> [ <COLUMN> ] name = Name()
            { changes.add(new TableChange.DropColumn(name, ifExists)); }
        )*
    )
}

void Alterations(List<TableChange> changes) :
{
    Position at = nextPosition();
    Name name = null;
    Boolean rely;
}
{
    LOOKAHEAD(<CONSTRAINT> AnyName() | <PRIMARY> <KEY>)
    ( <CONSTRAINT> name = Name() | <PRIMARY> <KEY> ) rely = ConstraintProperties()
    { if (rely != null) { changes.add(new TableChange.SetRely(name, rely, at)); } }
|   <LPAREN> ColumnChange(changes) ( <COMMA> ColumnChange(changes) )* <RPAREN>
|   ColumnChange(changes) ( <COMMA> ColumnChange(changes) )*
}

void ColumnChange(List<TableChange> changes) :
{
    Name column;
    TypeName type;
    Fragment value;
    String comment;
}
{
    [ <COLUMN> ] column = Name()
    (
        LOOKAHEAD([ <SET> ] <NOT>) [ <SET> ] <NOT> <NULL>
        { changes.add(new TableChange.SetNotNull(column, true)); }
    |   LOOKAHEAD(<SET> <DEFAULT_>) <SET> <DEFAULT_> value = StoredExpression()
        { changes.add(new TableChange.SetDefault(column, value)); }
    |   LOOKAHEAD(<SET> <TAG>) <SET> <TAG> TagValues()
    |   LOOKAHEAD(MaskChangeStart()) AddMaskChange(column, changes)
    |   [ <SET> <DATA> <TYPE> | <TYPE> ] type = DataType()
        [ <COLLATE> <STRING> { type = type.collated(token.image); } ]
        { changes.add(new TableChange.SetType(column, type)); }
    |   <DROP>
        (
            <NOT> <NULL> { changes.add(new TableChange.SetNotNull(column, false)); }
        |   <DEFAULT_> { changes.add(new TableChange.SetDefault(column, null)); }
        )
    |   <COMMENT> comment = Text() { changes.add(new TableChange.SetComment(column, comment)); }
    |   <UNSET>
        (
            <COMMENT> { changes.add(new TableChange.SetComment(column, null)); }
        |   <TAG> QualifiedName()
        )
    )
}

Statement Drop() :
{
    ObjectKind kind;
    boolean ifExists;
    ObjectName name;
    Ddl.Dependents dependents = Ddl.Dependents.UNSPECIFIED;
    Scripting.Overload routine;
    Statement s;
}
{
    <DROP>
    (
        LOOKAHEAD(AccountObjectKind()) s = AccountStatement("DROP") { return s; }
    |   routine = Overload(false) { return new Scripting.DropRoutine(routine); }
    |   kind = ObjectKind() ifExists = IfExists() name = ObjectName()
        [ ( <CASCADE> | <RESTRICT> ) { dependents = Ddl.Dependents.valueOf(token.image); } ]
        { return new Ddl.Drop(kind, ifExists, name, dependents); }
    )
|   <UNDROP> kind = ObjectKind() name = ObjectName() { return new Ddl.Undrop(kind, name); }
}

Statement Comment() :
{
    ObjectKind kind;
    boolean ifExists;
    ObjectName name;
    QualifiedName column;
    Position at;
    String text;
    Statement s;
}
{
    <COMMENT> ifExists = IfExists() <ON>
    (
        LOOKAHEAD(AccountObjectKind()) s = AccountStatement("COMMENT ON") { return s; }
    |   s = CommentOnRoutine(ifExists) { return s; }
    |   <COLUMN> { at = nextPosition(); } column = QualifiedName() <IS> text = Text()
        { return StatementBuilder.columnComment(column, ifExists, text, at); }
    |   kind = ObjectKind() name = ObjectName() <IS> text = Text()
        { return new Ddl.Comment(kind, ifExists, name, text); }
    )
}
