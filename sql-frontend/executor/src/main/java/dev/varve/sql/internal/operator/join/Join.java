package dev.varve.sql.internal.operator.join;

import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Explanation;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.order.Parallel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A join of any kind. The side that promises fewer rows runs first, and if it is small, its keys
 * become the hint for the other.
 */
public final class Join implements Operator {
  /** Candidate pairs are found at most about so many at a time. */
  private static final int PAIRS_PER_BATCH = 1 << 22;

  private static final int ROWS_PER_BATCH = 1 << 20;
  private static final int MIN_ROWS_PER_PIECE = 1 << 15;
  private static final int MAX_PIECES = 8;
  private static final int SHRINK = 8;

  /** The left rows look for their partners, unless the right side is much the larger. */
  private static final int LOPSIDED = 4;

  private static final int MIN_ROWS_TO_SWAP = 1024;

  private final JoinKind kind;
  private final JoinCondition condition;
  private final JoinCondition mirrored;
  private final Side left;
  private final Side right;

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

  public Join(
      JoinKind kind,
      Operator left,
      int leftWidth,
      Operator right,
      int rightWidth,
      JoinCondition condition) {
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
  public RowBatch run(Execution run, @Nullable RuntimeFilter wanted) {
    RuntimeFilter leftHint = RuntimeFilter.through(wanted, left::ownColumn);
    RuntimeFilter rightHint = RuntimeFilter.through(wanted, right::ownColumn);
    boolean leftFirst =
        left.kept() != right.kept()
            ? left.kept()
            : (leftHint == null) != (rightHint == null)
                ? leftHint != null
                : left.input().estimate(run) <= right.input().estimate(run);
    if (leftFirst) {
      RowBatch leftRows = left.input().run(run, leftHint);
      return join(leftRows, runSecond(right, rightHint, left, leftRows, run), run);
    }
    RowBatch rightRows = right.input().run(run, rightHint);
    return join(runSecond(left, leftHint, right, rightRows, run), rightRows, run);
  }

  private static RowBatch runSecond(
      Side side, @Nullable RuntimeFilter wanted, Side first, RowBatch firstRows, Execution run) {
    if (side.kept()) {
      return side.input().run(run, wanted);
    }
    if (firstRows.isEmpty()) {
      return RowBatch.empty(side.width());
    }
    RuntimeFilter partners = null;
    if (RuntimeFilter.pays(firstRows.size(), side.input().estimate(run))) {
      Column[] keys = Expression.evaluateAll(first.keys(), firstRows, run);
      partners = RuntimeFilter.of(side.keyColumns(), RowBatch.of(firstRows.size(), keys));
    }
    return side.input().run(run, partners == null ? wanted : partners);
  }

  private RowBatch join(RowBatch leftRows, RowBatch rightRows, Execution run) {
    Pairs pairs =
        leftRows.isEmpty() || rightRows.isEmpty() ? new Pairs(0) : match(leftRows, rightRows, run);
    if (right.kept()) {
      pairs = pairs.mirrored().withEveryLeftRow(rightRows.size()).mirrored();
    }
    if (left.kept()) {
      pairs = pairs.withEveryLeftRow(leftRows.size());
    }
    return pairs.join(leftRows, rightRows);
  }

  private Pairs match(RowBatch leftRows, RowBatch rightRows, Execution run) {
    boolean swap =
        kind != JoinKind.ASOF
            && rightRows.size() >= MIN_ROWS_TO_SWAP
            && rightRows.size() / LOPSIDED > leftRows.size();
    RowBatch probing = swap ? rightRows : leftRows;
    Matcher matcher =
        new Matcher(swap ? mirrored : condition, probing, swap ? leftRows : rightRows, run);
    int batch = ROWS_PER_BATCH;
    List<Pairs> kept = new ArrayList<>();
    long count = 0;
    for (int from = 0; from < probing.size(); ) {
      run.environment().checkInterrupted();
      int to = Math.min(probing.size(), from + batch);
      List<Pairs> pieces = matchInPieces(matcher, from, to);
      if (pieces == null) {
        batch = Math.max(1, (to - from) / SHRINK);
        continue;
      }
      for (Pairs found : pieces) {
        Pairs pairs =
            (swap ? found.mirrored() : found).where(condition.rest(), leftRows, rightRows, run);
        count = Pairs.checkSize(count + pairs.size());
        kept.add(pairs);
      }
      from = to;
    }
    return Pairs.concat(kept);
  }

  /** The candidates of some rows, or null if so many rows have too many to hold at once. */
  private @Nullable List<Pairs> matchInPieces(Matcher matcher, int from, int to) {
    @Nullable Pairs[] pieces =
        new Pairs[Ints.constrainToRange((to - from) / MIN_ROWS_PER_PIECE, 1, MAX_PIECES)];
    int most = PAIRS_PER_BATCH / pieces.length;
    Parallel.forRanges(
        pieces.length,
        to - from,
        (first, last) -> {
          for (int piece = first; piece < last; piece++) {
            int start = from + (to - from) * piece / pieces.length;
            int end = from + (to - from) * (piece + 1) / pieces.length;
            pieces[piece] = matcher.match(start, end, kind == JoinKind.ASOF, most);
          }
        });
    return Arrays.asList(pieces).contains(null) ? null : List.of(pieces);
  }

  @Override
  public long estimate(Execution run) {
    long leftRows = left.input().estimate(run);
    long rightRows = right.input().estimate(run);
    if (condition.equalities().isEmpty() && kind != JoinKind.ASOF) {
      return Ints.saturatedCast(leftRows * rightRows);
    }
    long kept = Math.max(left.kept() ? leftRows : 0, right.kept() ? rightRows : 0);
    return Math.max(kept, Math.min(leftRows, rightRows));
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
