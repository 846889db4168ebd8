package dev.varve.sql.internal.session;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.column.Rows;
import dev.varve.engine.internal.store.Changes;
import dev.varve.engine.internal.store.Table;
import dev.varve.engine.internal.store.TableState;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.execution.TableChanges;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** A table's changes between two commits, read from its log through today's columns. */
final class LoggedChanges implements TableChanges {
  /** In place of the first commit: the table starts out empty, so that every row is an insert. */
  static final long FROM_NOTHING = -1;

  private final TableDefinition table;
  private final long from;
  private final long to;
  private final Supplier<Changes> changes;

  private LoggedChanges(TableDefinition table, long from, long to, Supplier<Changes> changes) {
    this.table = table;
    this.from = from;
    this.to = to;
    this.changes = changes;
  }

  static LoggedChanges of(TableDefinition table, long from, long to, boolean appendOnly) {
    Table storage = table.storage();
    if (from == FROM_NOTHING) {
      return new LoggedChanges(table, from, to, () -> Changes.insertionOf(storage.stateAsOf(to)));
    }
    return new LoggedChanges(
        table,
        from,
        to,
        () -> appendOnly ? storage.appendOnlyChanges(from, to) : storage.netChanges(from, to));
  }

  /** These net changes with rows told apart by the table's key, if it has one marked RELY. */
  LoggedChanges byReliableKey() {
    Optional<TableConstraint.Key> key = table.primaryKey().filter(TableConstraint.Key::rely);
    if (key.isEmpty() || table.validity() != null) {
      return this;
    }
    int[] fields = key.get().fields().stream().mapToInt(Integer::intValue).toArray();
    return new LoggedChanges(table, from, to, () -> changes.get().identifiedBy(fields));
  }

  @Override
  public Rows records() {
    Changes records = changes.get();
    Rows metadata =
        Rows.lazy(
            records.size(),
            METADATA.size(),
            index ->
                switch (index) {
                  case 0 -> each(records, row -> records.isInsert(row) ? "INSERT" : "DELETE");
                  case 1 -> each(records, row -> records.isUpdate(row) ? 1L : 0L);
                  default -> records.rowIds();
                });
    return table.project(records.rows()).beside(metadata);
  }

  @Override
  public RowSource before() {
    Table storage = table.storage();
    return withIds(
        from == FROM_NOTHING ? storage.stateAsOf(to).truncate() : storage.stateAsOf(from));
  }

  @Override
  public RowSource after() {
    return withIds(table.storage().stateAsOf(to));
  }

  private RowSource withIds(TableState state) {
    return table.project(Changes.withRowIds(state), state.fieldCount());
  }

  private static Column each(Changes records, IntFunction<Object> cell) {
    ColumnBuilder column = new ColumnBuilder(records.size());
    for (int row = 0; row < records.size(); row++) {
      column.add(cell.apply(row));
    }
    return column.build();
  }
}
