package dev.varve.sql.internal.operator.window;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Truth;

/** CONDITIONAL_TRUE_EVENT and CONDITIONAL_CHANGE_EVENT: how many events there have been so far. */
record Events(Kind kind, Expression value) implements WindowFunction {
  enum Kind {
    /** The value is true. */
    TRUE,
    /** The value differs from the one before, and neither is null. */
    CHANGE
  }

  @Override
  public Column compute(Partitions partitions) {
    Column values = partitions.evaluate(value);
    long[] counts = new long[partitions.size()];
    partitions.forEachInParallel(
        (start, end) -> {
          long count = 0;
          for (int position = start; position < end; position++) {
            int row = partitions.row(position);
            boolean event =
                kind == Kind.TRUE
                    ? values.narrow(row) == Truth.TRUE
                    : position > start && differ(values, partitions.row(position - 1), row);
            count += event ? 1 : 0;
            counts[row] = count;
          }
        });
    return Column.wrap(counts);
  }

  private static boolean differ(Column values, int previous, int row) {
    return !values.isNull(previous)
        && !values.isNull(row)
        && !values.sameCell(previous, values, row);
  }
}
