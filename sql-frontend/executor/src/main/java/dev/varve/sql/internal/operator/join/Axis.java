package dev.varve.sql.internal.operator.join;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.order.Parallel;
import dev.varve.sql.internal.order.Ranks;

/**
 * A join's bound in the form {@code rank <= limit}, with a rank for every right row and a limit for
 * every left row.
 */
final class Axis {
  private final JoinCondition.Bound bound;
  private final Column leftValues;
  private final Column rightValues;
  private final int sign;

  Axis(JoinCondition.Bound bound, RowBatch left, RowBatch right, Execution run) {
    Comparison comparison = bound.comparison();
    Column[] values =
        Ranks.jointly(
            comparison.left().type(),
            run.environment()::checkInterrupted,
            comparison.left().evaluate(left, run),
            comparison.right().evaluate(right, run));
    this.bound = bound;
    this.leftValues = values[0];
    this.rightValues = values[1];
    this.sign = bound.looksDown() ? 1 : -1;
  }

  /** The ranks of the given right rows. */
  long[] ranksOf(int[] rows) {
    long[] ranks = new long[rows.length];
    long ofNull = bound.orRightNull() ? Ranks.LOWEST : Ranks.HIGHEST;
    Parallel.forRanges(
        rows.length,
        rows.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            long value = rightValues.narrow(rows[i]);
            ranks[i] = value == NOT_NARROW ? ofNull : value * sign;
          }
        });
    return ranks;
  }

  /** Fills in the limits of the given left rows. */
  void limitsOf(int[] rows, long[] limits) {
    long ofNull = bound.orLeftNull() ? Ranks.HIGHEST : Ranks.LOWEST;
    int strictness = bound.comparison().test().accepts(0) ? 0 : 1;
    for (int i = 0; i < rows.length; i++) {
      long value = leftValues.narrow(rows[i]);
      limits[i] = value == NOT_NARROW ? ofNull : value * sign - strictness;
    }
  }
}
