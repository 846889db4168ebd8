package dev.varve.engine.internal.history;

import static dev.varve.engine.internal.history.Span.ALWAYS;
import static dev.varve.engine.internal.timeline.Timeline.OPEN;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RadixSort;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.HistoryViolation.Kind;
import dev.varve.engine.internal.rules.DirectWrites;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.store.Edit;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries out one statement's direct writes. It first erases every row that is deleted or updated
 * and then puts the new ones into the gaps, so overlaps are judged as of the statement's end.
 *
 * <p>A type 1 row is written from its key's last instant on: late observations stay hidden behind
 * it, and newer ones replace it.
 */
final class RowWriter {
  private final HistoryShape shape;
  private final Storage storage;
  private final ObservationIndex before;
  private final ObservationIndex after;
  private final Edit edit;
  private final RowBatch rows;
  private final WriteInput input;

  RowWriter(
      HistoryShape shape,
      Storage storage,
      ObservationIndex before,
      ObservationIndex after,
      Edit edit) {
    this.shape = shape;
    this.storage = storage;
    this.before = before;
    this.after = after;
    this.edit = edit;
    this.rows =
        RowBatch.concat(storage.fieldCount(), List.of(edit.replacements(), edit.inserted()));
    this.input = new WriteInput(shape, storage.fieldCount(), rows);
  }

  /** Replaces whole rows with rows that bring their own periods. */
  RowDiff.Counts writeRows() {
    return write(ALWAYS, (row, key) -> shape.period() == null ? latest(key) : input.period(row));
  }

  /** Replaces only the part of each row that lies in the portion. */
  RowDiff.Counts writePortion(@Nullable Object from, @Nullable Object to) {
    Span portion = input.portion(from, to);
    return write(portion, (row, key) -> partOf(edit.updated().narrow(row), portion));
  }

  private interface Periods {
    /** Where a new row goes, or null for nowhere. */
    @Nullable Span of(int row, int key);
  }

  private RowDiff.Counts write(Span portion, Periods periods) {
    int[] keys = input.keyNumbers(storage.keys);
    RowValues values = new RowValues(storage, shape, TrackingOptions.ALL, rows, null);
    DirectWrites writes = new DirectWrites(after, values);
    erase(writes, edit.deleted(), portion);
    erase(writes, edit.updated(), portion);
    for (int row : RadixSort.order(keys)) {
      Span span = periods.of(row, keys[row]);
      if (span != null) {
        requireGap(row, keys[row], span);
        writes.put(keys[row], span.from(), span.to(), values.keep(RowValues.incoming(row)));
      }
    }
    RowDiff.Counts counts = new RowDiff.Counts(shape, values, before, after);
    counts.countAllKeys();
    values.finish();
    return counts;
  }

  private void erase(DirectWrites writes, Column handles, Span portion) {
    for (int row = 0; row < handles.size(); row++) {
      Span part = partOf(handles.narrow(row), portion);
      if (part != null) {
        writes.erase(RowList.keyOf(handles.narrow(row)), part.from(), part.to());
      }
    }
  }

  /** The part of a row's period that lies in the portion, or null. */
  private @Nullable Span partOf(long handle, Span portion) {
    Timeline line = before.timeline(RowList.keyOf(handle));
    int index = RowList.indexOf(handle);
    long from = Math.max(line.instant(index), portion.from());
    long to = Math.min(VersionCursor.end(line, index), portion.to());
    return from < to ? new Span(from, to) : null;
  }

  private Span latest(int key) {
    Timeline line = after.timeline(key);
    return line.isEmpty() ? ALWAYS : new Span(line.instant(line.size() - 1), OPEN);
  }

  private void requireGap(int row, int key, Span span) {
    VersionCursor other = VersionCursor.overlapping(after.timeline(key), span.from(), span.to());
    if (other.next()) {
      throw shape.period() == null
          ? input.violation(Kind.DUPLICATE_KEY, row)
          : input.violation(
              Kind.OVERLAP, row, span.from(), end(span.to()), other.from(), end(other.to()));
    }
  }

  private static @Nullable Long end(long instant) {
    return instant == OPEN ? null : instant;
  }
}
