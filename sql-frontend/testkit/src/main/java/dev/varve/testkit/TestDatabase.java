package dev.varve.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.io.Resources;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.varve.jdbc.VarveDriver;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Places;
import dev.varve.testkit.internal.run.Quirk;
import dev.varve.testkit.internal.run.SourceFeeder;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.script.SqlScript;
import dev.varve.testkit.internal.script.Varve;
import dev.varve.testkit.internal.table.Kind;
import dev.varve.testkit.internal.table.ResultTable;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A private, empty database whose manual clock starts at 2026-01-01 00:00:00 UTC. {@link WithVarve}
 * gives one to each JUnit test.
 *
 * <pre>{@code
 * db.given("feed", Rows.csv("id,tier,changed_at\n7,gold,2026-03-09"));
 * db.runResource("load_dim.sql");
 * db.expect("dim").toHave(Rows.csv("id,tier,valid_to\n7,gold,NULL"));
 * }</pre>
 *
 * <p>An SQL error is an {@link UncheckedSqlException} that names its line and column.
 */
public final class TestDatabase implements AutoCloseable {
  private final Connection connection;
  private final Map<SourceTable, SourceFeeder> feeders = new HashMap<>();

  private TestDatabase(Connection connection) {
    this.connection = connection;
  }

  /** A new database, for code that JUnit does not call, such as a jqwik property. */
  public static TestDatabase open() {
    return new TestDatabase(UncheckedSqlException.get(Varve::open));
  }

  /** The JDBC connection, to hand to the code under test. The database ends when it is closed. */
  public Connection connection() {
    return connection;
  }

  /**
   * An independent copy of this database and its session, made in microseconds. Set up once, and
   * fork for each case.
   */
  public TestDatabase fork() {
    return new TestDatabase(UncheckedSqlException.get(() -> VarveDriver.fork(connection)));
  }

  /** Runs statements that are separated by semicolons. */
  public void run(String sql) {
    run(SqlScript.of("SQL", sql));
  }

  /** Runs the script in a file. */
  public void runFile(Path file) {
    try {
      run(SqlScript.of(file.toString(), InputFile.of(file).text()));
    } catch (SqlError e) {
      throw new IllegalArgumentException(e.detail(), e);
    }
  }

  /** Runs a UTF-8 script from the class path, named from its root: {@code sql/schema.sql}. */
  public void runResource(String name) {
    try {
      String text = Resources.toString(Resources.getResource(name.replaceFirst("^/", "")), UTF_8);
      run(SqlScript.of(name, text.replaceFirst("^\uFEFF", "")));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the resource " + name, e);
    }
  }

  /**
   * Moves the clock on to a time in UTC, such as {@code 2026-03-01 10:00}, running what falls due.
   */
  public void setClock(String time) {
    UncheckedSqlException.run(() -> Varve.setClock(connection, Kind.timeOf(time)));
  }

  /** Moves the clock on, running the tasks and refreshes that fall due. */
  public void advanceClock(Duration time) {
    UncheckedSqlException.run(() -> Varve.setClock(connection, Varve.clock(connection).plus(time)));
  }

  /** Makes these the only rows of a table. Columns that they do not name get their defaults. */
  public void given(String table, Rows rows) {
    TableName name = name(table);
    ResultTable typed = rows.typedLike(describe(name), table);
    UncheckedSqlException.run(() -> Write.delete(name, List.of(), List.of()).run(connection));
    insert(name, typed);
  }

  /** Adds rows to a table. Columns that they do not name get their defaults. */
  public void append(String table, Rows rows) {
    insert(name(table), rows.typedLike(describe(name(table)), table));
  }

  /** Loads a batch as the verifier does, once the clock has reached its newest change. */
  public void deliver(Source source, List<Change> batch) {
    TableName name = name(requireNonNull(source.spec.table()));
    SourceTable table = SourceTable.of(source.spec, name, describe(name), Places.NONE);
    UncheckedSqlException.run(
        () -> {
          LocalDateTime now = Varve.clock(connection);
          LocalDateTime newest = batch.stream().map(Change::time).reduce(now, Comparators::max);
          // A change's time may be finer than the clock, so it is rounded up.
          Varve.setClock(connection, newest.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS));
          feeders
              .computeIfAbsent(table, SourceFeeder::new)
              .deliver(
                  connection, Sources.of(table).typed(batch), Varve.clock(connection), Quirk.NONE);
        });
  }

  /** Starts a claim about a table or view. */
  @CheckReturnValue
  public Expectation expect(String table) {
    return new Expectation(connection, name(table), HistoryColumns.UNSAID);
  }

  /** Fails unless a query gives just these rows, in any order and in the columns that they name. */
  public void expectQuery(String sql, Rows rows) {
    ResultTable result = UncheckedSqlException.get(() -> ResultTable.query(connection, sql));
    new RowComparison("The query", HistoryColumns.UNSAID).assertEqual(rows, result);
  }

  @Override
  public void close() {
    UncheckedSqlException.run(connection::close);
  }

  private void run(SqlScript script) {
    UncheckedSqlException.run(() -> script.run(connection));
  }

  private void insert(TableName name, ResultTable rows) {
    if (!rows.rows().isEmpty()) {
      UncheckedSqlException.run(
          () -> Write.insert(name, rows.columns(), rows.rows()).run(connection));
    }
  }

  private ResultTable describe(TableName name) {
    return UncheckedSqlException.get(
        () -> ResultTable.query(connection, "SELECT * FROM " + name + " LIMIT 0"));
  }

  private static TableName name(String table) {
    try {
      return TableName.inVarve(table);
    } catch (SqlError e) {
      throw new IllegalArgumentException(
          "'" + table + "' is not the name of a table. " + e.detail(), e);
    }
  }
}
