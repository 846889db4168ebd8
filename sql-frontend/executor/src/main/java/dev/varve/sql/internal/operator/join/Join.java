package dev.varve.sql.internal.operator.join;

import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.BatchStreams;
import dev.varve.sql.internal.operator.Demand;
import dev.varve.sql.internal.operator.Explanation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.order.TieBreaks;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join of any kind. The side that promises fewer rows is read first, and if it is small, its keys
 * become the runtime filter of the other. Then one side is held whole, and the other is streamed
 * past it by a {@link Probe}.
 */
public final class Join implements Operator {
  /** One side is much the larger if it has so many times the rows of the other. */
  private static final int LOPSIDED = 4;

  private static final int MIN_LARGE_SIDE = 1024;

  private final JoinKind kind;
  private final JoinCondition condition;
  private final JoinCondition mirrored;
  private final Side left;
  private final Side right;
  private final boolean large;

  /**
   * One input, with the range of the join's columns that are its own.
   *
   * @param kept whether its rows appear even without a partner
   * @param padded whether it is filled with nulls for the other side's rows without a partner
   */
  private record Side(
      Operator input, int offset, int width, List<Expression> keys, boolean kept, boolean padded) {

    int ownColumn(int column) {
      boolean own = !padded && column >= offset && column < offset + width;
      return own ? column - offset : RuntimeFilter.NO_COLUMN;
    }

    int[] keyColumns() {
      return keys.stream()
          .mapToInt(key -> kept ? RuntimeFilter.NO_COLUMN : RuntimeFilter.columnOf(key))
          .toArray();
    }

    Set<String> probedIndexes() {
      return RuntimeFilter.indexes(input, keyColumns(), IntUnaryOperator.identity());
    }
  }

  /**
   * Joins two inputs.
   *
   * @param large whether to expect as many rows as the larger input has, and not as the smaller
   */
  public Join(
      JoinKind kind,
      Operator left,
      int leftWidth,
      Operator right,
      int rightWidth,
      JoinCondition condition,
      boolean large) {
    this.large = large;
    this.kind = kind;
    this.condition = condition;
    this.mirrored = condition.mirroredKeys();
    this.left =
        new Side(left, 0, leftWidth, condition.leftKeys(), kind.keepsLeft(), kind.keepsRight());
    this.right =
        new Side(
            right,
            leftWidth,
            rightWidth,
            condition.rightKeys(),
            kind.keepsRight(),
            kind.keepsLeft());
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RuntimeFilter ofLeft = RuntimeFilter.through(wanted, left::ownColumn);
    RuntimeFilter ofRight = RuntimeFilter.through(wanted, right::ownColumn);
    boolean leftFirst =
        left.kept() != right.kept()
            ? left.kept()
            : (ofLeft == null) != (ofRight == null)
                ? ofLeft != null
                : left.input().estimate(run) <= right.input().estimate(run);
    ReadAhead leftRows;
    ReadAhead rightRows;
    if (leftFirst) {
      leftRows = new ReadAhead(left.input().stream(run, ofLeft, demand));
      rightRows = new ReadAhead(streamSecond(right, ofRight, condition, leftRows, run, demand));
    } else {
      rightRows = new ReadAhead(right.input().stream(run, ofRight, demand));
      leftRows = new ReadAhead(streamSecond(left, ofLeft, mirrored, rightRows, run, demand));
    }
    // A side whose rows are all kept is the one that is streamed, so that they stay in order.
    boolean streamsRight =
        kind == JoinKind.INNER ? isMuchLarger(rightRows, leftRows) : kind == JoinKind.RIGHT;
    RowBatch held =
        streamsRight
            ? hold(left, leftRows, right, rightRows, run)
            : hold(right, rightRows, left, leftRows, run);
    if (kind == JoinKind.ASOF) {
      held = TieBreaks.arrange(held, run);
    }
    if (kind.givesLeftOnly()) {
      PartnerCheck check = new PartnerCheck(condition, held, run);
      return Iterators.transform(
          BatchStreams.split(leftRows, demand, run),
          rows -> check.select(rows, kind == JoinKind.SEMI));
    }
    if (held.isEmpty() && kind == JoinKind.INNER) {
      return BatchStreams.of(RowBatch.empty(left.width() + right.width()));
    }
    return new Probe(
        kind, condition, streamsRight ? rightRows : leftRows, streamsRight, held, demand, run);
  }

  private static Iterator<RowBatch> streamSecond(
      Side side,
      @Nullable RuntimeFilter wanted,
      JoinCondition fromFirst,
      ReadAhead firstRows,
      Execution run,
      Demand demand) {
    if (side.kept()) {
      return side.input().stream(run, wanted, demand);
    }
    if (firstRows.endsWithin(0)) {
      return BatchStreams.of(RowBatch.empty(side.width()));
    }
    RuntimeFilter partners = null;
    if (!side.keys().isEmpty()
        && firstRows.endsWithin(RuntimeFilter.maxKeys(side.input().estimate(run)))) {
      partners = fromFirst.partnersOf(firstRows.peekAll(), run);
    }
    return side.input().stream(run, partners == null ? wanted : partners, demand);
  }

  /** Reads the two sides in step, until the shorter ends. */
  private static boolean isMuchLarger(ReadAhead side, ReadAhead other) {
    for (long rows = MIN_LARGE_SIDE; !side.endsWithin(rows); rows *= 2) {
      if (other.endsWithin(rows / LOPSIDED)) {
        return true;
      }
    }
    return side.size() >= MIN_LARGE_SIDE && other.endsWithin(side.size() / LOPSIDED);
  }

  /** The rows of the side that is held. If it is much the larger, those that can find a partner. */
  private static RowBatch hold(
      Side side, ReadAhead sideRows, Side other, ReadAhead otherRows, Execution run) {
    RowBatch rows = sideRows.peekAll();
    if (side.kept() || side.keys().isEmpty() || !isMuchLarger(sideRows, otherRows)) {
      return rows;
    }
    RowBatch few = otherRows.peekAll();
    KeyTable keys = new KeyTable(side.keys().size());
    keys.addAll(Expression.evaluateAll(other.keys(), few, run), few.size());
    return RuntimeFilter.withKeyIn(keys, rows, Expression.evaluateAll(side.keys(), rows, run));
  }

  @Override
  public long estimate(Execution run) {
    long leftRows = left.input().estimate(run);
    long rightRows = right.input().estimate(run);
    if (!condition.hasKeys() && kind != JoinKind.ASOF) {
      long pairs = Ints.saturatedCast(leftRows * rightRows);
      return kind.givesLeftOnly() ? leftRows : pairs;
    }
    long kept = Math.max(left.kept() ? leftRows : 0, right.kept() ? rightRows : 0);
    return Math.max(kept, large ? Math.max(leftRows, rightRows) : Math.min(leftRows, rightRows));
  }

  @Override
  public Set<String> indexes(int[] columns) {
    return Sets.union(
        RuntimeFilter.indexes(left.input(), columns, left::ownColumn),
        RuntimeFilter.indexes(right.input(), columns, right::ownColumn));
  }

  @Override
  public String describe() {
    Set<String> probed = Sets.union(left.probedIndexes(), right.probedIndexes());
    return kind + " join" + condition + Explanation.probes(probed);
  }

  @Override
  public List<Operator> inputs() {
    return List.of(left.input(), right.input());
  }
}
