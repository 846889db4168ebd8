package dev.varve.sql.internal.operator.window;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.SqlType;

/** The window functions that depend only on a row's place in the order. */
enum Ranking implements WindowFunction {
  ROW_NUMBER,
  RANK,
  DENSE_RANK,
  PERCENT_RANK,
  CUME_DIST;

  @Override
  public Column compute(Partitions partitions) {
    long[] cells = new long[partitions.size()];
    partitions.forEachInParallel(
        (start, end) -> {
          int first = start;
          for (int dense = 1; first < end; dense++) {
            int after = this == ROW_NUMBER ? first + 1 : partitions.endOfPeers(first, end);
            long cell = cell(first - start, after - start, dense, end - start);
            while (first < after) {
              cells[partitions.row(first++)] = cell;
            }
          }
        });
    return Column.wrap(cells);
  }

  /**
   * The value of the {@code dense}th set of peers, with so many rows before it and up to its end.
   */
  private long cell(int before, int through, int dense, int size) {
    return switch (this) {
      case ROW_NUMBER, RANK -> before + 1L;
      case DENSE_RANK -> dense;
      case PERCENT_RANK -> fraction(before, Math.max(1, size - 1));
      case CUME_DIST -> fraction(through, size);
    };
  }

  private static long fraction(int part, int whole) {
    return (Long) requireNonNull(SqlType.FLOAT.cell((double) part / whole));
  }
}
