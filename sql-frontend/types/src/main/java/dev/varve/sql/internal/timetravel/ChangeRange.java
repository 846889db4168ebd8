package dev.varve.sql.internal.timetravel;

import dev.varve.sql.internal.name.QualifiedName;
import org.jspecify.annotations.Nullable;

/**
 * Which changes a query asks for.
 *
 * @param subject the table or view that CHANGES follows, or a stream on a view
 * @param start null where the range is implied: for a stream, and in a dynamic table's refresh
 * @param end null for the present
 */
public record ChangeRange(
    QualifiedName subject,
    ChangeInformation information,
    @Nullable Moment start,
    @Nullable Moment end) {}
