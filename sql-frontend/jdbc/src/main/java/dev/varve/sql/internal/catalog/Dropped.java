package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.List;

/**
 * What one DROP or OR REPLACE took away, kept for UNDROP.
 *
 * @param name the full name of what the statement named
 * @param expires when its retention ends
 * @param containers the databases and schemas that went, outermost first
 */
public record Dropped(
    ObjectKind kind,
    QualifiedName name,
    Instant time,
    Instant expires,
    List<Container> containers,
    List<SchemaObject<?>> objects) {}
