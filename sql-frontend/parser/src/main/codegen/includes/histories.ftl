<#-- APPLY, snapshots and CHECK HISTORY. -->

Statement Apply() :
{
    ObjectName table;
    SqlNode source;
    List<Name> keys;
    Statement s;
    boolean isSnapshot = false;
}
{
    <APPLY> ( <CHANGES> | <SNAPSHOT> { isSnapshot = true; } )
    <INTO> table = ObjectName() <FROM> source = Source() <KEYS> keys = ParenthesizedNames()
    (
        LOOKAHEAD({ isSnapshot }) s = ApplySnapshot(table, source, keys)
    |   s = ApplyChanges(table, source, keys)
    )
    { return s; }
}

Statement ApplyChanges(ObjectName table, SqlNode source, List<Name> keys) :
{
    SqlNode deleteWhen = null, truncateWhen = null, item;
    List<SqlNode> sequence = new ArrayList<SqlNode>();
    Apply.ColumnChoice inherited = null, columns = null, tracked = null;
    Integer type = null;
}
{
    (
        { once(inherited == null); } <IGNORE> <NULL> <UPDATES> { inherited = Apply.ColumnChoice.ALL; }
        [ <ON> inherited = ColumnChoice() ]
    |   <APPLY> <AS>
        (
            { once(deleteWhen == null); } <DELETE> <WHEN> deleteWhen = Tree()
        |   { once(truncateWhen == null); } <TRUNCATE> <WHEN> truncateWhen = Tree()
        )
    |   { once(sequence.isEmpty()); } <SEQUENCE> <BY> item = Tree() { sequence.add(item); }
        ( <COMMA> item = Tree() { sequence.add(item); } )*
    |   { once(columns == null); } <COLUMNS> columns = ColumnChoice()
    |   { once(tracked == null); } tracked = TrackHistory()
    |   { once(type == null); } <STORED> <AS> <SCD> <TYPE> <INTEGER> {
            type = intValue();
            require(type == 1 || type == 2, "The SCD type is 1 or 2.");
        }
    )*
    {
        requireBeforeNext(!sequence.isEmpty(), "SEQUENCE BY");
        return new Apply.Changes(table, source, keys, inherited, deleteWhen, truncateWhen, sequence,
            columns, type, tracked);
    }
}

Statement ApplySnapshot(ObjectName table, SqlNode source, List<Name> keys) :
{
    SqlNode time;
    Apply.ColumnChoice tracked = null;
}
{
    <AS> <OF> time = Tree() [ tracked = TrackHistory() ]
    { return new Apply.FullSnapshot(table, source, keys, time, tracked); }
}

Apply.ColumnChoice TrackHistory() : { Apply.ColumnChoice choice; }
{
    <TRACK> <HISTORY> <ON> choice = ColumnChoice() { return choice; }
}

Apply.ColumnChoice ColumnChoice() : { List<Name> names = List.of(); }
{
    <STAR> [ ( <EXCEPT> | <EXCLUDE> ) names = NamesWithOptionalParentheses() ]
    { return new Apply.ColumnChoice(true, names); }
|   names = NamesWithOptionalParentheses() { return new Apply.ColumnChoice(false, names); }
}

Statement CreateSnapshot(CreateHead head) :
{
    List<Option> list = new ArrayList<Option>();
    Fragment query;
}
{
    AddProperties(list) <AS> query = StoredQuery()
    { return new Snapshot.Create(head.mode, head.name, new Options(list), query); }
}

Statement RunSnapshot() : { ObjectName name; }
{
    <RUN> <SNAPSHOT> name = ObjectName() { return new Snapshot.Run(name); }
}

Statement AlterSnapshot(ObjectName name) :
{
    SqlNode time;
    ObjectName old;
    Options set;
    List<Name> unset;
    Name column;
    TypeName type;
}
{
    <ROLLBACK> <TO> time = Tree() { return new Snapshot.RollbackTo(name, time); }
|   <ADOPT> old = ObjectName() <AT> time = Tree() { return new Snapshot.Adopt(name, old, time); }
|   <SET> set = OptionsWithOptionalParentheses()
    { return new Snapshot.SetOptions(name, set, List.<Name>of()); }
|   <UNSET> unset = NamesWithOptionalParentheses()
    { return new Snapshot.SetOptions(name, Options.NONE, unset); }
|   ( <ALTER> | <MODIFY> ) [ <COLUMN> ] column = Name()
    [ <SET> <DATA> <TYPE> | <TYPE> ] type = DataType()
    { return new Snapshot.SetColumnType(name, column, type); }
}

Statement CheckHistory() :
{
    ObjectName name;
    Snapshot.Layout layout = null;
    boolean gapsAllowed = true;
    SqlNode against = null;
}
{
    <CHECK> <HISTORY> name = ObjectName()
    (
        { once(layout == null); } layout = Layout()
    |   { once(gapsAllowed); } <GAPS> <NOT> <ALLOWED> { gapsAllowed = false; }
    |   { once(against == null); } <AGAINST> against = Source()
    )*
    { return new Snapshot.CheckHistory(name, layout, gapsAllowed, against); }
}

Snapshot.Layout Layout() :
{
    List<Name> keys;
    Name from, to;
    boolean inclusive = false;
    SqlNode openEnd = null;
}
{
    <KEYS> keys = ParenthesizedNames() <PERIOD> <LPAREN> from = Name() <COMMA> to = Name()
    [ <INCLUSIVE> { inclusive = true; } ] <RPAREN>
    [ <OPEN> <END> openEnd = Tree() ]
    { return new Snapshot.Layout(keys, from, to, inclusive, openEnd); }
}
