package dev.varve.cli.internal.check;

import static java.util.stream.Collectors.joining;

import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.timeline.DrawnHistory;
import dev.varve.cli.internal.timeline.Instants;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs CHECK HISTORY over rows that were read from files. */
final class Audit {
  private Audit() {}

  static PrintedRows run(DrawnHistory history, Optional<PrintedRows> source, boolean noGaps) {
    PrintedRows rows = history.rows();
    SqlType time = rows.type(history.to());
    List<Value> openEnd =
        history.openEnd() == null
            ? List.of()
            : List.of(new Value(time, Instants.cell(time, history.openEnd(), "--open-end")));
    String check =
        "CHECK HISTORY EXPORT KEYS (%s) PERIOD (%s, %s%s)"
                .formatted(
                    history.keys().stream().map(key -> name(rows, key)).collect(joining(", ")),
                    name(rows, history.from()),
                    name(rows, history.to()),
                    history.lastMoment().isZero() ? "" : " INCLUSIVE")
            + (openEnd.isEmpty() ? "" : " OPEN END ?")
            + (noGaps ? " GAPS NOT ALLOWED" : "")
            + (source.isEmpty() ? "" : " AGAINST SOURCE");
    try (ClientSession session = Database.create(null).connect()) {
      store(session, "EXPORT", rows);
      source.ifPresent(current -> store(session, "SOURCE", current));
      Result findings = session.execute(check, openEnd);
      return PrintedRows.of(findings.fields(), findings.rows(), Formats.DEFAULT);
    } catch (SqlError e) {
      // The statement is not the user's, so a place in it would only mislead.
      throw new BadInput("%s", e.detail());
    }
  }

  private static void store(ClientSession session, String table, PrintedRows rows) {
    List<Field> fields =
        IntStream.range(0, rows.width())
            .mapToObj(
                column ->
                    new Field(ColumnNames.sqlName(rows.names().get(column)), rows.type(column)))
            .toList();
    session.load(table, fields, rows.cells());
  }

  private static String name(PrintedRows rows, int column) {
    return '"' + ColumnNames.sqlName(rows.names().get(column)).replace("\"", "\"\"") + '"';
  }
}
