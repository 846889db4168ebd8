package dev.varve.engine.internal.store;

import static dev.varve.engine.internal.column.Column.NO_ROW;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The records of what happened to a table. A record inserts or deletes one row, and an update is a
 * delete followed directly by an insert of the same identity.
 */
public final class Changes {
  private final Images images;
  private final BitSet deletes;
  private final BitSet updates;

  private Changes(Images images, BitSet deletes, BitSet updates) {
    this.images = images;
    this.deletes = deletes;
    this.updates = updates;
  }

  /** Every row of a state, as an insert. */
  public static Changes insertionOf(TableState state) {
    return inserts(state.differenceFrom(state.truncate()).added());
  }

  /** The state's rows with the {@linkplain #rowIds row id} in place of the handle. */
  public static RowSource withRowIds(long origin, TableState state) {
    return new RowSource() {
      @Override
      public int size() {
        return state.size();
      }

      @Override
      public RowBatch scan() {
        return identified(state.scan());
      }

      @Override
      public RowBatch lookup(int[] columns, RowBatch keys) {
        return Ints.contains(columns, state.fieldCount())
            ? scan()
            : identified(state.lookup(columns, keys));
      }

      private RowBatch identified(RowBatch rows) {
        RowBatch fields = rows.project(RowNumbers.range(0, state.fieldCount()));
        return fields.beside(new RowIds(origin, state.identities(rows)));
      }
    };
  }

  static Changes inserts(Images images) {
    return new Changes(images, new BitSet(), new BitSet());
  }

  /** The fewest records that have the effect of the delta. */
  static Changes net(Delta delta) {
    Images removed = delta.removed();
    Images added = delta.added();
    if (removed.size() == 0) {
      return inserts(added);
    }
    int[] successors = successors(delta);
    RowNumbers records = new RowNumbers();
    BitSet deletes = new BitSet();
    BitSet updates = new BitSet();
    BitSet paired = new BitSet();
    for (int row = 0; row < removed.size(); row++) {
      int successor = successors[row];
      if (successor == NO_ROW) {
        deletes.set(records.size());
        records.add(row);
        continue;
      }
      paired.set(successor);
      if (!removed.rows().identicalRow(row, added.rows(), successor)) {
        deletes.set(records.size());
        updates.set(records.size(), records.size() + 2);
        records.add(row);
        records.add(removed.size() + successor);
      }
    }
    for (int row = paired.nextClearBit(0); row < added.size(); row = paired.nextClearBit(row + 1)) {
      records.add(removed.size() + row);
    }
    Images images = Images.concat(List.of(removed, added)).pick(records.toArray());
    return new Changes(images, deletes, updates);
  }

  /** The one delta that has the effect of several in turn. There is at least one. */
  static Delta compose(List<Delta> deltas) {
    if (deltas.size() == 1) {
      return deltas.get(0);
    }
    List<Images> removed = new ArrayList<>();
    List<Images> added = new ArrayList<>();
    KeyTable identities = new KeyTable(deltas.get(0).added().identities().width());
    // A row shows as removed only where it is first met, and as added only where it is last met.
    for (Delta delta : deltas) {
      removed.add(unseen(delta.removed(), identities));
      unseen(delta.added(), identities);
    }
    identities = new KeyTable(deltas.get(0).added().identities().width());
    for (int i = deltas.size() - 1; i >= 0; i--) {
      added.add(unseen(deltas.get(i).added(), identities));
      unseen(deltas.get(i).removed(), identities);
    }
    return new Delta(Images.concat(removed), Images.concat(Lists.reverse(added)));
  }

  /** The rows that the delta adds, without those that it only updates. */
  static Images inserted(Delta delta) {
    if (delta.removed().size() == 0 || delta.added().size() == 0) {
      return delta.added();
    }
    KeyTable identities = new KeyTable(delta.added().identities().width());
    unseen(delta.removed(), identities);
    return unseen(delta.added(), identities);
  }

  public int size() {
    return images.size();
  }

  /** The row of each record: a column for each of the table's present fields. */
  public RowBatch rows() {
    return images.rows();
  }

  /** Whether the record inserts its row. Otherwise it deletes it. */
  public boolean isInsert(int record) {
    return !deletes.get(record);
  }

  /** Whether the record is one half of an update. */
  public boolean isUpdate(int record) {
    return updates.get(record);
  }

  /**
   * The identity of each record's row, as 40 hexadecimal digits. Worked out on every call.
   *
   * @param origin tells the rows of unrelated tables apart; a clone has that of its source
   */
  public Column rowIds(long origin) {
    return new RowIds(origin, images.identities()).column(0);
  }

  /**
   * These net changes with rows identified by the given fields, so that deleting a row and loading
   * it again is an update, or nothing. Of rows that share a key, only one pair is matched.
   */
  public Changes identifiedBy(int... keyFields) {
    Images keyed = new Images(rows(), rows().project(keyFields));
    BitSet inserts = new BitSet();
    inserts.set(0, size());
    inserts.andNot(deletes);
    return net(
        new Delta(keyed.pick(deletes.stream().toArray()), keyed.pick(inserts.stream().toArray())));
  }

  /** For each removed row, the added row of the same identity, or {@link Column#NO_ROW}. */
  private static int[] successors(Delta delta) {
    int[] successors = new int[delta.removed().size()];
    Arrays.fill(successors, NO_ROW);
    if (delta.added().size() == 0) {
      return successors;
    }
    Column[] removed = delta.removed().identities().columns();
    Column[] added = delta.added().identities().columns();
    KeyTable identities = new KeyTable(added.length);
    int[] unclaimed = new int[delta.added().size()];
    for (int row = 0; row < unclaimed.length; row++) {
      unclaimed[identities.add(added, row)] = row;
    }
    for (int row = 0; row < successors.length; row++) {
      int identity = identities.find(removed, row);
      if (identity != KeyTable.ABSENT) {
        successors[row] = unclaimed[identity];
        unclaimed[identity] = NO_ROW;
      }
    }
    return successors;
  }

  /** The images whose identity is not yet among {@code seen}, to which they are added. */
  private static Images unseen(Images images, KeyTable seen) {
    Column[] identities = images.identities().columns();
    RowNumbers rows = new RowNumbers();
    for (int row = 0; row < images.size(); row++) {
      int known = seen.size();
      if (seen.add(identities, row) == known) {
        rows.add(row);
      }
    }
    return images.pick(rows.toArray());
  }
}
