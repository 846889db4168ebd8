package dev.varve.sql.internal.statement.stage.load;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.write.TableWriter;
import dev.varve.sql.internal.statement.stage.StageOptions;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.ObjectName;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.TableChange;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * ENABLE_SCHEMA_EVOLUTION: a load by name adds the file's new columns to the table, and lets those
 * that the file lacks be NULL.
 */
final class SchemaEvolution {
  private static final int MAX_NEW_COLUMNS = 100;

  private SchemaEvolution() {}

  static boolean isEnabled(TableDefinition table) {
    return StageOptions.isSet(table.options().loading(), "ENABLE_SCHEMA_EVOLUTION");
  }

  /** Alters the table to fit a file's columns, and tells whether there was anything to alter. */
  static boolean fit(
      SchemaObject<TableDefinition> table,
      List<Field> found,
      boolean caseSensitive,
      StatementContext context) {
    UnaryOperator<String> fold = name -> caseSensitive ? name : name.toUpperCase(Locale.ROOT);
    Map<String, SqlType> added = new LinkedHashMap<>();
    found.forEach(field -> added.putIfAbsent(fold.apply(field.name()), field.type()));
    List<TableColumn> relaxed = new ArrayList<>();
    for (TableColumn column : table.definition().columns()) {
      if (added.remove(fold.apply(column.name())) == null && column.notNull() && !found.isEmpty()) {
        relaxed.add(column);
      }
    }
    if (added.size() > MAX_NEW_COLUMNS) {
      throw LIMIT_EXCEEDED.error("One file may add %d columns to %s.", MAX_NEW_COLUMNS, table);
    } else if (added.isEmpty() && relaxed.isEmpty()) {
      return false;
    }
    TableWriter writer = context.writer(table);
    added.forEach((name, type) -> writer.addColumn(new Field(name, type), null));
    if (!relaxed.isEmpty()) {
      List<TableChange> changes =
          Lists.transform(
              relaxed,
              column -> new TableChange.SetNotNull(new Name(column.name(), Position.START), false));
      context.execute(
          new Ddl.AlterTable(false, new ObjectName.Written(table.name(), Position.START), changes));
    }
    return true;
  }
}
