package dev.varve.engine.internal.column;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows that never change, and that can be read whole or by key. */
public interface RowSource {
  /** How many rows there are, in constant time. A view of some rows may count the others too. */
  int size();

  /** Every row. */
  RowBatch scan();

  /**
   * At least the rows whose cells in {@code columns} equal a row of {@code keys}, each once. Null
   * equals null, and the keys are distinct. A source with an index returns little else, at a cost
   * that follows the result; one without may return every row.
   */
  default RowBatch lookup(int[] columns, RowBatch keys) {
    return scan();
  }

  /** A search by key and period, if the rows are those of a history. */
  default @Nullable PeriodIndex periodIndex() {
    return null;
  }

  /**
   * What {@code maker} works out from a scan. A table may give again what it last made for these
   * rows with an equal recipe.
   */
  default <T> T derive(Object recipe, Class<T> type, Supplier<T> maker) {
    return maker.get();
  }

  /** A source without an index. */
  static RowSource of(RowBatch rows) {
    return new RowSource() {
      @Override
      public int size() {
        return rows.size();
      }

      @Override
      public RowBatch scan() {
        return rows;
      }
    };
  }
}
