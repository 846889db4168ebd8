package dev.varve.sql.internal.operator.join;

import static java.util.Objects.requireNonNull;

import com.google.common.math.IntMath;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.order.Groups;
import dev.varve.sql.internal.order.Parallel;
import dev.varve.sql.internal.order.Ranks;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for rows on the left, the rows on the right that satisfy a join's equalities and bounds.
 *
 * <p>Right rows are grouped by key. Each bound is an {@link Axis}. A group is sorted by the first
 * bound, so a binary search finds the rows that satisfy it. They are walked backwards, and one that
 * fails the second bound points to the nearest earlier row that could do better. In a history,
 * sorted by start, no earlier row ends later, so a point in time is found in logarithmic time
 * however many versions its key has.
 *
 * <p>Once built it only reads arrays, so threads may match different rows at once.
 */
final class Matcher {
  private static final int NONE = -1;

  /** Left rows go through each step so many at a time. */
  private static final int BLOCK = 256;

  private static final int BUCKET_BITS = 14;

  /** With fewer groups or left rows than this, the searches gain nothing from a better order. */
  private static final int MIN_TO_REGROUP = 1 << BUCKET_BITS;

  private final JoinCondition condition;
  private final Execution run;
  private final Groups groups;
  private final int[] rows;

  /** The groups whose key has a null that equals nothing. */
  private final BitSet unmatchable;

  private final @Nullable Axis sorted;
  private final @Nullable Axis walked;
  private final long[] sortedRanks;
  private final long[] walkedRanks;
  private final int[] earlierAndLower;

  /** The lowest rank for the second bound from the start of a group up to each place in it. */
  private final long[] lowestSoFar;

  Matcher(JoinCondition condition, RowBatch right, Execution run) {
    this.condition = condition;
    this.run = run;
    groups = new Groups(Expression.evaluateAll(condition.rightKeys(), right, run), right.size());
    rows = groups.rows();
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

  /** Prepares to find the partners of a batch of left rows. */
  Search search(RowBatch left) {
    return new Search(left);
  }

  /** The keys and limits of a batch of left rows. */
  final class Search {
    private final Column[] leftKey;
    private final long[] sortedLimits;
    private final long[] walkedLimits;

    private Search(RowBatch left) {
      leftKey = Expression.evaluateAll(condition.leftKeys(), left, run);
      sortedLimits = sorted == null ? new long[0] : sorted.limitsOf(left);
      walkedLimits = walked == null ? new long[0] : walked.limitsOf(left);
    }

    /** The matches of one left row, in the order of the right input. */
    int[] partnersOf(int row) {
      int[] partners = requireNonNull(match(row, row + 1, false, 0)).rightRows();
      Arrays.sort(partners);
      return partners;
    }

    /**
     * Every match of the left rows in a range; with {@code nearestOnly}, the last in sorted order.
     * Several rows that have more than {@code most} between them give null.
     */
    @Nullable Pairs match(int from, int to, boolean nearestOnly, int most) {
      int[] found = groups.findAll(leftKey, from, to);
      boolean regrouped =
          sorted != null && Math.min(found.length, groups.count()) >= MIN_TO_REGROUP;
      int[] order = regrouped ? nearlyByGroup(found) : RowNumbers.range(0, found.length);
      Pairs pairs = new Pairs(to - from);
      Block block = new Block(Math.min(BLOCK, order.length));
      for (int done = 0; done < order.length; done += BLOCK) {
        if (order.length - done < block.lefts.length) {
          block = new Block(order.length - done);
        }
        block.locate(order, done, found, from);
        if (sorted != null) {
          block.search(sortedLimits);
        }
        if (walked == null) {
          block.takeAll(nearestOnly, pairs, most);
        } else {
          block.walkAll(walkedLimits, pairs, most);
        }
        if (pairs.size() > most && to - from > 1) {
          return null;
        }
      }
      pairs.resolveRightIn(rows);
      return pairs;
    }
  }

  /**
   * The places of the group numbers, with neighbouring groups together. Searching in that order
   * sweeps over the ranks once, where the rows' own order would miss the cache at every step.
   */
  private int[] nearlyByGroup(int[] found) {
    int shift = Math.max(0, IntMath.log2(groups.count(), RoundingMode.UP) - BUCKET_BITS);
    int[] next = new int[(1 << BUCKET_BITS) + 2];
    for (int group : found) {
      next[(group >> shift) + 2]++;
    }
    for (int bucket = 1; bucket < next.length; bucket++) {
      next[bucket] += next[bucket - 1];
    }
    int[] order = new int[found.length];
    for (int place = 0; place < found.length; place++) {
      order[next[(found[place] >> shift) + 1]++] = place;
    }
    return order;
  }

  /** Some left rows, each with the range of places in which its partners may still lie. */
  private final class Block {
    final int[] lefts;
    final int[] starts;
    final int[] ends;
    final long[] limits;

    Block(int size) {
      lefts = new int[size];
      starts = new int[size];
      ends = new int[size];
      limits = new long[size];
    }

    /** Starts from each row's group. The range stays empty for a row without one. */
    void locate(int[] order, int done, int[] found, int firstRow) {
      for (int i = 0; i < lefts.length; i++) {
        int group = found[order[done + i]];
        lefts[i] = firstRow + order[done + i];
        boolean matches = group != KeyTable.ABSENT && !unmatchable.get(group);
        starts[i] = matches ? groups.start(group) : 0;
        ends[i] = matches ? groups.end(group) : 0;
      }
    }

    private void loadLimits(long[] ofEachRow) {
      for (int i = 0; i < lefts.length; i++) {
        limits[i] = ofEachRow[lefts[i]];
      }
    }

    void search(long[] sortedLimits) {
      loadLimits(sortedLimits);
      Ranks.firstAboveAll(sortedRanks, starts, ends, limits);
    }

    void takeAll(boolean nearestOnly, Pairs pairs, int most) {
      for (int i = 0; i < lefts.length && pairs.size() <= most; i++) {
        int first = nearestOnly ? Math.max(starts[i], ends[i] - 1) : starts[i];
        for (int at = first; at < ends[i]; at++) {
          pairs.add(lefts[i], at);
        }
      }
    }

    void walkAll(long[] walkedLimits, Pairs pairs, int most) {
      loadLimits(walkedLimits);
      for (int i = 0; i < ends.length && pairs.size() <= most; i++) {
        int at = ends[i] - 1;
        while (at >= starts[i] && lowestSoFar[at] <= limits[i]) {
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
