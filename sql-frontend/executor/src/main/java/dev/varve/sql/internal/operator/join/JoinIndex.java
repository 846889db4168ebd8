package dev.varve.sql.internal.operator.join;

import com.google.common.math.IntMath;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.Parallel;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.WholeTable;
import dev.varve.sql.internal.order.Groups;
import dev.varve.sql.internal.order.Ranks;
import java.math.RoundingMode;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The right rows of a join, arranged to be searched by its equalities and bounds.
 *
 * <p>Rows are grouped by key. Each bound is an {@link Axis}. A group is sorted by the first bound,
 * so a binary search finds the rows that satisfy it. They are walked backwards, and one that fails
 * the second bound points to the nearest earlier row that could do better. In a history, sorted by
 * start, no earlier row ends later, so a point in time is found in logarithmic time however many
 * versions its key has.
 *
 * <p>Once built it only reads arrays, so threads and statements may share it.
 */
final class JoinIndex {
  private static final int NONE = -1;

  /** The index of a smaller table is made again each time. */
  private static final int MIN_ROWS_TO_KEEP = 1 << 12;

  private static final int BUCKET_BITS = 14;

  /** With fewer groups or left rows than this, the searches gain nothing from a better order. */
  private static final int MIN_TO_REGROUP = 1 << BUCKET_BITS;

  final @Nullable Axis sorted;
  final @Nullable Axis walked;

  private final Groups groups;

  /** The groups whose key has a null that equals nothing. */
  private final BitSet unmatchable;

  private final long[] sortedRanks;
  private final long[] walkedRanks;
  private final int[] earlierAndLower;

  /** The lowest rank for the second bound from the start of a group up to each place in it. */
  private final long[] lowestSoFar;

  /** A table keeps its last index of plain columns until it is written. */
  static JoinIndex of(JoinCondition condition, RowBatch right, Execution run) {
    if (right.size() >= MIN_ROWS_TO_KEEP && right instanceof WholeTable table) {
      List<?> recipe = condition.onRightColumns();
      if (recipe != null) {
        return table
            .source()
            .derive(recipe, JoinIndex.class, () -> new JoinIndex(condition, right, run));
      }
    }
    return new JoinIndex(condition, right, run);
  }

  private JoinIndex(JoinCondition condition, RowBatch right, Execution run) {
    groups = new Groups(Expression.evaluateAll(condition.rightKeys(), right, run), right.size());
    int[] rows = groups.rows();
    unmatchable = condition.matchingNothing(groups.keys());
    List<JoinCondition.Bound> bounds = condition.bounds();
    sorted = bounds.isEmpty() ? null : new Axis(bounds.get(0), right, run);
    walked = bounds.size() < 2 ? null : new Axis(bounds.get(1), right, run);
    sortedRanks = sorted == null ? new long[0] : sorted.ranksOf(rows);
    if (sorted != null) {
      groups.sortEachAlong(sortedRanks);
    }
    walkedRanks = walked == null ? new long[0] : walked.ranksOf(rows);
    boolean linked = walked != null && !descendsInEachGroup(walkedRanks);
    earlierAndLower = new int[linked ? rows.length : 0];
    lowestSoFar = linked ? new long[rows.length] : walkedRanks;
    if (linked) {
      Parallel.forRanges(groups.count(), rows.length, (from, to) -> link(walkedRanks, from, to));
    }
  }

  /** True of a sound history, in which a walk therefore never skips a row. */
  private boolean descendsInEachGroup(long[] ranks) {
    for (int group = 0; group < groups.count(); group++) {
      for (int at = groups.start(group) + 1; at < groups.end(group); at++) {
        if (ranks[at] > ranks[at - 1]) {
          return false;
        }
      }
    }
    return true;
  }

  private void link(long[] ranks, int fromGroup, int toGroup) {
    for (int group = fromGroup; group < toGroup; group++) {
      int start = groups.start(group);
      for (int at = start; at < groups.end(group); at++) {
        int earlier = at == start ? NONE : at - 1;
        while (earlier != NONE && ranks[earlier] >= ranks[at]) {
          earlier = earlierAndLower[earlier];
        }
        earlierAndLower[at] = earlier;
        lowestSoFar[at] = at == start ? ranks[at] : Math.min(ranks[at], lowestSoFar[at - 1]);
      }
    }
  }

