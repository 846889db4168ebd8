package dev.varve.sql.internal.operator.join;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.operator.BatchStreams;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** A stream of batches that can be read ahead, to learn whether it is short. */
final class ReadAhead implements Iterator<RowBatch> {
  private final Iterator<RowBatch> source;
  private final Deque<RowBatch> ahead = new ArrayDeque<>(2);
  private long size;

  ReadAhead(Iterator<RowBatch> source) {
    this.source = source;
  }

  /** Whether the stream has at most so many rows. It reads no further than it must. */
  boolean endsWithin(long rows) {
    while (size <= rows && source.hasNext()) {
      RowBatch batch = source.next();
      ahead.add(batch);
      size += batch.size();
    }
    return size <= rows;
  }

  /** How many rows have been read ahead. */
  long size() {
    return size;
  }

  /** All the rows, which stay in the stream as one batch. */
  RowBatch peekAll() {
    RowBatch all = BatchStreams.concat(this);
    ahead.add(all);
    size = all.size();
    return all;
  }

  @Override
  public boolean hasNext() {
    return !ahead.isEmpty() || source.hasNext();
  }

  @Override
  public RowBatch next() {
    return ahead.isEmpty() ? source.next() : ahead.remove();
  }
}
