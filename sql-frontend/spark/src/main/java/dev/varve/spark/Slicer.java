package dev.varve.spark;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.varve.engine.Observation;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a task's rows into {@link Slice}s. They come {@linkplain SortPrefix bucket} by bucket, and
 * each key's are sorted by time and tie-breaks.
 */
final class Slicer extends AbstractIterator<Slice> {
  /** A slice ends at the first new instant after this many rows. */
  static final int ROWS = 1_024;

  private final Shape shape;
  private final TimeScale scale;
  private final PeekingIterator<Row> rows;

  /** The unfinished slice of each key in the current bucket, which nearly always has one key. */
  private final List<Slice> open = new ArrayList<>();

  private long bucket;

  /** The engine's tie-break is one number. This one rises whenever the columns' values change. */
  private long rank;

  private @Nullable Cells ranked;

  Slicer(Shape shape, Iterator<Row> rows) {
    this.shape = shape;
    this.scale = shape.scale();
    this.rows = Iterators.peekingIterator(rows);
  }

  @Override
  protected @Nullable Slice computeNext() {
    while (rows.hasNext()) {
      Row row = requireNonNull(rows.peek());
      long own = row.getLong(shape.bucketPlace());
      if (own != bucket && !open.isEmpty()) {
        break;
      }
      bucket = own;
      Slice slice = sliceOf(row);
      Instant at = timeOf(row, slice.key());
      List<Slice.Entry> entries = slice.entries();
      if (entries.size() >= ROWS
          && at.isAfter(entries.get(entries.size() - 1).observation().at())) {
        open.remove(slice);
        return new Slice(slice.key(), entries, at);
      }
      entries.add(entry(slice.key(), at, requireNonNull(rows.next())));
    }
    return open.isEmpty() ? endOfData() : open.remove(open.size() - 1);
  }

  private Slice sliceOf(Row row) {
    for (Slice slice : open) {
      if (slice.key().areIn(row, 0)) {
        return slice;
      }
    }
    Cells key = Cells.of(shape.keys(), row, 0);
    checkArgument(key.countNulls() == 0, "A row has a NULL in its key %s", key);
    Slice slice = new Slice(key, new ArrayList<>(), Instant.MAX);
    open.add(slice);
    return slice;
  }

  private Instant timeOf(Row row, Cells key) {
    Object time = row.get(shape.timePlace());
    if (time == null) {
      throw new IllegalArgumentException(
          "A row of key %s has no time: %s is NULL%s"
              .formatted(
                  key,
                  shape.time().name(),
                  scale == TimeScale.WHOLE_NUMBER ? ", or beyond a BIGINT" : ""));
    }
    return scale.instant(time);
  }

  private Slice.Entry entry(Cells key, Instant at, Row row) {
    Optional<Cells> value =
        row.getBoolean(shape.deletedPlace())
            ? Optional.empty()
            : Optional.of(Cells.of(shape.values(), row, shape.keys().size()));
    return new Slice.Entry(
        new Observation<>(key, at, value, tieBreak(row)), row, row.getBoolean(shape.storedPlace()));
  }

  private OptionalLong tieBreak(Row row) {
    if (shape.tieBreaks().isEmpty()) {
      return OptionalLong.empty();
    }
    Cells cells = Cells.of(shape.tieBreaks(), row, shape.tieBreaksPlace());
    if (!cells.equals(ranked)) {
      ranked = cells;
      rank++;
    }
    return cells.countNulls() == shape.tieBreaks().size()
        ? OptionalLong.empty()
        : OptionalLong.of(rank);
  }
}
