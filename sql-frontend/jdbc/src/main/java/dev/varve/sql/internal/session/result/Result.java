package dev.varve.sql.internal.session.result;

import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.syntax.QualifiedName;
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
    Rows rows,
    long updateCount,
    String queryId,
    List<String> warnings,
    Map<QualifiedName, Long> rowsRead) {}
