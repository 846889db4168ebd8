package dev.varve.sql.internal.api.value;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * What a statement that succeeded gives its client.
 *
 * @param rowsRead how many rows scans and index probes took from each table
 */
public record Result(
    StatementKind kind,
    List<Field> fields,
    RowBatch rows,
    long updateCount,
    String queryId,
    List<String> warnings,
    Map<QualifiedName, Long> rowsRead) {

  /** The same result, with new names for the columns that the map has. */
  public Result renamed(Map<String, String> names) {
    List<Field> renamed = new ArrayList<>(fields);
    renamed.replaceAll(
        field ->
            new Field(
                names.getOrDefault(field.name(), field.name()), field.type(), field.notNull()));
    return new Result(kind, renamed, rows, updateCount, queryId, warnings, rowsRead);
  }
}
