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

/** Cuts a task's rows, which are sorted by key, time and tie-breaks, into {@link Slice}s. */
final class Slicer extends AbstractIterator<Slice> {
  /** A slice ends at the first new instant after this many rows. */
  static final int ROWS = 1_024;

  private final Shape shape;
  private final TimeScale scale;
  private final PeekingIterator<Row> rows;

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
    if (!rows.hasNext()) {
      return endOfData();
    }
    Cells key = Cells.of(shape.keys(), nextRow(), 0);
    checkArgument(key.countNulls() == 0, "A row has a NULL in its key %s", key);
    List<Slice.Entry> entries = new ArrayList<>();
    Instant last = Instant.MIN;
    while (rows.hasNext() && key.areIn(nextRow(), 0)) {
      Instant at = timeOf(nextRow(), key);
      if (entries.size() >= ROWS && at.isAfter(last)) {
        return new Slice(key, entries, at);
      }
      entries.add(entry(key, at, requireNonNull(rows.next())));
      last = at;
    }
    return new Slice(key, entries, Instant.MAX);
  }

  private Row nextRow() {
    return requireNonNull(rows.peek());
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
