package dev.varve.engine.internal.history;

import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.PeriodIndex;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import java.util.Arrays;

/** The {@link PeriodIndex} of a state, which is simply its timelines. */
record TimelineSearch(
    HistoryShape shape, Storage storage, HistoryReader reader, ObservationIndex timelines, int size)
    implements PeriodIndex {

  /** With fewer rows to a key than this, searching every timeline is slower than a scan. */
  private static final int MIN_ROWS_PER_KEY = 8;

  @Override
  public int[] key() {
    return shape.key();
  }

  @Override
  public int from() {
    return shape.requirePeriod().from();
  }

  @Override
  public int to() {
    return shape.requirePeriod().to();
  }

  @Override
  public RowBatch lookup(RowBatch keys, long[] after, long[] before) {
    int[] numbers = storage.keys.find(keys);
    long[] byKey = new long[numbers.length];
    Arrays.setAll(byKey, probe -> RowList.handle(numbers[probe], probe));
    Arrays.sort(byKey);
    RowList rows = new RowList(shape, storage, numbers.length);
    int key = KeyTable.ABSENT;
    long covered = Long.MIN_VALUE;
    for (long packed : byKey) {
      int probe = RowList.indexOf(packed);
      if (numbers[probe] != key) {
        key = numbers[probe];
        covered = Long.MIN_VALUE;
      }
      if (key == KeyTable.ABSENT || covered == Timeline.OPEN) {
        continue;
      }
      // The key's earlier probes have taken every row that this one wants up to "covered".
      VersionCursor versions =
          VersionCursor.overlapping(
              timelines.timeline(key), Math.max(covered, after[probe]), before[probe]);
      while (versions.next()) {
        rows.add(key, versions);
        covered = versions.to();
      }
    }
    return rows.rows();
  }

  @Override
  public RowBatch scan(long after, long before) {
    return size / MIN_ROWS_PER_KEY < storage.keys.count()
        ? reader.scan(timelines, size)
        : reader.allKeys(timelines, new Span(after, before), 0).rows();
  }
}
