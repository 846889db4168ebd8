package dev.varve.sql.internal.operator.join;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.order.Groups;
import dev.varve.sql.internal.order.Parallel;
import dev.varve.sql.internal.order.Ranks;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds, for rows on the left, the rows on the right that satisfy a join's equalities and bounds.
 *
 * <p>Right rows are grouped by key. Each bound is put in the form {@code rank <= limit}, with a
 * rank for every right row and a limit for every left row. A group is sorted by the first bound, so
 * a binary search finds the rows that satisfy it. They are walked backwards, and one that fails the
 * second bound points to the nearest earlier row that could do better. In a history, sorted by
 * start, no earlier row ends later, so a point in time is found in logarithmic time however many
 * versions its key has.
 *
 * <p>Once built it only reads arrays, so threads may match different rows at once.
 */
final class Matcher {
  private static final int NONE = -1;

  /** Left rows go through each step so many at a time. */
  private static final int BLOCK = 256;

  private final JoinCondition condition;
  private final Column[] leftKey;
  private final Groups groups;
  private final int[] rows;
  private final @Nullable Axis sorted;
  private final @Nullable Axis walked;
  private final int[] earlierAndLower;

  /** The lowest rank for the second bound from the start of a group up to each place in it. */
  private final long[] lowestSoFar;

  /** One bound as ranks of the right rows and limits of the left ones. */
  private static final class Axis {
    private long[] ranks;
    private final long[] limits;

    Axis(JoinCondition.Bound bound, Rows left, Rows right, Execution run) {
      Comparison comparison = bound.comparison();
      Column[] values =
          Ranks.jointly(
              comparison.left().type(),
              run.environment()::checkInterrupted,
              comparison.left().evaluate(left, run),
              comparison.right().evaluate(right, run));
      int sign = bound.looksDown() ? 1 : -1;
      limits = Ranks.directed(values[0], sign, bound.orLeftNull() ? Ranks.HIGHEST : Ranks.LOWEST);
      ranks = Ranks.directed(values[1], sign, bound.orRightNull() ? Ranks.LOWEST : Ranks.HIGHEST);
      if (!comparison.test().accepts(0)) {
        for (int row = 0; row < limits.length; row++) {
          if (limits[row] != Ranks.LOWEST && limits[row] != Ranks.HIGHEST) {
            limits[row]--;
          }
        }
      }
    }

    /** Puts the ranks in the order of the grouped rows. */
    void arrange(int[] rows) {
      ranks = Ranks.pick(ranks, rows);
    }
  }

  Matcher(JoinCondition condition, Rows left, Rows right, Execution run) {
    this.condition = condition;
    leftKey = Expression.evaluateAll(condition.leftKeys(), left, run);
    groups = new Groups(Expression.evaluateAll(condition.rightKeys(), right, run), right.size());
    rows = groups.rows();
    List<JoinCondition.Bound> bounds = condition.bounds();
    sorted = bounds.isEmpty() ? null : new Axis(bounds.get(0), left, right, run);
    walked = bounds.size() < 2 ? null : new Axis(bounds.get(1), left, right, run);
    if (sorted != null) {
      groups.sortEach(List.of(sorted.ranks));
      sorted.arrange(rows);
    }
    earlierAndLower = new int[walked == null ? 0 : rows.length];
    lowestSoFar = new long[earlierAndLower.length];
    if (walked != null) {
      walked.arrange(rows);
      long[] ranks = walked.ranks;
      Parallel.forRanges(groups.count(), rows.length, (from, to) -> link(ranks, from, to));
    }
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
   * Every match of the left rows in a range; with {@code nearestOnly}, the last in sorted order.
   * Several rows that have more than {@code most} between them give null.
   */
  @Nullable Pairs match(int from, int to, boolean nearestOnly, int most) {
    Pairs pairs = new Pairs(to - from);
    for (int first = from; first < to; first += BLOCK) {
      int[] found = groups.findAll(leftKey, first, Math.min(to, first + BLOCK));
      int[] starts = new int[found.length];
      int[] ends = new int[found.length];
      locate(found, first, starts, ends);
      if (sorted != null) {
        Ranks.firstAboveAll(sorted.ranks, starts, ends, sorted.limits, first);
      }
      if (walked == null) {
        takeAll(first, starts, ends, nearestOnly, pairs, most);
      } else {
        walkAll(walked, first, starts, ends, pairs, most);
      }
      if (pairs.size() > most && to - from > 1) {
        return null;
      }
    }
    return pairs.withRightRowsAt(rows);
  }

  /** The matches of one left row, in the order of the right input. */
  int[] partnersOf(int row) {
    int[] partners = requireNonNull(match(row, row + 1, false, 0)).rightRows();
    Arrays.sort(partners);
    return partners;
  }

  /** Where the group of each row of a block lies. The range stays empty for a row without one. */
  private void locate(int[] found, int first, int[] starts, int[] ends) {
    for (int i = 0; i < found.length; i++) {
      if (found[i] != KeyTable.ABSENT && !condition.matchesNothing(leftKey, first + i)) {
        starts[i] = groups.start(found[i]);
        ends[i] = groups.end(found[i]);
      }
    }
  }

  private void takeAll(
      int first, int[] starts, int[] ends, boolean nearestOnly, Pairs pairs, int most) {
    for (int i = 0; i < starts.length && pairs.size() <= most; i++) {
      for (int at = nearestOnly ? Math.max(starts[i], ends[i] - 1) : starts[i];
          at < ends[i];
          at++) {
        pairs.add(first + i, at);
      }
    }
  }

  private void walkAll(Axis axis, int first, int[] starts, int[] ends, Pairs pairs, int most) {
    // The first step of every walk is fetched in a loop of its own, whose cache misses overlap.
    long[] nearest = new long[ends.length];
    for (int i = 0; i < ends.length; i++) {
      nearest[i] = lowestSoFar[Math.max(0, ends[i] - 1)];
    }
    for (int i = 0; i < ends.length && pairs.size() <= most; i++) {
      long limit = axis.limits[first + i];
      int at = nearest[i] <= limit ? ends[i] - 1 : NONE;
      while (at >= starts[i] && lowestSoFar[at] <= limit) {
        // If no earlier row is low enough it is this one, and its own rank need not be fetched.
        if (at == starts[i] || lowestSoFar[at - 1] > limit || axis.ranks[at] <= limit) {
          pairs.add(first + i, at--);
        } else {
          at = earlierAndLower[at];
        }
      }
    }
  }
}
