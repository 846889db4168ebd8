package dev.varve.engine.internal.store;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A store with a manual clock, and short ways to write and read its tables. */
final class Fixture {
  static final LockWait PATIENT = LockWait.upTo(Duration.ofSeconds(30));

  Instant now = Instant.parse("2026-01-01T00:00:00Z");
  Store<Claims> store = new Store<>(() -> now, Claims.DEFAULT);

  TablePast past(Table table) {
    return store.latest().past(table);
  }

  TableState latest(Table table) {
    return past(table).stateAsOf(store.latest().commit());
  }

  void claim(Table table, Duration retention, long pinnedFrom) {
    store.amend(claims -> claims.with(table, retention, pinnedFrom));
  }

  Table create(TableState state) {
    try (Transaction transaction = store.begin()) {
      Table table = transaction.create(state);
      transaction.commit();
      return table;
    }
  }

  /** A table of rows {@code (i, 0)} for each {@code i} below {@code size}. */
  Table createNumbered(int size) {
    return create(PlainState.empty(2).edit(Edit.insert(numbered(0, size))));
  }

  /** Commits some writes to a locked table, and gives the commit's number. */
  long write(Table table, Consumer<Transaction> writes) {
    try (Transaction transaction = store.begin()) {
      transaction.lock(table, PATIENT);
      writes.accept(transaction);
      return transaction.commit().number();
    }
  }

  static RowBatch numbered(int from, int to) {
    long[] keys = IntStream.range(from, to).asLongStream().toArray();
    return RowBatch.of(keys.length, Column.wrap(keys), Column.repeat(0L, keys.length));
  }

  static RowBatch row(Object... cells) {
    return RowBatch.ofCells(cells.length, List.of(Arrays.asList(cells)));
  }

  /** The row, with its handle, whose first field holds the key. */
  static RowBatch find(TableState state, long key) {
    RowBatch candidates = state.lookup(new int[] {0}, row(key));
    Column keys = candidates.column(0);
    return candidates.pick(
        IntStream.range(0, candidates.size()).filter(row -> keys.narrow(row) == key).toArray());
  }

  static void set(Transaction transaction, Table table, long key, long value) {
    Column handles = handles(find(transaction.read(table), key));
    transaction.edit(table, Edit.update(handles, row(key, value)));
  }

  static Column handles(RowBatch rows) {
    return rows.column(rows.width() - 1);
  }

  static List<List<Object>> contents(TableState state) {
    return cells(state.scan().project(RowNumbers.range(0, state.fieldCount())));
  }

  static List<List<Object>> cells(RowBatch rows) {
    return IntStream.range(0, rows.size()).mapToObj(rows::row).toList();
  }

  /** Each record as text: {@code +} or {@code -}, doubled for half of an update, then the row. */
  static List<String> records(Changes changes) {
    List<String> records = new ArrayList<>();
    for (int record = 0; record < changes.size(); record++) {
      String sign = changes.isInsert(record) ? "+" : "-";
      records.add(sign.repeat(changes.isUpdate(record) ? 2 : 1) + changes.rows().row(record));
    }
    return records;
  }
}
