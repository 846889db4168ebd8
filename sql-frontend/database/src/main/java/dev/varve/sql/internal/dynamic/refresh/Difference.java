package dev.varve.sql.internal.dynamic.refresh;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.store.Edit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Works out the edit that leads from a table's rows to others. Rows are compared as multisets. */
final class Difference {
  private static final int NONE = Column.NO_ROW;

  private Difference() {}

  /**
   * Leaves alone the stored rows that are still wanted.
   *
   * @param stored with their handles
   * @param key the columns that make a changed row an update; null if it is a deletion and an
   *     insert
   */
  static Edit between(RowBatch stored, RowBatch wanted, int width, int @Nullable [] key) {
    int[] twins = match(exactly(stored, width), exactly(wanted, width));
    RowBatch gone = stored.keep(unmatched(twins));
    RowBatch added = wanted.keep(unused(twins, wanted.size()));
    int[] successors =
        key == null ? none(gone.size()) : match(gone.project(key), added.project(key));
    RowBatch rows = added.project(RowNumbers.range(0, width));
    return edit(gone.column(gone.width() - 1), rows, successors);
  }

  /**
   * Applies change records. It is empty if a row that they delete is not in the table.
   *
   * @param metadata the records' action, whether each is an update, and its row id
   * @param key the columns that make a changed row an update; null if its row id does
   */
  static Optional<Edit> traced(
      RowSource table, RowBatch records, RowBatch metadata, int @Nullable [] key) {
    Column actions = metadata.column(0);
    int[] all = RowNumbers.range(0, records.size());
    int[] deletes = Arrays.stream(all).filter(row -> "DELETE".equals(actions.get(row))).toArray();
    int[] inserts = RowNumbers.without(all, deletes);
    RowBatch gone = records.pick(deletes);
    Column handles = Column.nulls(0);
    if (!gone.isEmpty()) {
      int[] columns = RowNumbers.range(0, records.width());
      KeyTable distinct = new KeyTable(columns.length);
      distinct.addAll(gone.columns(), gone.size());
      RowBatch candidates = table.lookup(columns, distinct.keys());
      int[] found = match(exactly(gone, columns.length), exactly(candidates, columns.length));
      if (unmatched(found).length > 0) {
        return Optional.empty();
      }
      handles = candidates.column(columns.length, found);
    }
    RowBatch withIds = records.beside(metadata.project(2));
    RowBatch stored = withIds.pick(deletes).beside(RowBatch.of(deletes.length, handles));
    return Optional.of(
        between(
            stored,
            withIds.pick(inserts),
            records.width(),
            key == null ? new int[] {records.width()} : key));
  }

  /** Each handle's row gives way to its successor among the added rows, or is deleted. */
  private static Edit edit(Column handles, RowBatch added, int[] successors) {
    int[] deleted = unmatched(successors);
    int[] updated = RowNumbers.without(RowNumbers.range(0, successors.length), deleted);
    return new Edit(
        handles.pick(deleted),
        handles.pick(updated),
        added.pick(RowNumbers.compose(successors, updated)),
        added.keep(unused(successors, added.size())));
  }

  /** For each left row an equal right row, or NONE. No right row is given twice. */
  private static int[] match(RowBatch left, RowBatch right) {
    int[] partners = none(left.size());
    if (left.isEmpty() || right.isEmpty()) {
      return partners;
    }
    KeyTable keys = new KeyTable(right.width());
    int[] numbers = keys.addAll(right.columns(), right.size());
    // The right rows of each key form a chain, whose head is the first that is still free.
    int[] heads = none(keys.size());
    int[] next = new int[right.size()];
    for (int row = right.size() - 1; row >= 0; row--) {
      next[row] = heads[numbers[row]];
      heads[numbers[row]] = row;
    }
    Column[] cells = left.columns();
    for (int row = 0; row < partners.length; row++) {
      int number = keys.find(cells, row);
      if (number != KeyTable.ABSENT && heads[number] != NONE) {
        partners[row] = heads[number];
        heads[number] = next[heads[number]];
      }
    }
    return partners;
  }

  /** The first columns of some rows, such that rows match only if they are identical. */
  private static RowBatch exactly(RowBatch rows, int width) {
    return RowBatch.lazy(rows.size(), width, index -> rows.column(index).exact());
  }

  private static int[] unmatched(int[] partners) {
    return IntStream.range(0, partners.length).filter(row -> partners[row] == NONE).toArray();
  }

  private static int[] unused(int[] partners, int count) {
    BitSet used = new BitSet(count);
    Arrays.stream(partners).filter(row -> row != NONE).forEach(used::set);
    return IntStream.range(0, count).filter(row -> !used.get(row)).toArray();
  }

  private static int[] none(int count) {
    int[] rows = new int[count];
    Arrays.fill(rows, NONE);
    return rows;
  }
}
