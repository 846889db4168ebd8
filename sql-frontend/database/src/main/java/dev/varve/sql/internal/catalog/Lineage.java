package dev.varve.sql.internal.catalog;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a table comes from.
 *
 * @param origin shared by a table and its clones alone, which therefore agree on the ids of rows
 * @param former the shapes that it had before, oldest first, for a clone of its past
 */
public record Lineage(long origin, List<Shape> former) {
  /** A table's structure up to the commit that altered it. */
  public record Shape(
      long replacedAt,
      List<TableColumn> columns,
      List<TableConstraint> constraints,
      @Nullable Validity validity) {}

  /** With no past. */
  public static Lineage from(long origin) {
    return new Lineage(origin, List.of());
  }

  /** The shape just after a commit. Empty if that is still the present one. */
  Optional<Shape> shapeAsOf(long commit) {
    return former.stream().filter(shape -> shape.replacedAt() > commit).findFirst();
  }

  /**
   * With one more shape, and without those that ended before the oldest commit that can be read.
   */
  Lineage after(Shape shape, long oldestCommit) {
    return new Lineage(
        origin,
        Stream.concat(
                former.stream().filter(old -> old.replacedAt() > oldestCommit), Stream.of(shape))
            .toList());
  }

  /** Whether a column held more digits at any time since a commit than it does now. */
  public boolean wasWider(TableColumn column, long since) {
    return former.stream()
        .filter(shape -> shape.replacedAt() > since)
        .flatMap(shape -> shape.columns().stream())
        .anyMatch(
            old ->
                old.field() == column.field()
                    && old.type().precision() > column.type().precision());
  }
}
