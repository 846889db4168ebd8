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
    boolean ignoreNulls = false;
    SqlNode deleteWhen = null, time = null, tieBreak = null;
    Apply.ColumnChoice columns = null, tracked = null;
    Integer type = null;
}
{
    (
        { once(!ignoreNulls); } <IGNORE> <NULL> <UPDATES> { ignoreNulls = true; }
    |   { once(deleteWhen == null); } <APPLY> <AS> <DELETE> <WHEN> deleteWhen = Tree()
    |   { once(time == null); } <SEQUENCE> <BY> time = Tree() [ <COMMA> tieBreak = Tree() ]
    |   { once(columns == null); } <COLUMNS> columns = ColumnChoice()
    |   { once(tracked == null); } tracked = TrackHistory()
    |   { once(type == null); } <STORED> <AS> <SCD> <TYPE> <INTEGER> {
            type = intValue();
            require(type == 1 || type == 2, "The SCD type is 1 or 2.");
        }
    )*
    {
        requireBeforeNext(time != null, "SEQUENCE BY");
        return new Apply.Changes(table, source, keys, ignoreNulls, deleteWhen, time, tieBreak,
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

Snapshot.Layout Layout() : { List<Name> keys; Name from, to; SqlNode openEnd = null; }
{
    <KEYS> keys = ParenthesizedNames() <PERIOD> <LPAREN> from = Name() <COMMA> to = Name() <RPAREN>
    [ <OPEN> <END> openEnd = Tree() ]
    { return new Snapshot.Layout(keys, from, to, openEnd); }
}
