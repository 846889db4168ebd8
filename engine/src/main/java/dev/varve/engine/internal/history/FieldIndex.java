package dev.varve.engine.internal.history;

import static dev.varve.engine.internal.timeline.VersionDiff.NONE;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.rules.ObservationIndex;
import java.util.Arrays;

/**
 * Finds rows by fields that do not include the whole key. It maps their cells to the key and start
 * of every row that has had them, and the caller looks those up in its own state.
 *
 * <p>It follows whichever state asks, by adding the rows in which that differs from the last one
 * that asked. Nothing is removed, so it starts afresh once half of it may be stale.
 */
final class FieldIndex {
  /** Receives a row that may match, and may no longer exist. */
  interface Matches {
    void accept(int key, long start);
  }

  private static final int END = -1;
  private static final int MIN_STALE = 64;

  private final HistoryShape shape;
  private final Storage storage;
  private final int[] fields;
  private Postings postings;

  FieldIndex(HistoryShape shape, Storage storage, int[] fields) {
    this.shape = shape;
    this.storage = storage;
    this.fields = fields;
    this.postings = new Postings();
  }

  synchronized void find(
      ObservationIndex observations, int rowCount, RowBatch wanted, Matches matches) {
    // Taken out while it changes, so that a failure half way leaves an empty index, not a wrong
    // one.
    Postings current = postings;
    postings = new Postings();
    if (current.keys.size() > 2L * rowCount + MIN_STALE) {
      current = new Postings();
    }
    current.follow(observations);
    postings = current;
    current.find(wanted, matches);
  }

  /** For each distinct value, a linked list of rows. */
  private final class Postings {
    final KeyTable values = new KeyTable(fields.length);
    final RowNumbers keys = new RowNumbers();
    final RowNumbers next = new RowNumbers();
    long[] starts = {};
    int[] heads = {};
    ObservationIndex indexed = new ObservationIndex();

    void follow(ObservationIndex observations) {
      RowList fresh = new RowList(shape, storage, 0);
      RowDiff.candidates(
          shape,
          indexed,
          observations,
          (key, before, i, after, j) -> {
            if (j != NONE) {
              fresh.add(key, after, j);
            }
          });
      RowBatch rows = fresh.rows();
      Column[] cells = rows.project(fields).columns();
      for (int row = 0; row < rows.size(); row++) {
        int known = values.size();
        int value = values.add(cells, row);
        link(value, value == known ? END : heads[value], fresh.key(row), fresh.start(row));
      }
      indexed = observations;
    }

    void link(int value, int head, int key, long start) {
      int posting = keys.size();
      if (posting == starts.length) {
        starts = Arrays.copyOf(starts, 2 * posting + 8);
      }
      if (value == heads.length) {
        heads = Arrays.copyOf(heads, 2 * value + 8);
      }
      keys.add(key);
      next.add(head);
      starts[posting] = start;
      heads[value] = posting;
    }

    void find(RowBatch wanted, Matches matches) {
      Column[] cells = wanted.columns();
      for (int row = 0; row < wanted.size(); row++) {
        int value = values.find(cells, row);
        int posting = value == KeyTable.ABSENT ? END : heads[value];
        for (; posting != END; posting = next.get(posting)) {
          matches.accept(keys.get(posting), starts[posting]);
        }
      }
    }
  }
}
