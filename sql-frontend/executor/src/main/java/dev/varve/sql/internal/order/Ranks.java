package dev.varve.sql.internal.order;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers that order as a column's values do. The rank of a value lies well inside the range of a
 * {@code long}, so it can be negated or stepped, and null can be put beyond it at either end.
 */
public final class Ranks {
  /** Below the rank of every value. */
  public static final long LOWEST = Long.MIN_VALUE;

  /** Above the rank of every value. */
  public static final long HIGHEST = Long.MAX_VALUE;

  /** Above the rank of every value, and still safe to negate or step. */
  public static final long BEYOND = Long.MAX_VALUE - 3;

  private static final long LIMIT = BEYOND - 1;

  private static final int ROWS_PER_CHECK = 1 << 10;

  private Ranks() {}

  /**
   * Columns of narrow ranks that can be compared with each other, in which nulls stay null. Narrow
   * cells are their own ranks, so this usually returns what it was given.
   *
   * @param checkInterrupted called now and then while wide cells are sorted, which is slow
   */
  public static Column[] jointly(SqlType type, Runnable checkInterrupted, Column... columns) {
    if (Iterables.all(Arrays.asList(columns), Ranks::areOwnRanks)) {
      return columns;
    }
    KeyTable distinct = new KeyTable(1);
    int[][] numbers = new int[columns.length][];
    Arrays.setAll(numbers, i -> distinct.addAll(new Column[] {columns[i]}, columns[i].size()));
    Column ranks = denseRanks(type, distinct.keys().column(0), checkInterrupted);
    return Arrays.stream(numbers).map(ranks::pick).toArray(Column[]::new);
  }

  /** Whether what {@link Column#narrow} gave can serve as a rank. */
  public static boolean isOwnRank(long cell) {
    return cell >= -LIMIT && cell <= LIMIT;
  }

  /**
   * Applies a direction to a column of ranks: each times {@code sign}, and null as given. The
   * result may be the column's own array, so it must not be changed.
   */
  public static long[] directed(Column ranks, int sign, long rankOfNull) {
    long[] own = ranks.narrowArray();
    if (sign > 0 && own != null && own.length == ranks.size() && !Longs.contains(own, NOT_NARROW)) {
      return own;
    }
    long[] directed = new long[ranks.size()];
    for (int row = 0; row < directed.length; row++) {
      long rank = ranks.narrow(row);
      directed[row] = rank == NOT_NARROW ? rankOfNull : rank * sign;
    }
    return directed;
  }

  /** In sorted ranks, the first place of a range with a rank above {@code limit}, or its end. */
  public static int firstAbove(long[] sorted, int from, int to, long limit) {
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] <= limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /**
   * Many such searches at once, each from {@code places[i]}, which moves on to its answer, up to
   * {@code ends[i]}. They take ever smaller steps together and without branching, so that their
   * cache misses overlap.
   */
  public static void firstAboveAll(long[] sorted, int[] places, int[] ends, long[] limits) {
    int widest = 0;
    for (int i = 0; i < ends.length; i++) {
      widest = Math.max(widest, ends[i] - places[i]);
    }
    for (int step = Integer.highestOneBit(widest); step > 0; step >>>= 1) {
      advance(sorted, places, step, ends, limits);
    }
  }

  /** Moves each place on by a step, or to its end, unless that passes a rank above its limit. */
  private static void advance(long[] sorted, int[] places, int step, int[] ends, long[] limits) {
    for (int i = 0; i < places.length; i++) {
      int place = places[i];
      int stride = Math.min(step, ends[i] - place);
      long rank = sorted[Math.max(0, place + stride - 1)];
      long limit = limits[i];
      // All ones if the limit is below the rank, whatever their signs.
      long difference = limit - rank;
      int above = (int) ((difference ^ ((limit ^ rank) & (difference ^ limit))) >> 63);
      places[i] = place + (stride & ~above);
    }
  }

  /** Whether every cell that is not null can serve as a rank. */
  public static boolean areOwnRanks(Column column) {
    for (int row = 0; row < column.size(); row++) {
      if (!isOwnRank(column.narrow(row)) && !column.isNull(row)) {
        return false;
      }
    }
    return true;
  }

  private static Column denseRanks(SqlType type, Column distinct, Runnable checkInterrupted) {
    record Cell(int row, Object value) {}
    List<Cell> cells = new ArrayList<>(distinct.size());
    for (int row = 0; row < distinct.size(); row++) {
      Object value = distinct.get(row);
      if (value != null) {
        cells.add(new Cell(row, value));
      }
    }
    cells.sort(
        (a, b) -> {
          if (a.row() % ROWS_PER_CHECK == 0) {
            checkInterrupted.run();
          }
          return type.compare(a.value(), b.value());
        });
    ColumnBuilder ranks = ColumnBuilder.ofNulls(distinct.size());
    for (int rank = 0; rank < cells.size(); rank++) {
      ranks.setNarrow(cells.get(rank).row(), rank);
    }
    return ranks.build();
  }
}