  /**
   * For each left row of a range, its group in the high half of a number and the row in the low
   * half. With {@code anyOrder}, neighbouring groups may come together. Searching in that order
   * sweeps over the ranks once, where the rows' own order would miss the cache at every step.
   */
  long[] probes(Column[] leftKey, int from, int to, boolean anyOrder) {
    int[] found = new int[to - from];
    Parallel.forRanges(
        found.length,
        found.length,
        (start, end) ->
            System.arraycopy(
                groups.findAll(leftKey, from + start, from + end), 0, found, start, end - start));
    long[] probes = new long[found.length];
    if (!anyOrder || sorted == null || Math.min(found.length, groups.count()) < MIN_TO_REGROUP) {
      for (int place = 0; place < found.length; place++) {
        probes[place] = (long) found[place] << Integer.SIZE | (from + place);
      }
      return probes;
    }
    int shift = Math.max(0, IntMath.log2(groups.count(), RoundingMode.UP) - BUCKET_BITS);
    int[] next = new int[(1 << BUCKET_BITS) + 2];
    for (int group : found) {
      next[(group >> shift) + 2]++;
    }
    for (int bucket = 1; bucket < next.length; bucket++) {
      next[bucket] += next[bucket - 1];
    }
    for (int place = 0; place < found.length; place++) {
      int group = found[place];
      probes[next[(group >> shift) + 1]++] = (long) group << Integer.SIZE | (from + place);
    }
    return probes;
  }

  /** The right row in each place. The array is not a copy. */
  int[] rows() {
    return groups.rows();
  }

  /**
   * Some left rows, each with the range of places in which its partners may still lie. They take
   * each step together, so that their cache misses overlap.
   */
  final class Block {
    final int[] lefts;
    final int[] starts;
    final int[] ends;

    /** For the caller to fill, before each step that takes a bound. */
    final long[] limits;

    private final int[] places;
    private final long[] lowest;

    Block(int size) {
      lefts = new int[size];
      starts = new int[size];
      ends = new int[size];
      limits = new long[size];
      places = new int[size];
      lowest = new long[size];
    }

    /** Starts from each row's group. The range stays empty for a row without one. */
    void locate(long[] probes, int done) {
      for (int i = 0; i < lefts.length; i++) {
        int group = (int) (probes[done + i] >> Integer.SIZE);
        lefts[i] = (int) probes[done + i];
        boolean matches = group != KeyTable.ABSENT && !unmatchable.get(group);
        starts[i] = matches ? groups.start(group) : 0;
        ends[i] = matches ? groups.end(group) : 0;
      }
    }

    /** Cuts each range at the first bound. */
    void search() {
      System.arraycopy(starts, 0, places, 0, places.length);
      Ranks.firstAboveAll(sortedRanks, places, ends, limits);
      System.arraycopy(places, 0, ends, 0, places.length);
    }

    /** Pairs each row with the last so many places of its range. */
    void takeAll(int nearest, Pairs pairs, int most) {
      for (int i = 0; i < ends.length && pairs.size() <= most; i++) {
        for (int at = Math.max(starts[i], ends[i] - nearest); at < ends[i]; at++) {
          pairs.add(lefts[i], at);
        }
      }
    }

    /** The same, for the places that satisfy the second bound. */
    void walkAll(int nearest, Pairs pairs, int most) {
      // This loop only loads, so its cache misses overlap, which those of the walk do not.
      for (int i = 0; i < ends.length; i++) {
        lowest[i] = lowestSoFar[Math.max(0, ends[i] - 1)];
      }
      for (int i = 0; i < ends.length && pairs.size() <= most; i++) {
        int at = lowest[i] <= limits[i] ? ends[i] - 1 : NONE;
        int before = pairs.size();
        while (at >= starts[i] && lowestSoFar[at] <= limits[i] && pairs.size() - before < nearest) {
          if (walkedRanks[at] <= limits[i]) {
            pairs.add(lefts[i], at--);
          } else {
            at = earlierAndLower[at];
          }
        }
      }
    }
  }
}
