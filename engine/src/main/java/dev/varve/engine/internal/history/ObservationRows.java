package dev.varve.engine.internal.history;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import java.util.BitSet;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One statement's observations, in any order.
 *
 * @param rows a column for each of the table's fields; those of the period are not read
 * @param instants when each row holds from, as narrow cells
 * @param deletions the rows that say that their key was deleted
 * @param truncations the rows that say that every key was deleted; their cells are not read
 * @param tieBreaks what decides between rows of one key and instant, if anything
 */
public record ObservationRows(
    RowBatch rows,
    Column instants,
    BitSet deletions,
    BitSet truncations,
    @Nullable TieBreaks tieBreaks) {
  /** Observations of single keys only. */
  public ObservationRows(
      RowBatch rows, Column instants, BitSet deletions, @Nullable TieBreaks tieBreaks) {
    this(rows, instants, deletions, new BitSet(), tieBreaks);
  }

  /**
   * A cell for each row. The highest wins, and null ranks lowest, as does having no tie-break.
   *
   * @param order compares non-null cells, including those that earlier statements gave
   */
  public record TieBreaks(Column cells, Comparator<Object> order) {}
}
