package dev.varve.sql.internal.snapshot;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.snapshot.SnapshotRun;
import dev.varve.sql.internal.snapshot.sheet.Periods;
import dev.varve.sql.internal.snapshot.sheet.Sheet;
import dev.varve.sql.internal.snapshot.sheet.TypedColumn;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Points out what a run wrote as dbt would, but its user may not have meant.
 *
 * @param periods those of the rows before the run
 * @param runTime a cell of their type
 */
record RunWarnings(SnapshotTable table, Periods periods, Object runTime) {
  /** Warns of the writes that brought the stored rows up to a source with some added columns. */
  void give(SnapshotRun.Writes<Object> writes, Sheet stored, Sheet source, List<String> added) {
    if (writes.closesEverything()) {
      table
          .context()
          .warn(
              "This run closed every row of %s. If the source is empty or wrong by accident, undo it with ALTER SNAPSHOT ... ROLLBACK TO '%s'."
                  .formatted(table.name(), periods.print(runTime, table.context().settings())));
    }
    if (!writes.tombstones().isEmpty()) {
      warnOfEarlyTombstones();
    }
    if (writes.unchanged() > 0) {
      warnOfRename(stored, source, added, writes.unchanged());
    }
  }

  /** Beside a DATE updated_at and a timestamp sentinel, only the end keeps the time of day. */
  private void warnOfEarlyTombstones() {
    Formats formats = table.context().settings();
    TypedColumn.repeat(new Value(periods.type(), runTime), 1)
        .firstMovedBy(table.column(Meta.DBT_VALID_FROM).type(), formats)
        .ifPresent(
            loss ->
                table
                    .context()
                    .warn(
                        ("As in dbt, the tombstones of %s have their start rounded, and so overlap the rows that"
                                + " end at %s. Give updated_at and dbt_valid_to_current one type.")
                            .formatted(table.name(), periods.print(runTime, formats))));
  }

  /** A column came while one that open rows still use went, and those rows got no new version. */
  private void warnOfRename(Sheet stored, Sheet source, List<String> added, int unchanged) {
    List<String> gone =
        stored.names().stream()
            .filter(
                column ->
                    !added.isEmpty() && !source.has(column) && !table.options().isMeta(column))
            .filter(column -> isInUse(stored.get(column).cells()))
            .toList();
    if (!gone.isEmpty()) {
      table
          .context()
          .warn(
              ("%s left the source of %s as %s came, which looks like a rename. %s open row(s) did not"
                      + " count as changed, and hold NULL in the new column until they do.")
                  .formatted(
                      String.join(", ", gone), table.name(), String.join(", ", added), unchanged));
    }
  }

  private boolean isInUse(Column cells) {
    return IntStream.range(0, cells.size())
        .anyMatch(row -> periods.isOpen(row) && !cells.isNull(row));
  }
}
