package dev.varve.sql.internal.snapshot;

import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.syntax.statement.Snapshot;
import java.util.List;

/** ROLLBACK TO: rows that began at or after a time go, and those that ended then are open again. */
final class RollBack {
  private RollBack() {}

  static Output run(Snapshot.RollbackTo statement, StatementContext context) {
    SnapshotTable table = SnapshotTable.lockFilled(statement.name(), context);
    Sheet stored = table.read();
    Periods.Cut cut = table.cutAt(stored, statement.time(), context);
    int[] later = cut.rowsThat(row -> !cut.startsBefore(row));
    int[] reopened =
        cut.rowsThat(
            row -> cut.startsBefore(row) && !cut.endsBefore(row) && !cut.periods().isOpen(row));
    table.writeEnds(
        stored, later, reopened, TypedColumn.repeat(table.openEnd(), reopened.length), List.of());
    return Output.status(
        "Snapshot %s: %s row(s) removed, %s reopened."
            .formatted(table.name().last(), later.length, reopened.length));
  }
}
