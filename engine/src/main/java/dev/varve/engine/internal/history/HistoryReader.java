package dev.varve.engine.internal.history;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.engine.internal.timeline.Timeline.OPEN;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.Memo;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.HistoryShape.PeriodFields;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.timeline.Timeline;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/**
 * Reads rows from the states that share one storage, always in order of key number and start. It
 * remembers the last full scan, and builds an index for any fields that do not include the key.
 */
final class HistoryReader {
  /** Up to this many rows, reading them all is cheaper than keeping an index. */
  private static final int MAX_UNINDEXED_ROWS = 32;

  final Memo derived = new Memo();

  private final HistoryShape shape;
  private final Storage storage;
  private final Map<List<Integer>, FieldIndex> indexes = new ConcurrentHashMap<>();
  private final Memo lastScan = new Memo();

  HistoryReader(HistoryShape shape, Storage storage) {
    this.shape = shape;
    this.storage = storage;
  }

  RowBatch scan(ObservationIndex observations, int rowCount) {
    Span all = Span.ALWAYS;
    return lastScan
        .get(observations, all, RowList.class, () -> allKeys(observations, all, rowCount))
        .rows();
  }

  RowList allKeys(ObservationIndex observations, Span span, int expectedRows) {
    RowList rows = new RowList(shape, storage, expectedRows);
    observations.compare(new ObservationIndex(), (key, none, line) -> rows.addAll(key, line, span));
    return rows;
  }

  /** At least the wanted rows that share an instant with the span. */
  RowBatch lookup(
      ObservationIndex observations, int rowCount, int[] columns, RowBatch wanted, Span span) {
    int[] keyColumns = Arrays.stream(shape.key()).map(key -> Ints.indexOf(columns, key)).toArray();
    if (!Ints.contains(keyColumns, -1)) {
      return byKey(
          observations, storage.keys.find(wanted.project(keyColumns)), columns, wanted, span);
    }
    if (rowCount <= MAX_UNINDEXED_ROWS || Ints.contains(columns, storage.fieldCount())) {
      return scan(observations, rowCount);
    }
    int[] fields = columns.clone();
    LongStream.Builder handles = LongStream.builder();
    indexes
        .computeIfAbsent(Ints.asList(fields), list -> new FieldIndex(shape, storage, fields))
        .find(
            observations,
            rowCount,
            wanted,
            (key, start) -> addRowAt(observations, key, start, handles));
    return rowsOf(observations, handles);
  }

  /** With either end of the period as well, a key's row is found without reading its others. */
  private RowBatch byKey(
      ObservationIndex observations, int[] keys, int[] columns, RowBatch wanted, Span span) {
    PeriodFields period = shape.period();
    int from = period == null ? -1 : Ints.indexOf(columns, period.from());
    int to = period == null ? -1 : Ints.indexOf(columns, period.to());
    if (from < 0 && to < 0) {
      return allOf(observations, keys, span);
    }
    Column bounds = wanted.column(from >= 0 ? from : to);
    LongStream.Builder handles = LongStream.builder();
    for (int row = 0; row < keys.length; row++) {
      if (keys[row] != KeyTable.ABSENT) {
        long bound = bounds.narrow(row);
        long inside = from >= 0 ? bound : (bound == NOT_NARROW ? OPEN : bound) - 1;
        addRowAt(observations, keys[row], inside, handles);
      }
    }
    return rowsOf(observations, handles);
  }

  private RowBatch allOf(ObservationIndex observations, int[] keys, Span span) {
    Arrays.sort(keys);
    RowList rows = new RowList(shape, storage, keys.length);
    int previous = KeyTable.ABSENT;
    for (int key : keys) {
      if (key != previous) {
        rows.addAll(key, observations.timeline(key), span);
      }
      previous = key;
    }
    return rows.rows();
  }

  private void addRowAt(
      ObservationIndex observations, int key, long instant, LongStream.Builder handles) {
    Timeline line = observations.timeline(key);
    int index = line.lastStart(line.floor(instant));
    if (RowList.isRow(shape, line, index)) {
      handles.add(RowList.handle(key, index));
    }
  }

  private RowBatch rowsOf(ObservationIndex observations, LongStream.Builder found) {
    long[] handles = found.build().toArray();
    Arrays.sort(handles);
    RowList rows = new RowList(shape, storage, handles.length);
    for (int i = 0; i < handles.length; i++) {
      if (i == 0 || handles[i] != handles[i - 1]) {
        int key = RowList.keyOf(handles[i]);
        rows.add(key, observations.timeline(key), RowList.indexOf(handles[i]));
      }
    }
    return rows.rows();
  }
}
