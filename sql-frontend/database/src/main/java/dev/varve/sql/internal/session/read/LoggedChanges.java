package dev.varve.sql.internal.session.read;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;
import dev.varve.engine.internal.store.Changes;
import dev.varve.engine.internal.store.TablePast;
import dev.varve.engine.internal.store.TableState;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableConstraint;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.session.transaction.StatementAttempt;
import java.util.function.IntFunction;

/** A table's changes between two commits, read from its log through today's columns. */
final class LoggedChanges implements TableChanges {
  /** In place of the first commit: the table starts out empty, so that every row is an insert. */
  static final long FROM_NOTHING = -1;

  private final StatementAttempt run;
  private final SchemaObject<TableDefinition> table;
  private final long from;
  private final long to;
  private final Mode mode;

  /** Which records are wanted. */
  enum Mode {
    NET,
    /** Net changes with rows told apart by the table's key, if it has one marked RELY. */
    NET_BY_RELIABLE_KEY,
    INSERTS;

    static Mode of(boolean appendOnly) {
      return appendOnly ? INSERTS : NET;
    }
  }

  LoggedChanges(
      StatementAttempt run, SchemaObject<TableDefinition> table, long from, long to, Mode mode) {
    this.run = run;
    this.table = table;
    this.from = from;
    this.to = to;
    this.mode = mode;
  }

  @Override
  public RowBatch records() {
    Changes records = changes(run.log(table));
    NarrowedColumns.check(table, from, records::rows);
    RowBatch metadata =
        RowBatch.lazy(
            records.size(),
            METADATA.size(),
            index ->
                switch (index) {
                  case 0 -> each(records, row -> records.isInsert(row) ? "INSERT" : "DELETE");
                  case 1 -> each(records, row -> records.isUpdate(row) ? 1L : 0L);
                  default -> records.rowIds(origin());
                });
    return table.definition().mapping().project(records.rows()).beside(metadata);
  }

  @Override
  public RowSource before() {
    return withIds(from == FROM_NOTHING ? stateAsOf(to).truncate() : stateAsOf(from));
  }

  @Override
  public RowSource after() {
    return withIds(stateAsOf(to));
  }

  private Changes changes(TablePast log) {
    if (from == FROM_NOTHING) {
      return Changes.insertionOf(log.stateAsOf(to));
    }
    if (mode == Mode.INSERTS) {
      return log.appendOnlyChanges(from, to);
    }
    Changes net = log.netChanges(from, to);
    // A history's key is shared by all its versions, whose own identity is already reliable.
    return mode == Mode.NET || table.definition().validity() != null
        ? net
        : table
            .definition()
            .primaryKey()
            .filter(TableConstraint.Key::rely)
            .map(key -> net.identifiedBy(Ints.toArray(key.fields())))
            .orElse(net);
  }

  private TableState stateAsOf(long commit) {
    TableState state = run.log(table).stateAsOf(commit);
    NarrowedColumns.check(table, commit, state::scan);
    return state;
  }

  private RowSource withIds(TableState state) {
    return table
        .definition()
        .mapping()
        .project(Changes.withRowIds(origin(), state), state.fieldCount());
  }

  private long origin() {
    return table.definition().lineage().origin();
  }

  private static Column each(Changes records, IntFunction<Object> cell) {
    ColumnBuilder column = new ColumnBuilder(records.size());
    for (int row = 0; row < records.size(); row++) {
      column.add(cell.apply(row));
    }
    return column.build();
  }
}
