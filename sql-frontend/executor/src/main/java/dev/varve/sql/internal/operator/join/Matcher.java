package dev.varve.sql.internal.operator.join;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Parallel;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds, for rows on the left, the right rows that satisfy a join's equalities and bounds. */
final class Matcher {
  /** Left rows go through each step so many at a time. */
  private static final int BLOCK = 256;

  private static final int MIN_ROWS_PER_PIECE = 1 << 13;
  private static final int MAX_PIECES = 8;

  private final JoinCondition condition;
  private final Execution run;
  private final JoinIndex index;

  Matcher(JoinCondition condition, RowBatch right, Execution run) {
    this.condition = condition;
    this.run = run;
    this.index = JoinIndex.of(condition, right, run);
  }

  /** Prepares to find the partners of a batch of left rows. */
  Search search(RowBatch left) {
    return new Search(left);
  }

  /** For each left row, the places in {@code rows} from its start up to its end. */
  @SuppressWarnings("ArrayRecordComponent")
  record Ranges(int[] rows, int[] starts, int[] ends) {}

  /** The keys and ranks of a batch of left rows. */
  final class Search {
    private final Column[] leftKey;
    private final Column sortedLefts;
    private final Column walkedLefts;

    private Search(RowBatch left) {
      leftKey = Expression.evaluateAll(condition.leftKeys(), left, run);
      sortedLefts = ranks(index.sorted, 0, left);
      walkedLefts = ranks(index.walked, 1, left);
    }

    private Column ranks(@Nullable Axis axis, int bound, RowBatch left) {
      return axis == null
          ? Column.nulls(0)
          : axis.leftRanks(
              condition.bounds().get(bound).comparison().left().evaluate(left, run), run);
    }

    /** With one bound, the matches of a left row are the first rows of its key in sorted order. */
    Ranges ranges(int leftRows) {
      JoinIndex.Block block = index.new Block(leftRows);
      locate(block, index.probes(leftKey, 0, leftRows, false), 0);
      return new Ranges(index.rows(), block.starts, block.ends);
    }

    /** The nearest so many matches of one left row, in the order of the right input. */
    int[] partnersOf(int row, int nearest) {
      int[] partners =
          requireNonNull(match(row, row + 1, nearest, Integer.MAX_VALUE)).get(0).rightRows();
      Arrays.sort(partners);
      return partners;
    }

    /**
     * The matches of the left rows in a range, for each at most the {@code nearest} last in sorted
     * order. They come in pieces, which threads find at once. Several rows that have more than
     * about {@code most} between them give null.
     */
    @Nullable List<Pairs> match(int from, int to, int nearest, int most) {
      int count = to - from;
      long[] probes = index.probes(leftKey, from, to, true);
      @Nullable Pairs[] pieces =
          new Pairs[Ints.constrainToRange(count / MIN_ROWS_PER_PIECE, 1, MAX_PIECES)];
      int share = most / pieces.length;
      Parallel.forRanges(
          pieces.length,
          count,
          (first, last) -> {
            for (int piece = first; piece < last; piece++) {
              int start = count * piece / pieces.length;
              int end = count * (piece + 1) / pieces.length;
              pieces[piece] = matchPiece(probes, start, end, nearest, share);
            }
          });
      return Arrays.asList(pieces).contains(null) ? null : List.of(pieces);
    }

    private @Nullable Pairs matchPiece(long[] probes, int start, int end, int nearest, int most) {
      Pairs pairs = new Pairs(end - start);
      JoinIndex.Block block = index.new Block(Math.min(BLOCK, end - start));
      for (int done = start; done < end; done += BLOCK) {
        if (end - done < block.lefts.length) {
          block = index.new Block(end - done);
        }
        locate(block, probes, done);
        if (index.walked == null) {
          block.takeAll(nearest, pairs, most);
        } else {
          index.walked.limitsOf(walkedLefts, block.lefts, block.limits);
          block.walkAll(nearest, pairs, most);
        }
        if (pairs.size() > most && end - start > 1) {
          return null;
        }
      }
      pairs.resolveRightIn(index.rows());
      return pairs;
    }

    private void locate(JoinIndex.Block block, long[] probes, int done) {
      block.locate(probes, done);
      if (index.sorted != null) {
        index.sorted.limitsOf(sortedLefts, block.lefts, block.limits);
        block.search();
      }
    }
  }
}
