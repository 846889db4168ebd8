package dev.varve.sql.internal.operator.join;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Parallel;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.order.Ranks;
import dev.varve.sql.internal.order.RowSorter;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join's bound in the form {@code rank <= limit}, with a rank for every right row and a limit for
 * every left row.
 */
final class Axis {
  private final SqlType type;
  private final Column rightCells;
  private final Column rightRanks;
  private final int sign;
  private final int strictness;
  private final long rankOfNull;
  private final long limitOfNull;

  /** The right rows that are not null, in ascending order, once a left value has needed them. */
  private volatile int @Nullable [] ascending;

  Axis(JoinCondition.Bound bound, RowBatch right, Execution run) {
    type = bound.comparison().left().type();
    rightCells = bound.comparison().right().evaluate(right, run);
    rightRanks = Ranks.jointly(type, run.environment()::checkInterrupted, rightCells)[0];
    sign = bound.looksDown() ? 1 : -1;
    strictness = bound.comparison().test().accepts(0) ? 0 : 1;
    rankOfNull = bound.orRightNull() ? Ranks.LOWEST : Ranks.HIGHEST;
    limitOfNull = bound.orLeftNull() ? Ranks.HIGHEST : Ranks.LOWEST;
  }

  /** The ranks of the given right rows. */
  long[] ranksOf(int[] rows) {
    long[] ranks = new long[rows.length];
    Parallel.forRanges(
        rows.length,
        rows.length,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            long value = rightRanks.narrow(rows[i]);
            ranks[i] = value == NOT_NARROW ? rankOfNull : value * sign;
          }
        });
    return ranks;
  }

  /** The values of a batch of left rows, as numbers that compare with the ranks of right rows. */
  Column leftRanks(Column cells, Execution run) {
    boolean comparable = rightRanks == rightCells;
    if (comparable && Ranks.areOwnRanks(cells)) {
      return cells;
    }
    long[] ranks = new long[cells.size()];
    for (int row = 0; row < ranks.length; row++) {
      long narrow = cells.narrow(row);
      boolean asItIs = cells.isNull(row) || (comparable && Ranks.isOwnRank(narrow));
      ranks[row] = asItIs ? narrow : rankOf(requireNonNull(cells.get(row)), run);
    }
    return Column.wrap(ranks);
  }

  /** Fills in the limits of the given left rows. */
  void limitsOf(Column leftRanks, int[] rows, long[] limits) {
    for (int i = 0; i < limits.length; i++) {
      long rank = leftRanks.narrow(rows[i]);
      limits[i] = rank == NOT_NARROW ? limitOfNull : rank * sign - strictness;
    }
  }

  /** A rank whose limit admits the same right rows as the value does. */
  private long rankOf(Object value, Execution run) {
    run.environment().checkInterrupted();
    int[] rows = ascending();
    int found =
        Collections.binarySearch(
            Lists.transform(Ints.asList(rows), row -> requireNonNull(rightCells.get(row))),
            value,
            type::compare);
    if (found >= 0) {
      return rightRanks.narrow(rows[found]);
    }
    int nearest = sign > 0 ? -found - 2 : -found - 1;
    return nearest < 0 || nearest == rows.length
        ? -sign * Ranks.BEYOND
        : rightRanks.narrow(rows[nearest]) + (long) sign * strictness;
  }

  private int[] ascending() {
    int[] rows = ascending;
    if (rows == null) {
      List<long[]> ranks = List.of(Direction.ASC_NULLS_LAST.apply(rightRanks));
      int present = rightCells.size() - rightCells.nullRows().length;
      rows = Arrays.copyOf(RowSorter.sort(rightCells.size(), ranks), present);
      ascending = rows;
    }
    return rows;
  }
}
