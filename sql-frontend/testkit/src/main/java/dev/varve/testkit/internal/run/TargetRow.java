package dev.varve.testkit.internal.run;

import dev.varve.testkit.internal.table.CellText;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that a target holds or should hold.
 *
 * @param values the judged columns. A copy of a source's field has that field's type
 * @param from null in a type 1 table
 * @param to as stored: NULL or the sentinel when the row is open
 * @param tombstone whether the row stands for a deletion
 * @param marks the columns that keep the books, such as a surrogate key
 */
public record TargetRow(
    List<@Nullable Object> key,
    List<@Nullable Object> values,
    @Nullable LocalDateTime from,
    @Nullable LocalDateTime to,
    boolean tombstone,
    List<@Nullable Object> marks) {
  private static final Comparator<@Nullable LocalDateTime> TIME_ORDER =
      Comparator.nullsLast(Comparator.naturalOrder());

  public static final Comparator<TargetRow> ORDER =
      Comparator.comparing(TargetRow::key, CellText.ROW_ORDER)
          .thenComparing(TargetRow::from, TIME_ORDER)
          .thenComparing(TargetRow::to, TIME_ORDER)
          .thenComparing(TargetRow::values, CellText.ROW_ORDER);
}
