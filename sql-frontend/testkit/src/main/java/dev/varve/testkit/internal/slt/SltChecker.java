package dev.varve.testkit.internal.slt;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.run.ScratchDatabase;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableDiff;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs records, and says how each failed to hold. */
record SltChecker(String file, ScratchDatabase sandbox, Function<SqlScript, Step> steps) {
  private static final String SEPARATOR = " | ";

  Optional<String> check(SltRecord record) {
    try {
      return fault(record).map(fault -> file + ":" + record.line() + ": " + fault);
    } catch (SQLException e) {
      return Optional.of(String.valueOf(record.sql().parts().get(0).located(e).getMessage()));
    }
  }

  private Optional<String> fault(SltRecord record) throws SQLException {
    Connection connection = sandbox.connection();
    if (record instanceof SltRecord.Ties ties) {
      sandbox.session().database().reverseTies(ties.reversed());
      return Optional.empty();
    }
    if (record instanceof SltRecord.Runs runs) {
      return new StepRun()
          .ticking(runs.ticks())
          .dyingAfter(runs.lifetime())
          .run(
              steps.apply(runs.sql()),
              statement -> refills(statement, runs.kept()),
              Map.of(),
              sandbox)
          .map(StepFailure::message);
    }
    if (record instanceof SltRecord.Query query) {
      return compare(query, ResultTable.query(connection, query.sql().text()));
    }
    try (Statement statement = connection.createStatement()) {
      if (record instanceof SltRecord.Fails fails) {
        return expectError(statement, fails);
      }
      if (record instanceof SltRecord.Counts counts) {
        long count = statement.executeLargeUpdate(counts.sql().text());
        return count == counts.count()
            ? Optional.empty()
            : Optional.of(
                "Expected an update count of " + counts.count() + ", but it was " + count + ".");
      }
      statement.execute(record.sql().text());
      return Optional.empty();
    }
  }

  private static boolean refills(Outline statement, List<String> tables) {
    return Set.of(Outline.Action.COPY, Outline.Action.DELETE, Outline.Action.CREATE_TABLE)
            .contains(statement.action())
        && statement.subjects().stream()
            .anyMatch(
                name ->
                    tables.stream()
                        .anyMatch(QualifiedName.quoteIfNeeded(name.last())::equalsIgnoreCase));
  }

  private static Optional<String> expectError(Statement statement, SltRecord.Fails record)
      throws SQLException {
    try {
      statement.execute(record.sql().text());
      return Optional.of("Expected an error, but the statement succeeded.");
    } catch (SQLException e) {
      if (ErrorCode.INTERNAL_ERROR.sqlState().equals(e.getSQLState())) {
        throw e;
      }
      String message = String.valueOf(e.getMessage());
      return message.toLowerCase(Locale.ROOT).contains(record.word().toLowerCase(Locale.ROOT))
          ? Optional.empty()
          : Optional.of(
              "Expected an error that says '" + record.word() + "', but it was: " + message);
    }
  }

  private static Optional<String> compare(SltRecord.Query query, ResultTable result) {
    List<ResultColumn> columns = result.columns();
    Stream<List<String>> actual =
        result.rows().stream()
            .map(row -> String.join(SEPARATOR, row.stream().map(CellText::text).toList()))
            .map(line -> cells(DisplayText.printable(line), columns));
    Stream<List<String>> expected =
        query.rows().stream().map(line -> cells(DisplayText.printable(line), columns));
    if (query.anyOrder()) {
      actual = actual.sorted(Comparator.comparing(Object::toString));
      expected = expected.sorted(Comparator.comparing(Object::toString));
    }
    TableDiff diff =
        new TableDiff(ResultColumn.labels(columns), expected.toList(), actual.toList());
    return diff.isEmpty() ? Optional.empty() : Optional.of("The query gave other rows.\n" + diff);
  }

  /**
   * Cuts a line into exactly one cell for each column. Both sides go through this, so a value that
   * holds the separator still matches itself.
   */
  private static List<String> cells(String line, List<ResultColumn> columns) {
    List<String> cells =
        new ArrayList<>(Splitter.on(SEPARATOR).limit(columns.size()).splitToList(line));
    for (int i = 0; i < cells.size(); i++) {
      Kind kind = columns.get(i).kind();
      if (kind.isNumber() || kind == Kind.JSON) {
        cells.set(i, kind.cell(cells.get(i)).map(CellText::text).orElse(cells.get(i)));
      }
    }
    while (cells.size() < columns.size()) {
      cells.add("");
    }
    return cells;
  }
}
