package dev.varve.sql.internal.operator;

import com.google.common.collect.Ordering;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.order.RowSorter;
import dev.varve.sql.internal.order.SortKey;
import dev.varve.sql.internal.order.TieBreaks;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** ORDER BY. Rows that tie keep their order. */
public final class Sort extends Transform {
  /** Selecting rows beats sorting them all if at most one in so many is wanted. */
  private static final int SELECTIVE = 16;

  private final List<SortKey> keys;

  public Sort(Operator input, List<SortKey> keys) {
    super(input);
    this.keys = keys;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    return BatchStreams.of(sorted(input.run(run, wanted), run));
  }

  @Override
  public Iterator<RowBatch> range(Execution run, int from, int to) {
    if (run.environment().reversesTies()) {
      return BatchStreams.of(
          sorted(TieBreaks.reversedRange(input.run(run), keys, from, to, run), run));
    }
    RowBatch top = to > BatchSize.FULL ? run(run) : top(to, run);
    return BatchStreams.range(BatchStreams.of(top), from, to);
  }

  /** Holds only the first rows so far, and one batch of the input. */
  private RowBatch top(int count, Execution run) {
    Iterator<RowBatch> batches =
        BatchStreams.split(input.stream(run, null, Demand.EACH), Demand.EACH, run);
    RowBatch top = top(batches.next(), count, run);
    while (batches.hasNext()) {
      List<RowBatch> both = List.of(detached(top), top(batches.next(), count, run));
      top = top(RowBatch.concat(top.width(), both), count, run);
    }
    return top;
  }

  private RowBatch top(RowBatch rows, int count, Execution run) {
    if (count > rows.size() / SELECTIVE) {
      return sorted(rows, run).slice(0, Math.min(count, rows.size()));
    }
    Ordering<Integer> order = Ordering.from(SortKey.comparator(keys, rows, run));
    return rows.pick(
        Ints.toArray(order.leastOf(IntStream.range(0, rows.size()).iterator(), count)));
  }

  private RowBatch sorted(RowBatch rows, Execution run) {
    return rows.pick(RowSorter.sort(rows.size(), SortKey.ranks(keys, rows, run)));
  }

  /**
   * The rows without a hold on the batches that they came from. They stay lazy if a value fails,
   * since that is an error only if its row is still there at the end.
   */
  private static RowBatch detached(RowBatch rows) {
    try {
      return rows.materialize();
    } catch (SqlError e) {
      return rows;
    }
  }

  @Override
  protected int inputColumn(int column) {
    return column;
  }

  @Override
  public String describe() {
    return "Sort " + SortKey.list(keys);
  }
}
