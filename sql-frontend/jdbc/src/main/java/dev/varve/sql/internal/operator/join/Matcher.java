package dev.varve.sql.internal.operator.join;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.order.Groups;
import dev.varve.sql.internal.order.Parallel;
import dev.varve.sql.internal.order.Ranks;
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

  private final JoinCondition condition;
  private final Column[] leftKey;
  private final Groups groups;
  private final int[] rows;
  private final @Nullable Axis sorted;
  private final @Nullable Axis walked;
  private final int[] earlierAndLower;

  /** One bound as ranks of the right rows and limits of the left ones. */
  private static final class Axis {
    private long[] ranks;
    private final long[] limits;

    Axis(JoinCondition.Bound bound, Rows left, Rows right, Execution run) {
      Comparison comparison = bound.comparison();
      Column[] values =
          Ranks.jointly(
              comparison.left().type(),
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
      }
    }
  }

  /** The most right rows that one left row can match. */
  int largestGroup() {
    int largest = 0;
    for (int group = 0; group < groups.count(); group++) {
      largest = Math.max(largest, groups.end(group) - groups.start(group));
    }
    return largest;
  }

  /**
   * Every match of the left rows in a range; with {@code nearestOnly}, the last in sorted order.
   */
  Pairs match(int from, int to, boolean nearestOnly) {
    Pairs pairs = new Pairs(to - from);
    int[] found = groups.findAll(leftKey, from, to);
    for (int row = from; row < to; row++) {
      int group = found[row - from];
      if (group == KeyTable.ABSENT || condition.matchesNothing(leftKey, row)) {
        continue;
      }
      int start = groups.start(group);
      int end = groups.end(group);
      if (sorted != null) {
        end = Ranks.firstAbove(sorted.ranks, start, end, sorted.limits[row]);
      }
      if (walked == null) {
        for (int at = nearestOnly ? Math.max(start, end - 1) : start; at < end; at++) {
          pairs.add(row, rows[at]);
        }
      } else {
        walk(walked, row, start, end, pairs);
      }
    }
    return pairs;
  }

  private void walk(Axis axis, int row, int start, int end, Pairs pairs) {
    int at = end - 1;
    while (at >= start) {
      if (axis.ranks[at] <= axis.limits[row]) {
        pairs.add(row, rows[at--]);
      } else {
        at = earlierAndLower[at];
      }
    }
  }
}
