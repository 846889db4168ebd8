package dev.varve.engine.internal.history;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.engine.internal.timeline.Timeline.OPEN;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.HistoryShape.PeriodFields;
import dev.varve.engine.internal.timeline.Mark;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import java.util.Arrays;

/**
 * Collects rows of one state. A row is a version, or in a type 1 table a key's last entry. Its
 * handle is its key's number and the position of its first entry, so handles order as a scan does.
 */
final class RowList {
  private final HistoryShape shape;
  private final Storage storage;
  private final long openEnd;
  private long[] handles;
  private long[] starts;
  private long[] ends;
  private int[] slots;
  private int size;

  RowList(HistoryShape shape, Storage storage, int capacity) {
    this.shape = shape;
    this.storage = storage;
    PeriodFields period = shape.period();
    openEnd = period == null || period.openEnd() == null ? NOT_NARROW : period.openEnd();
    handles = new long[capacity];
    starts = new long[capacity];
    ends = new long[capacity];
    slots = new int[capacity];
  }

  static long handle(int key, int index) {
    return (long) key << Integer.SIZE | index;
  }

  static int keyOf(long handle) {
    return (int) (handle >>> Integer.SIZE);
  }

  static int indexOf(long handle) {
    return (int) handle;
  }

  /** Whether a row starts at {@code index}, which may be -1. */
  static boolean isRow(HistoryShape shape, Timeline line, int index) {
    return index >= 0
        && !Mark.is(line.mark(index), Mark.DELETION | Mark.REPEAT)
        && (shape.period() != null || index == line.size() - 1);
  }

  void add(int key, Timeline line, int index) {
    add(
        key,
        index,
        line.instant(index),
        VersionCursor.end(line, index),
        VersionCursor.slot(line, index));
  }

  void add(int key, VersionCursor version) {
    add(key, version.index(), version.from(), version.to(), version.slot());
  }

  /** Adds a key's rows that share an instant with the span. */
  void addAll(int key, Timeline line, Span span) {
    if (shape.period() != null) {
      VersionCursor versions = VersionCursor.overlapping(line, span.from(), span.to());
      while (versions.next()) {
        add(key, versions);
      }
    } else if (isRow(shape, line, line.size() - 1)) {
      add(key, line, line.size() - 1);
    }
  }

  private void add(int key, int index, long from, long to, int slot) {
    if (size == slots.length) {
      int capacity = Math.max(8, 2 * size);
      handles = Arrays.copyOf(handles, capacity);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      slots = Arrays.copyOf(slots, capacity);
    }
    handles[size] = handle(key, index);
    starts[size] = from;
    ends[size] = to == OPEN ? openEnd : to;
    slots[size++] = slot;
  }

  int key(int row) {
    return keyOf(handles[row]);
  }

  long start(int row) {
    return starts[row];
  }

  /** A column for each field, and then the handle. Each call gives rows for one thread. */
  RowBatch rows() {
    RowBatch stored = storage.rows(size == slots.length ? slots : Arrays.copyOf(slots, size));
    int width = stored.width();
    RowBatch all = stored.beside(RowBatch.of(size, column(handles), column(starts), column(ends)));
    int[] sources = new int[width + 1];
    Arrays.setAll(sources, field -> field);
    PeriodFields period = shape.period();
    if (period != null) {
      sources[period.from()] = width + 1;
      sources[period.to()] = width + 2;
    }
    return all.project(sources);
  }

  private Column column(long[] cells) {
    return Column.wrap(size, cells, null);
  }
}
