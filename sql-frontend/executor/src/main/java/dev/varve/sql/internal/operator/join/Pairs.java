package dev.varve.sql.internal.operator.join;

import static dev.varve.engine.internal.column.Column.NO_ROW;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import java.util.Arrays;
import java.util.List;

/** Left and right row numbers, side by side. */
final class Pairs {
  /** More than any heap holds; a join that gets here is missing a condition. */
  private static final int MAX_SIZE = 500_000_000;

  /** A condition is evaluated for so many pairs at a time, to bound its memory. */
  private static final int SIFTED_AT_ONCE = 1 << 15;

  private final RowNumbers left;
  private final RowNumbers right;

  Pairs(int capacity) {
    left = new RowNumbers(capacity);
    right = new RowNumbers(capacity);
  }

  private Pairs(RowNumbers left, RowNumbers right) {
    this.left = left;
    this.right = right;
  }

  int size() {
    return left.size();
  }

  void add(int leftRow, int rightRow) {
    left.add(leftRow);
    right.add(rightRow);
  }

  /** One list after the other. */
  static Pairs concat(List<Pairs> parts) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Pairs> filled = parts.stream().filter(part -> part.size() > 0).toList();
    if (filled.size() == 1) {
      return filled.get(0);
    }
    Pairs all = new Pairs(checkSize(filled.stream().mapToLong(Pairs::size).sum()));
    for (Pairs part : filled) {
      all.left.addAll(part.left);
      all.right.addAll(part.right);
    }
    return all;
  }

  static int checkSize(long size) {
    if (size > MAX_SIZE) {
      throw LIMIT_EXCEEDED.error("A join gives more than %,d rows. Check its condition.", MAX_SIZE);
    }
    return (int) size;
  }

  /** Where each right number was a place in {@code rows}, puts the row that is there. */
  void resolveRightIn(int[] rows) {
    right.replaceFrom(rows);
  }

  /** The pairs, each once, in order of left row and then of right row. */
  Pairs sortedDistinct() {
    long[] packed = new long[size()];
    Arrays.setAll(packed, pair -> (long) left.get(pair) << Integer.SIZE | right.get(pair));
    Arrays.sort(packed);
    Pairs distinct = new Pairs(packed.length);
    for (int i = 0; i < packed.length; i++) {
      if (i == 0 || packed[i] != packed[i - 1]) {
        distinct.add((int) (packed[i] >> Integer.SIZE), (int) packed[i]);
      }
    }
    return distinct;
  }

  int[] leftRows() {
    return left.toArray();
  }

  int[] rightRows() {
    return right.toArray();
  }

  Pairs mirrored() {
    return new Pairs(/* left= */ right, /* right= */ left);
  }

  /** The pairs that satisfy all of some conditions on the joined rows. */
  Pairs where(List<Expression> conditions, RowBatch leftRows, RowBatch rightRows, Execution run) {
    if (conditions.isEmpty()) {
      return this;
    }
    Expression condition = Junction.and(conditions);
    Pairs kept = new Pairs(0);
    for (int from = 0; from < size(); from += SIFTED_AT_ONCE) {
      run.environment().checkInterrupted();
      int to = Math.min(size(), from + SIFTED_AT_ONCE);
      Pairs some = new Pairs(left.slice(from, to), right.slice(from, to));
      for (int pair : condition.select(some.join(leftRows, rightRows), run)) {
        kept.add(some.left.get(pair), some.right.get(pair));
      }
    }
    return kept;
  }

  /** These pairs and one for each left row of a range that has none, in order of left row. */
  Pairs withEveryLeftRow(int from, int to) {
    int[] matchedLefts = leftRows();
    int[] matchedRights = rightRows();
    int[] next = new int[to - from];
    for (int row : matchedLefts) {
      next[row - from]++;
    }
    int total = 0;
    for (int row = 0; row < next.length; row++) {
      int partners = next[row];
      next[row] = total;
      total += partners == 0 ? 1 : partners;
    }
    int[] lefts = new int[total];
    int[] rights = new int[total];
    for (int row = 0; row < next.length; row++) {
      lefts[next[row]] = from + row;
      rights[next[row]] = NO_ROW;
    }
    for (int pair = 0; pair < matchedLefts.length; pair++) {
      int place = next[matchedLefts[pair] - from]++;
      lefts[place] = matchedLefts[pair];
      rights[place] = matchedRights[pair];
    }
    return new Pairs(RowNumbers.wrap(lefts), RowNumbers.wrap(rights));
  }

  RowBatch join(RowBatch leftRows, RowBatch rightRows) {
    return leftRows.pick(left.toArray()).beside(rightRows.pick(right.toArray()));
  }
}
