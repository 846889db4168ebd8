package dev.varve.sql.internal.operator.window;

import static dev.varve.engine.internal.column.Column.NO_ROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowNumbers;
import org.jspecify.annotations.Nullable;

/** The positions whose value a function may take: all, or under IGNORE NULLS those not null. */
final class Candidates {
  private final int @Nullable [] positions;
  private final int @Nullable [] before;

  Candidates(Partitions partitions, Column values, boolean ignoreNulls) {
    if (!ignoreNulls) {
      positions = null;
      before = null;
      return;
    }
    RowNumbers present = new RowNumbers();
    before = new int[partitions.size() + 1];
    for (int position = 0; position < partitions.size(); position++) {
      if (!values.isNull(partitions.row(position))) {
        present.add(position);
      }
      before[position + 1] = present.size();
    }
    positions = present.toArray();
  }

  /**
   * The {@code n}th candidate in a range of positions, counted from its end if {@code n} is
   * negative, or {@link Column#NO_ROW} if there are too few.
   */
  int nth(int from, int to, int n) {
    int first = before == null ? from : before[from];
    int after = before == null ? to : before[to];
    if (after - first < Math.abs(n)) {
      return NO_ROW;
    }
    int index = n > 0 ? first + n - 1 : after + n;
    return positions == null ? index : positions[index];
  }
}
