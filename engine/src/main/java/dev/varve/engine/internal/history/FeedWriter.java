package dev.varve.engine.internal.history;

import static dev.varve.engine.internal.timeline.Mark.DELETION;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.HistoryViolation.Kind;
import dev.varve.engine.internal.history.ObservationRows.TieBreaks;
import dev.varve.engine.internal.rules.Batch;
import dev.varve.engine.internal.rules.Conflict;
import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.rules.Observations;
import dev.varve.engine.internal.rules.Policy;
import dev.varve.engine.internal.timeline.Mark;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Turns rows into observations, and records them in a fork of a table's ledger. */
record FeedWriter(
    HistoryShape shape, Storage storage, TrackingOptions tracking, ObservationIndex ledger) {
  static Policy policy(HistoryShape shape, TrackingOptions tracking) {
    // A type 1 table shows only the last entry, so it has no use for comparing neighbours.
    boolean keepsRepeats = shape.keepsRepeats() || shape.period() == null;
    return new Policy(shape.lastTieWins(), keepsRepeats, tracking.ignoresNulls());
  }

  /** Returns how many rows were news. */
  int applyChanges(ObservationRows feed) {
    WriteInput input = new WriteInput(shape, storage.fieldCount(), feed.rows());
    long[] instants = input.instants(feed.instants());
    int[] marks = values(instants.length);
    BitSet deletions = feed.deletions();
    for (int row = deletions.nextSetBit(0); row >= 0; row = deletions.nextSetBit(row + 1)) {
      marks[row] = feed.tieBreaks() == null ? Mark.ABSENCE : marks[row] | DELETION;
    }
    Batch batch = new Batch(input.keyNumbers(storage.keys), instants, marks);
    return record(feed.rows(), feed.tieBreaks(), observations -> observations.apply(batch));
  }

  /** Returns how many rows were news. */
  int applySnapshot(RowBatch rows, @Nullable Object time) {
    WriteInput input = new WriteInput(shape, storage.fieldCount(), rows);
    long instant = input.instant(time);
    int[] keys = input.keyNumbers(storage.keys);
    BitSet seen = new BitSet();
    for (int row = 0; row < keys.length; row++) {
      if (seen.get(keys[row])) {
        throw input.violation(Kind.DUPLICATE_KEY, row, time);
      }
      seen.set(keys[row]);
    }
    long[] instants = new long[keys.length];
    Arrays.fill(instants, instant);
    Batch batch = new Batch(keys, instants, values(keys.length));
    int keyCount = storage.keys.count();
    return record(rows, null, observations -> observations.applySnapshot(instant, batch, keyCount));
  }

  private int record(
      RowBatch rows, @Nullable TieBreaks tieBreaks, ToIntFunction<Observations> work) {
    synchronized (storage.writing) {
      RowValues values = new RowValues(storage, shape, tracking, rows, tieBreaks);
      try {
        int news = work.applyAsInt(new Observations(ledger, values, policy(shape, tracking)));
        values.finish();
        return news;
      } catch (Conflict conflict) {
        throw violation(conflict, values);
      }
    }
  }

  private HistoryViolation violation(Conflict conflict, RowValues values) {
    Kind kind =
        switch (conflict.rival()) {
          case SAME_BATCH -> Kind.CONFLICT_IN_STATEMENT;
          case EARLIER_BATCH -> Kind.CONFLICT_WITH_EARLIER;
          case DIRECT_WRITE -> Kind.CONFLICT_WITH_WRITE;
        };
    return new HistoryViolation(
        kind,
        storage.keys.cells(conflict.key()),
        List.of(conflict.instant()),
        List.of(cells(conflict.rivalMark(), values), cells(conflict.incomingMark(), values)));
  }

  private static List<@Nullable Object> cells(int mark, RowValues values) {
    return Mark.is(mark, DELETION) ? List.of() : values.row(Mark.slot(mark));
  }

  private static int[] values(int rows) {
    int[] marks = new int[rows];
    Arrays.setAll(marks, row -> Mark.of(RowValues.incoming(row), 0));
    return marks;
  }
}
