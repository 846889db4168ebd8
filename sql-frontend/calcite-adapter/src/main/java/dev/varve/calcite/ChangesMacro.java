package dev.varve.calcite;

import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.FunctionParameter;
import org.apache.calcite.schema.TableMacro;
import org.apache.calcite.schema.TranslatableTable;
import org.jspecify.annotations.Nullable;

/** {@code CHANGES('table', 'since' [, 'until'])}: the net changes between two commit times. */
final class ChangesMacro implements TableMacro {
  private final Database database;
  private final QualifiedName schema;

  ChangesMacro(Database database, QualifiedName schema) {
    this.database = database;
    this.schema = schema;
  }

  @Override
  public List<FunctionParameter> getParameters() {
    return List.of(
        new TextParameter(0, "TABLE_NAME", false),
        new TextParameter(1, "SINCE", false),
        new TextParameter(2, "UNTIL", true));
  }

  @Override
  public TranslatableTable apply(List<? extends @Nullable Object> arguments) {
    if (arguments.get(0) == null || arguments.get(1) == null) {
      throw ErrorCode.INVALID_ARGUMENT.error(
          "CHANGES takes a table's name and a time, both as string literals.");
    }
    QualifiedName name = SqlText.parseName(String.valueOf(arguments.get(0)));
    QualifiedName table =
        name.parts().size() == 1
            ? QualifiedName.of(schema.parts().get(0), schema.last(), name.last())
            : name;
    String from = table + " CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => ?::TIMESTAMP_LTZ)";
    Value since = Value.of(arguments.get(1));
    return arguments.size() < 3 || arguments.get(2) == null
        ? new VarveTable(database, from, List.of(since), List.of())
        : new VarveTable(
            database,
            from + " END(TIMESTAMP => ?::TIMESTAMP_LTZ)",
            List.of(since, Value.of(arguments.get(2))),
            List.of());
  }

  private record TextParameter(int ordinal, String name, boolean isOptional)
      implements FunctionParameter {
    @Override
    public int getOrdinal() {
      return ordinal;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public RelDataType getType(RelDataTypeFactory types) {
      return types.createJavaType(String.class);
    }
  }
}
