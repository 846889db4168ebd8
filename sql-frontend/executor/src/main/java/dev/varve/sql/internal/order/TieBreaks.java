package dev.varve.sql.internal.order;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import java.util.Arrays;
import java.util.List;

/**
 * The order in which rows are considered where SQL leaves it open. Normally it is that of the
 * input. If the environment reverses ties, it is the opposite.
 *
 * <p>Only the operator that breaks a tie sees reversed rows, and it gives its result in the usual
 * order. So two reversals never cancel out, not even through a table that was written in between.
 */
public final class TieBreaks {
  private TieBreaks() {}

  /** The rows in the order that breaks ties. Applied to a result, it restores the usual order. */
  public static RowBatch arrange(RowBatch rows, Execution run) {
    return run.environment().reversesTies() ? rows.pick(backwards(rows.size())) : rows;
  }

  /**
   * The rows that sorting with ties reversed would put from {@code from} up to {@code to}, in the
   * order of the input.
   */
  public static RowBatch reversedRange(
      RowBatch rows, List<SortKey> keys, int from, int to, Execution run) {
    int[] order = RowSorter.sort(backwards(rows.size()), SortKey.ranks(keys, rows, run));
    int[] chosen =
        Arrays.copyOfRange(order, Math.min(from, order.length), Math.min(to, order.length));
    Arrays.sort(chosen);
    return rows.pick(chosen);
  }

  /** The rows, in which those that share a key other than null have taken each other's places. */
  public static RowBatch reversedWithin(RowBatch rows, Column key) {
    Groups groups = new Groups(new Column[] {key}, rows.size());
    int[] order = RowNumbers.range(0, rows.size());
    for (int group = 0; group < groups.count(); group++) {
      int[] places = groups.rowsOf(group);
      for (int i = 0; i < places.length && !key.isNull(places[0]); i++) {
        order[places[i]] = places[places.length - 1 - i];
      }
    }
    return rows.pick(order);
  }

  /** Row numbers from the last to the first. */
  public static int[] backwards(int size) {
    int[] rows = RowNumbers.range(0, size);
    Ints.reverse(rows);
    return rows;
  }
}
