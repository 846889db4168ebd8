package dev.varve.engine.internal.column;

import com.google.common.primitives.Ints;
import java.util.Arrays;

/**
 * Finds the rows of a history by key and time, in O(log n) however many versions a key has. An open
 * period holds every later instant, whichever cell shows its end.
 */
public interface PeriodIndex {
  /** The columns of the key. */
  int[] key();

  /** The column of a period's start. */
  int from();

  /** The column of a period's end. */
  int to();

  /**
   * The rows that have the key in some row {@code i} of {@code keys}, end after {@code after[i]}
   * and start before {@code before[i]}. Each comes once, in the order of a scan.
   *
   * @param after in ascending order
   */
  RowBatch lookup(RowBatch keys, long[] after, long[] before);

  /** At least the rows of any key that end after one instant and start before another. */
  RowBatch scan(long after, long before);

  /** The index of the same rows with only these columns, among which are the key and the period. */
  default PeriodIndex project(int[] columns) {
    PeriodIndex all = this;
    return new PeriodIndex() {
      @Override
      public int[] key() {
        return Arrays.stream(all.key()).map(column -> Ints.indexOf(columns, column)).toArray();
      }

      @Override
      public int from() {
        return Ints.indexOf(columns, all.from());
      }

      @Override
      public int to() {
        return Ints.indexOf(columns, all.to());
      }

      @Override
      public RowBatch lookup(RowBatch keys, long[] after, long[] before) {
        return all.lookup(keys, after, before).project(columns);
      }

      @Override
      public RowBatch scan(long after, long before) {
        return all.scan(after, before).project(columns);
      }
    };
  }
}
