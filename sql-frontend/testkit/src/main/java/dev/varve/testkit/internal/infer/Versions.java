package dev.varve.testkit.internal.infer;

import static java.util.Objects.requireNonNullElse;

import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What two tidy changes of one key leave in a target.
 *
 * @param first the key's row after the first change
 * @param old the same row after the second
 * @param added the row that the second change added; null if it added none
 */
record Versions(
    Map<String, @Nullable Object> first,
    Map<String, @Nullable Object> old,
    @Nullable Map<String, @Nullable Object> added) {

  /** With no row after the first change, every cell is null. */
  static Versions of(Observed before, Observed after) {
    Map<String, @Nullable Object> first = before.isEmpty() ? Map.of() : before.rows().get(0);
    List<Map<String, @Nullable Object>> rows = new ArrayList<>(after.rows());
    // The old row is the one that has kept its start, or else the most of its cells.
    rows.sort(Comparator.comparing(row -> -likeness(first, row, before.columns())));
    return new Versions(
        first,
        rows.isEmpty() ? first : rows.get(0),
        rows.size() > 1 ? rows.get(rows.size() - 1) : null);
  }

  private static long likeness(
      Map<String, @Nullable Object> first,
      Map<String, @Nullable Object> row,
      List<ResultColumn> columns) {
    long likeness = 0;
    for (ResultColumn column : columns) {
      Object cell = first.get(column.name());
      if (cell != null && cell.equals(row.get(column.name()))) {
        boolean isStart =
            Kind.TIMESTAMP.cellIfAny(cell) instanceof LocalDateTime time && time.getYear() < 2090;
        boolean mayBeFlag = cell instanceof Boolean || cell.toString().matches("[YN01]");
        likeness += isStart ? 100 : mayBeFlag || column.kind().isInstant() ? 0 : 1;
      }
    }
    return likeness;
  }

  @Nullable Object first(ResultColumn column) {
    return first.get(column.name());
  }

  @Nullable Object old(ResultColumn column) {
    return old.get(column.name());
  }

  /** Null if no row was added. */
  @Nullable Object added(ResultColumn column) {
    return added == null ? null : added.get(column.name());
  }

  /** The cell of the key's latest row. */
  @Nullable Object latest(ResultColumn column) {
    return requireNonNullElse(added, old).get(column.name());
  }

  /** Whether the second change altered this cell of the first row. */
  boolean altered(ResultColumn column) {
    return !Objects.equals(first(column), old(column));
  }
}
