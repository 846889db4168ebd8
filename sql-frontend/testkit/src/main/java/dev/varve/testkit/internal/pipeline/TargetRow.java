package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.internal.table.CellText;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that a target holds or should hold, with its cells in the types of the source.
 *
 * @param values the judged attributes
 * @param from null in a type 1 table
 * @param to as stored: NULL or the sentinel when the row is open
 * @param current null where there is no such flag, or it holds no truth value
 * @param tombstone whether the row stands for a deletion
 */
public record TargetRow(
    List<@Nullable Object> key,
    List<@Nullable Object> values,
    @Nullable LocalDateTime from,
    @Nullable LocalDateTime to,
    @Nullable Boolean current,
    boolean tombstone) {

  private static final Comparator<@Nullable LocalDateTime> TIME_ORDER =
      Comparator.nullsLast(Comparator.naturalOrder());

  public static final Comparator<TargetRow> ORDER =
      Comparator.comparing(TargetRow::key, CellText.ROW_ORDER)
          .thenComparing(TargetRow::from, TIME_ORDER)
          .thenComparing(TargetRow::to, TIME_ORDER)
          .thenComparing(TargetRow::values, CellText.ROW_ORDER);
}
