<#-- Stages, file formats, pipes and integrations, and the statements that move files. -->

/** For looking ahead only. */
void StagingStart() : {}
{
    <LIST> | <LS> | <REMOVE> | <RM> | <PUT> | <GET> | <MOUNT> | <UNMOUNT>
|   <CREATE> [ <OR> ( <REPLACE> | <ALTER> ) ] [ <SCOPED> ] [ <TEMPORARY> | <TEMP> | <VOLATILE> ]
    ( <STAGE> | <FILE> <FORMAT> | <PIPE> | ( <STORAGE> | <NOTIFICATION> ) <INTEGRATION> )
|   <ALTER> ( StagingKind() | IntegrationKind() )
|   ( <DESCRIBE> | <DESC> ) ( <STAGE> | <FILE> <FORMAT> | IntegrationKind() ) AnyName()
|   <DROP> IntegrationKind()
|   <SHOW> [ <STORAGE> | <NOTIFICATION> ] <INTEGRATIONS>
}

Statement Staging() :
{
    StageLocation location;
    String local;
    Options given;
    Statement s;
}
{
    ( <LIST> | <LS> ) location = StageLocation() given = StagingOptions()
    { return new Staging.ListFiles(location, given); }
|   ( <REMOVE> | <RM> ) location = StageLocation() given = StagingOptions()
    { return new Staging.RemoveFiles(location, given); }
|   <PUT> local = LocalUrl() location = StageLocation() given = StagingOptions()
    { return new Staging.Put(local, location, given); }
|   <GET> location = StageLocation() local = LocalUrl() given = StagingOptions()
    { return new Staging.Get(location, local, given); }
|   <MOUNT> local = Text() <AT> location = StageLocation()
    { return new Staging.Mount(local, location); }
|   <UNMOUNT> location = StageLocation() { return new Staging.Unmount(location); }
|   s = CreateStaging() { return s; }
|   <ALTER> s = AlterStaging() { return s; }
|   s = InspectStaging() { return s; }
}

Statement CreateStaging() :
{
    CreateHead head = new CreateHead();
    ObjectKind kind;
    String type;
    Name name;
    Options given;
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
    [ <SCOPED> ]
    [ ( <TEMPORARY> | <TEMP> | <VOLATILE> ) { head.persistence = Persistence.TEMPORARY; } ]
    (
        type = IntegrationKind()
        [ LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { head.ifNotExists(position()); } ]
        name = Name() given = StagingOptions()
        { return new Staging.CreateIntegration(type, head.mode, name, given); }
    |   kind = StagingKind() { head.setKind(kind, position()); }
        [ LOOKAHEAD(<IF> <NOT>) <IF> <NOT> <EXISTS> { head.ifNotExists(position()); } ]
        head.name = ObjectName()
        (
            LOOKAHEAD(1) s = CreateClone(head, new ArrayList<Option>()) { return s; }
        |   LOOKAHEAD({ kind == ObjectKind.PIPE }) s = CreatePipe(head) { return s; }
        |   given = StagingOptions() {
                return kind == ObjectKind.STAGE
                    ? new Staging.CreateStage(head.mode, head.persistence, head.name, given)
                    : new Staging.CreateFileFormat(head.mode, head.persistence, head.name, given);
            }
        )
    )
}

Statement CreatePipe(CreateHead head) : { Options given; Token first; Statement copy; String text; }
{
    given = StagingOptions() <AS>
    (
        <LPAREN> { first = getToken(1); } copy = Copy() { text = textFrom(first); } <RPAREN>
    |   { first = getToken(1); } copy = Copy() { text = textFrom(first); }
    )
    {
        require(copy instanceof Copy.FromStage, "A pipe holds a COPY from a stage into a table.");
        return new Staging.CreatePipe(head.mode, head.name, given, (Copy.FromStage) copy, text);
    }
}

Statement AlterStaging() :
{
    ObjectKind kind;
    boolean ifExists;
    ObjectName name, other;
    Name integration;
    Schedule.SetOptions change;
    Options given;
}
{
    IntegrationKind() ifExists = IfExists() integration = Name() change = OptionChange()
    { return new Staging.AlterIntegration(ifExists, integration, change.set(), change.unset()); }
|   kind = StagingKind() ifExists = IfExists() name = ObjectName()
    (
        <RENAME> <TO> other = ObjectName() { return new Ddl.Rename(kind, ifExists, name, other); }
    |   <REFRESH>
        { require(kind != ObjectKind.FILE_FORMAT, "Only a stage or a pipe can be refreshed."); }
        given = StagingOptions() {
            return kind == ObjectKind.PIPE
                ? new Staging.RefreshPipe(ifExists, name, given)
                : new Staging.AlterStage(ifExists, name, Options.NONE, List.<Name>of());
        }
    |   change = OptionChange()
        { return StageSyntax.alteration(kind, ifExists, name, change); }
    )
}

