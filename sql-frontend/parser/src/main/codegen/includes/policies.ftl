<#-- Masking and row access policies. -->

ObjectKind PolicyKind() : {}
{
    <MASKING> <POLICY> { return ObjectKind.MASKING_POLICY; }
|   <ROW> <ACCESS> <POLICY> { return ObjectKind.ROW_ACCESS_POLICY; }
}

Statement CreatePolicy(CreateHead head) :
{
    List<ColumnDefinition> parameters = new ArrayList<ColumnDefinition>();
    List<Option> list = new ArrayList<Option>();
    TypeName result;
    Fragment body;
}
{
    <AS> <LPAREN> AddPolicyParameter(parameters) ( <COMMA> AddPolicyParameter(parameters) )* <RPAREN>
    <RETURNS> result = DataType() <THIN_ARROW> body = StoredExpression() AddProperties(list)
    {
        return new Ddl.CreatePolicy(head.kind, head.mode, head.name, List.copyOf(parameters), result,
            body, new Options(list));
    }
}

void AddPolicyParameter(List<ColumnDefinition> parameters) : { Name name; TypeName type; }
{
    name = Name() type = DataType()
    { parameters.add(new ColumnDefinition(name, type, false, null, null, null, null, null)); }
}

TableChange.SetPolicy Mask(Name column) :
{
    ObjectName policy;
    List<Name> columns = List.of(column);
    boolean force = false;
}
{
    <MASKING> <POLICY> policy = ObjectName()
    [
        <USING> columns = ParenthesizedNames() {
            require(columns.get(0).text().equals(column.text()),
                "USING must start with the column that is masked.");
        }
    ]
    [ <FORCE> { force = true; } ]
    {
        policyClauses++;
        return new TableChange.SetPolicy(ObjectKind.MASKING_POLICY, policy, columns, force);
    }
}

OptionValue.RowPolicy RowPolicy() : { ObjectName policy; List<Name> columns; }
{
    <ROW> <ACCESS> <POLICY> policy = ObjectName() <ON> columns = ParenthesizedNames()
    { policyClauses++; return new OptionValue.RowPolicy(policy, columns); }
}

void AddRowPolicy(List<Option> list) : { Position at = nextPosition(); OptionValue value; }
{
    value = RowPolicy() { list.add(new Option(OptionValue.RowPolicy.OPTION, value, at)); }
}

/** For looking ahead only. */
void RowPolicyChangeStart() : {}
{
    ( <ADD> | <DROP> [ <ALL> ] ) <ROW>
}

Statement RowPolicyChanges(boolean ifExists, ObjectName name) :
{
    List<TableChange> changes = new ArrayList<TableChange>();
}
{
    AddRowPolicyChange(changes) ( <COMMA> AddRowPolicyChange(changes) )*
    { return new Ddl.AlterTable(ifExists, name, List.copyOf(changes)); }
}

void AddRowPolicyChange(List<TableChange> changes) :
{
    OptionValue.RowPolicy added;
    ObjectName policy = null;
}
{
    <ADD> added = RowPolicy() {
        changes.add(new TableChange.SetPolicy(
            ObjectKind.ROW_ACCESS_POLICY, added.policy(), added.columns(), false));
    }
|   <DROP> ( <ALL> <ROW> <ACCESS> <POLICIES> | <ROW> <ACCESS> <POLICY> policy = ObjectName() )
    { changes.add(new TableChange.DropRowPolicy(policy)); }
}

/** For looking ahead only. */
void MaskChangeStart() : {}
{
    ( <SET> | <UNSET> ) <MASKING>
}

void AddMaskChange(Name column, List<TableChange> changes) : { TableChange change; }
{
    <SET> change = Mask(column) { changes.add(change); }
|   <UNSET> <MASKING> <POLICY> { changes.add(new TableChange.UnsetMask(column)); }
}
