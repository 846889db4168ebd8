package dev.varve.testkit;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.sql.internal.display.TextTable;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Claims about a table. Each reads the table anew, so one expectation serves for several runs.
 *
 * <pre>{@code
 * Expectation dim = db.expect("dim").key("id");
 * dim.toHave(rows);
 * dim.toBeSound();
 * dim.notToChange(() -> db.run(step));
 * }</pre>
 */
public final class Expectation {
  private static final int MOST_FINDINGS = 20;

  private final Connection connection;
  private final TableName table;
  private final HistoryColumns history;

  Expectation(Connection connection, TableName table, HistoryColumns history) {
    this.connection = connection;
    this.table = table;
    this.history = history;
  }

  /** Names the key. A history table or a snapshot knows its own. */
  @CheckReturnValue
  public Expectation key(String column, String... more) {
    return with(
        new HistoryColumns(
            List.copyOf(Lists.asList(column, more)), history.period(), history.openEnd()));
  }

  /** Names the validity columns, unless their names end in valid_from and valid_to. */
  @CheckReturnValue
  public Expectation period(String from, String to) {
    return with(new HistoryColumns(history.key(), List.of(from, to), history.openEnd()));
  }

  /** Says what an open row has for an end instead of NULL, such as {@code 9999-12-31}. */
  @CheckReturnValue
  public Expectation openEnd(String time) {
    return with(new HistoryColumns(history.key(), history.period(), Kind.timeOf(time)));
  }

  /** The table holds just these rows, in any order and in the columns that they name. */
  public void toHave(Rows rows) {
    comparison().assertEqual(rows, contents());
  }

  /** No key or start is NULL, and no period is empty or overlaps another of its key. */
  public void toBeSound() {
    check("");
  }

  /** The history is sound, and each version of a key starts where the one before it ends. */
  public void toBeSoundWithoutGaps() {
    check(" GAPS NOT ALLOWED");
  }

  /**
   * Runs a step, which must remove and add just these rows. An updated row counts as both: removed
   * as it was, and added as it is.
   */
  public void toChange(Runnable step, Rows removed, Rows added) {
    ResultTable before = contents();
    step.run();
    ResultTable after = contents();
    String differences =
        Stream.of(
                comparison()
                    .difference("lost other rows than expected", removed, minus(before, after)),
                comparison()
                    .difference("gained other rows than expected", added, minus(after, before)))
            .flatMap(Optional::stream)
            .collect(joining("\n\n"));
    if (!differences.isEmpty()) {
      throw new AssertionError(differences);
    }
  }

  /** Runs a step, which must leave every row as it was. */
  public void notToChange(Runnable step) {
    toChange(step, Rows.none(), Rows.none());
  }

  private void check(String options) {
    String sql = "CHECK HISTORY " + table + roles() + options;
    ResultTable findings = UncheckedSqlException.get(() -> ResultTable.query(connection, sql));
    int count = findings.rows().size();
    if (count > 0) {
      List<String> lines = new ArrayList<>(List.of(table + " is not a sound history:", ""));
      new TextTable(ResultColumn.labels(findings.columns()), column -> false)
          .print(
              findings.rows().stream().limit(MOST_FINDINGS).map(CellText::shownEach).toList(),
              line -> lines.add("  " + line));
      if (count > MOST_FINDINGS) {
        lines.add("  ... and " + (count - MOST_FINDINGS) + " more");
      }
      throw new AssertionError(String.join("\n", lines));
    }
  }

  private String roles() {
    if (history.equals(HistoryColumns.UNSAID)) {
      return "";
    }
    ResultTable contents = contents();
    Optional<List<ResultColumn>> period = history.periodIn(contents);
    if (history.key().isEmpty() || period.isEmpty()) {
      throw new IllegalStateException(
          "Name the key and the period of " + table + ", with key(...) and period(...).");
    }
    return " KEYS "
        + list(history.keyIn(contents))
        + " PERIOD "
        + list(period.get())
        + (history.openEnd() == null
            ? ""
            : " OPEN END " + Kind.TIMESTAMP.literal(history.openEnd()));
  }

  private String list(List<ResultColumn> columns) {
    return columns.stream().map(table::sql).collect(joining(", ", "(", ")"));
  }

  private ResultTable contents() {
    ResultTable contents = UncheckedSqlException.get(() -> table.read(connection));
    for (String name : Iterables.concat(history.key(), history.period())) {
      if (contents.find(name).isEmpty()) {
        throw new IllegalArgumentException(contents.lacks(table.toString(), name));
      }
    }
    return contents;
  }

  private static ResultTable minus(ResultTable table, ResultTable other) {
    Multiset<List<@Nullable Object>> unmatched = HashMultiset.create(other.rows());
    return new ResultTable(
        table.columns(), table.rows().stream().filter(row -> !unmatched.remove(row)).toList());
  }

  private RowComparison comparison() {
    return new RowComparison(table.toString(), history);
  }

  private Expectation with(HistoryColumns columns) {
    return new Expectation(connection, table, columns);
  }
}
