package dev.varve.engine.internal.history;

import static dev.varve.engine.internal.timeline.VersionDiff.NONE;

import dev.varve.engine.internal.rules.ObservationIndex;
import dev.varve.engine.internal.timeline.Timeline;
import dev.varve.engine.internal.timeline.VersionCursor;
import dev.varve.engine.internal.timeline.VersionDiff;

/** Finds the rows that differ between two indexes over one heap, by what they do not share. */
final class RowDiff {
  /** Receives one row identity. An index is {@link VersionDiff#NONE} on a side that lacks it. */
  interface Listener {
    void accept(int key, Timeline before, int beforeIndex, Timeline after, int afterIndex);
  }

  /** How many rows were added, changed and removed. */
  static final class Counts {
    int added;
    int changed;
    int removed;
  }

  private RowDiff() {}

  /** Reports every row that differs, and perhaps some neighbours that do not. */
  static void candidates(
      HistoryShape shape, ObservationIndex earlier, ObservationIndex later, Listener listener) {
    later.compare(
        earlier,
        (key, before, after) -> {
          if (shape.period() != null) {
            VersionDiff.between(before, after, (i, j) -> listener.accept(key, before, i, after, j));
            return;
          }
          int i = latest(shape, before);
          int j = latest(shape, after);
          if (i != NONE || j != NONE) {
            listener.accept(key, before, i, after, j);
          }
        });
  }

  static Counts count(
      HistoryShape shape, Storage storage, ObservationIndex earlier, ObservationIndex later) {
    Counts counts = new Counts();
    candidates(
        shape,
        earlier,
        later,
        (key, before, i, after, j) -> {
          if (i == NONE) {
            counts.added++;
          } else if (j == NONE) {
            counts.removed++;
          } else if (VersionCursor.end(before, i) != VersionCursor.end(after, j)
              || !storage.sameValues(VersionCursor.slot(before, i), VersionCursor.slot(after, j))) {
            counts.changed++;
          }
        });
    return counts;
  }

  private static int latest(HistoryShape shape, Timeline line) {
    return RowList.isRow(shape, line, line.size() - 1) ? line.size() - 1 : NONE;
  }
}
