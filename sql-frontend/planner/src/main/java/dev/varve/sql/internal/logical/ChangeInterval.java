package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import org.jspecify.annotations.Nullable;

/**
 * The commits whose changes are read.
 *
 * @param subject the table or view that CHANGES follows, a stream on a view, or a dynamic table
 * @param start null where the subject implies it: for a stream, and in a dynamic table's refresh
 * @param end null for the present
 */
public record ChangeInterval(
    QualifiedName subject,
    ChangeInformation information,
    @Nullable PointInTime start,
    @Nullable PointInTime end) {
  public static ChangeInterval implied(QualifiedName subject, ChangeInformation information) {
    return new ChangeInterval(subject, information, null, null);
  }
}
