package dev.varve.engine.internal.history;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.rules.ObservationIndex;
import java.util.stream.IntStream;

/**
 * The rows of a state that share an instant with a span, uncut. A key's are found in O(log n),
 * however many others it has.
 *
 * @param size that of the whole state, which is an upper bound
 */
record Overlapping(
    HistoryShape shape, HistoryReader reader, ObservationIndex observations, int size, Span span)
    implements RowSource {
  @Override
  public RowBatch scan() {
    return reader.allKeys(observations, span, 0).rows();
  }

  @Override
  public RowBatch lookup(int[] columns, RowBatch keys) {
    RowBatch found = reader.lookup(observations, size, columns, keys, span);
    Column starts = found.column(shape.requirePeriod().from());
    Column ends = found.column(shape.requirePeriod().to());
    return found.pick(
        IntStream.range(0, found.size())
            .filter(row -> starts.narrow(row) < span.to())
            .filter(row -> ends.isNull(row) || span.from() < ends.narrow(row))
            .toArray());
  }
}
