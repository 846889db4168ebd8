package dev.varve.sql.internal.api.value;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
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
    Map<QualifiedName, Long> rowsRead) {}