Statement InspectStaging() :
{
    ObjectKind kind;
    ObjectName name;
    Name integration;
    boolean ifExists;
    String type = null, like = null;
}
{
    <DROP> IntegrationKind() ifExists = IfExists() integration = Name()
    { return new Staging.DropIntegration(ifExists, integration); }
|   <SHOW> [ ( <STORAGE> | <NOTIFICATION> ) { type = token.image; } ] <INTEGRATIONS>
    [ <LIKE> like = Text() ] { return new Staging.ShowIntegrations(type, like); }
|   ( <DESCRIBE> | <DESC> )
    (
        IntegrationKind() integration = Name()
        { return new Staging.DescribeIntegration(integration); }
    |   kind = StagingKind() name = ObjectName() {
            return kind == ObjectKind.STAGE
                ? new Staging.DescribeStage(name)
                : new Staging.DescribeFileFormat(name);
        }
    )
}

ObjectKind StagingKind() : {}
{
    <STAGE> { return ObjectKind.STAGE; }
|   <FILE> <FORMAT> { return ObjectKind.FILE_FORMAT; }
|   <PIPE> { return ObjectKind.PIPE; }
}

String IntegrationKind() : { String kind = null; }
{
    [ ( <STORAGE> | <NOTIFICATION> ) { kind = token.image; } ] <INTEGRATION> { return kind; }
}

Options StagingOptions() : { List<Option> list = new ArrayList<Option>(); }
{
    AddProperties(list) [ LOOKAHEAD({ next(1) == COMMA && !list.isEmpty() }) <COMMA> ]
    { return new Options(list); }
}

StageLocation StageLocation() : { SqlDynamicParam parameter; }
{
    ( <STAGE_PATH> | <STRING> ) { return StageSyntax.location(token.image, position()); }
|   parameter = Parameter() { return new StageLocation.InParameter(parameter.getIndex(), position()); }
}

String LocalUrl() : {}
{
    ( <STAGE_PATH> | <STRING> ) { return StageSyntax.localPath(token.image, position()); }
}

/** A stage in FROM. */
SqlNode StageScan() : { SqlParserPos at = nextPos(); String text; Options given; }
{
    StageLocation() { text = token.image; } given = ScanOptions()
    { return StageSyntax.scan(text, given, highestColumnPosition(), at); }
}

Options ScanOptions() : { List<Option> list = new ArrayList<Option>(); }
{
    [ LOOKAHEAD(<LPAREN> OptionStart()) AddParenthesizedOptions(list) ] { return new Options(list); }
}

/** What follows COPY INTO, if the target is a stage. */
Statement CopyToStage() :
{
    StageLocation location;
    SqlNode query, partition = null;
    Options before, after = Options.NONE;
}
{
    location = StageLocation() <FROM> query = Source() before = CopyOptions()
    [ LOOKAHEAD(1) <PARTITION> <BY> partition = Tree() after = CopyOptions() ]
    { return new Copy.ToStage(location, query, partition, StageSyntax.joined(before, after)); }
}

/** The query after FROM in a COPY that transforms what it loads. */
Statement CopyTransform(ObjectName table, List<Name> columns) :
{
    List<SqlNode> items = new ArrayList<SqlNode>();
    StageLocation location;
    Options inner, outer;
    Name alias = null;
}
{
    <LPAREN> <SELECT> [ LOOKAHEAD(1) <DISTINCT> { throw notSupported("DISTINCT in a COPY"); } ]
    AddTransformItem(items)
    ( LOOKAHEAD({ next(1) == COMMA && next(2) != FROM }) <COMMA> AddTransformItem(items) )*
    [ <COMMA> ] <FROM> location = StageLocation() inner = ScanOptions()
    [ LOOKAHEAD({ next(1) == AS || tableAliasFollows() }) [ <AS> ] alias = Name() ]
    { StageSyntax.requireEndOfTransform(getToken(1)); } <RPAREN> outer = CopyOptions()
    {
        return new Copy.FromStage(table, columns, location, StageSyntax.unqualified(items, alias),
            StageSyntax.overridden(inner, outer));
    }
}

void AddTransformItem(List<SqlNode> items) : { SqlNode e; }
{
    LOOKAHEAD(StarStart()) e = Star() { items.add(e); }
|   e = Tree() { items.add(e); }
    [ LOOKAHEAD({ next(1) == AS || columnAliasFollows() }) [ <AS> ] AnyName() ]
}
