package dev.varve.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.server.internal.Access;
import dev.varve.server.internal.Accounts;
import dev.varve.server.internal.Listener;
import dev.varve.sql.internal.api.Database;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import net.snowflake.client.api.connection.SnowflakeConnection;
import net.snowflake.client.api.statement.SnowflakeStatement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins, statements, transactions and errors, through Snowflake's JDBC driver. */
class SessionsTest extends Served {
  @Test
  void loginChoosesPlaceAndParameters() throws SQLException {
    Map<String, String> login =
        Map.of(
            "db",
            "shop",
            "schema",
            "\"Raw\"",
            "warehouse",
            "wh",
            "role",
            "loader",
            "timezone",
            "Asia/Tokyo");
    try (Connection other = Snowflake.connect(server.port(), login)) {
      Snowflake.run(other, "CREATE TABLE t AS SELECT HOUR(CURRENT_TIMESTAMP()) AS h");

      assertThat(other.getCatalog()).isEqualTo("SHOP");
      assertThat(
              Snowflake.rows(other, "SELECT CURRENT_USER(), CURRENT_ROLE(), CURRENT_WAREHOUSE()"))
          .containsExactly("ADA | LOADER | WH");
    }
    assertThat(rows("SELECT * FROM shop.\"Raw\".t")).containsExactly("9");
  }

  @Test
  void loginAndSqlGiveTheSameVersion() throws SQLException {
    assertThat(rows("SELECT CURRENT_VERSION()"))
        .containsExactly(connection.getMetaData().getDatabaseProductVersion());
  }

  @Test
  void clientMayCreateItsOwnDatabaseAndSchema() throws SQLException {
    try (Connection other = Snowflake.connect(server.port(), Map.of("db", "d", "schema", "s"))) {
      Snowflake.run(other, "CREATE DATABASE d", "CREATE SCHEMA s", "CREATE TABLE t (id INT)");
    }
    assertThat(rows("SELECT COUNT(*) FROM d.s.t")).containsExactly("0");
  }

  @Test
  void loginRefusesAParameterThatWouldBeIgnored() {
    assertThatThrownBy(
            () ->
                Snowflake.connect(server.port(), Map.of("QUOTED_IDENTIFIERS_IGNORE_CASE", "true")))
        .hasMessageContaining("QUOTED_IDENTIFIERS_IGNORE_CASE = true is not supported");
  }

  @Test
  void writesGiveUpdateCounts() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      assertThat(statement.executeUpdate("CREATE TABLE t (id INT)")).isZero();
      assertThat(statement.executeUpdate("INSERT INTO t VALUES (1), (2), (3)")).isEqualTo(3);
      assertThat(statement.executeUpdate("UPDATE t SET id = -id WHERE id > 1")).isEqualTo(2);
      assertThat(statement.executeUpdate("DELETE FROM t WHERE id = -3")).isEqualTo(1);
      assertThat(
              statement.executeUpdate(
                  """
                  MERGE INTO t USING (SELECT 1 AS id UNION SELECT 5) s ON t.id = s.id
                  WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (id)"""))
          .isEqualTo(2);
      assertThat(statement.executeUpdate("TRUNCATE TABLE t")).isZero();
    }
  }

  @Test
  void othersSeeATransactionOnlyOnceItCommits() throws SQLException {
    run("CREATE TABLE t (id INT)");
    try (Connection writer = Snowflake.connect(server)) {
      writer.setAutoCommit(false);
      Snowflake.run(writer, "INSERT INTO t VALUES (1)");
      writer.rollback();
      Snowflake.run(writer, "INSERT INTO t VALUES (2)");
      assertThat(rows("SELECT * FROM t")).isEmpty();
      writer.commit();
      Snowflake.run(writer, "UPDATE t SET id = 3");
    }
    run("UPDATE t SET id = id * 10");

    assertThat(rows("SELECT * FROM t")).containsExactly("20");
  }

  @Test
  void variablesAndTemporaryTablesBelongToOneClient() throws SQLException {
    run("SET v = 1", "CREATE TEMPORARY TABLE t AS SELECT $v AS v");
    try (Connection other = Snowflake.connect(server)) {
      assertThatThrownBy(() -> Snowflake.run(other, "SELECT $v")).hasMessageContaining("$V");
      Snowflake.run(other, "SET v = 2", "CREATE TEMPORARY TABLE t AS SELECT $v AS v");

      assertThat(Snowflake.rows(other, "SELECT v, $v FROM t")).containsExactly("2 | 2");
    }
    assertThat(rows("SELECT v, $v FROM t")).containsExactly("1 | 1");
  }

  @Test
  void clientsAtOnceLoseNoUpdate() throws Exception {
    run("CREATE TABLE counter (n INT)", "INSERT INTO counter VALUES (0)");
    Callable<Void> client =
        () -> {
          try (Connection own = Snowflake.connect(server)) {
            for (int i = 0; i < 20; i++) {
              Snowflake.run(own, "BEGIN", "UPDATE counter SET n = n + 1", "COMMIT");
            }
          }
          return null;
        };
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(4, client))) {
        done.get();
      }
    } finally {
      threads.shutdown();
    }

    assertThat(rows("SELECT * FROM counter")).containsExactly("80");
  }

  @Test
  void driverCancelsAStatementThatWaits() throws SQLException {
    run("CREATE TABLE t (id INT)", "INSERT INTO t VALUES (1)", "BEGIN", "UPDATE t SET id = 2");
    try (Connection other = Snowflake.connect(server.port(), Map.of("LOCK_TIMEOUT", "600"));
        Statement waiting = other.createStatement()) {
      waiting.setQueryTimeout(1);

      assertThatThrownBy(() -> waiting.execute("DELETE FROM t WHERE id = 1"))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(604));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT 1 +                       | 1003   | 42000 | line 1, column 11
          SELECT nope                      | 904    | 42000 | NOPE
          DESCRIBE TABLE nope              | 2003   | 42S02 | does not exist or not authorized
          DESCRIBE TABLE nope.t            | 2003   | 02000 | does not exist or not authorized
          SHOW OBJECTS IN varve.nope       | 2043   | 02000 | VARVE.NOPE
          CREATE SCHEMA public             | 2002   | 42710 | already exists
          /* nothing */                    | 900    | 42000 | Empty SQL statement
          SELECT 1 / 0                     | 100051 | 22012 | zero
          SELECT 'x'::INT                  | 100038 | 22018 | not a valid
          SELECT 'x'::DATE                 | 100040 | 22007 | not a valid
          SELECT 'x'::TIMESTAMP            | 100035 | 22007 | not a valid
          SELECT '345.1'::NUMBER(4, 2)     | 100039 | 22003 | out of range
          SELECT 345.1::NUMBER(4, 2)       | 100046 | 22003 | out of range
          SELECT PARSE_JSON('{')           | 100069 | 22P02 | not valid JSON
          SELECT PARSE_JSON('[]')::INT     | 100071 | 22000 | cannot be cast
          DECLARE e EXCEPTION (-20002, 'No'); BEGIN RAISE e; END | -20002 | P0001 | No
          SELECT 1; SELECT 2               | 8      | 0A000 | statement count 2
          SELECT * FROM read_csv('a.csv')  | 3001   | 42501 | may not use files
          COPY INTO 'a.csv' FROM (SELECT 1)| 3001   | 42501 | may not use files
          ALTER CLOCK SET '2020-01-01'     | 199999 | 22023 | cannot go back
          """)
  void errorsHaveSnowflakesCodes(String sql, int code, String state, String text)
      throws SQLException {
    assertThatThrownBy(() -> run(sql))
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(
            SQLException.class,
            e ->
                assertThat(e.getErrorCode() + " " + e.getSQLState()).isEqualTo(code + " " + state));
    assertThat(rows("SELECT 1")).containsExactly("1");
  }

  @Test
  void severalStatementsGiveSeveralResults() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.unwrap(SnowflakeStatement.class).setParameter("MULTI_STATEMENT_COUNT", 3);
      statement.execute(
          "CREATE TABLE t (id INT); INSERT INTO t VALUES (1), (2); SELECT SUM(id) FROM t");

      statement.getMoreResults();
      assertThat(statement.getUpdateCount()).isEqualTo(2);
      assertThat(statement.getMoreResults()).isTrue();
      assertThat(Snowflake.rows(statement.getResultSet())).containsExactly("3");
    }
    assertThat(rows("SELECT 1")).containsExactly("1");
  }

  @Test
  void asynchronousQueryReportsWhenItIsRead() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      SnowflakeStatement snowflake = statement.unwrap(SnowflakeStatement.class);
      assertThat(Snowflake.rows(snowflake.executeAsyncQuery("SELECT 7"))).containsExactly("7");

      ResultSet failed = snowflake.executeAsyncQuery("SELECT 1 / 0");
      assertThatThrownBy(failed::next).hasMessageContaining("DIVISION_BY_ZERO");
    }
  }

  @Test
  void asynchronousStatementsReportTogether() throws SQLException {
    try (Statement statement = connection.createStatement()) {
      SnowflakeStatement snowflake = statement.unwrap(SnowflakeStatement.class);
      snowflake.setParameter("MULTI_STATEMENT_COUNT", 2);
      ResultSet both = snowflake.executeAsyncQuery("CREATE TABLE t (n INT); DELETE FROM t");
      snowflake.setParameter("MULTI_STATEMENT_COUNT", 1);

      assertThat(Snowflake.rows(both))
          .containsExactly("Multiple statements executed successfully.");
    }
  }

  @Test
  void driverKnowsToLogInAgainAfterARestart() throws IOException {
    int port = server.port();
    server.close();
    Accounts fresh = Accounts.sharing(Database.create(null));
    try (Listener restarted = Listener.start(fresh, Access.LOCAL, port, warning -> {})) {
      assertThat(restarted.address().getPort()).isEqualTo(port);

      assertThatThrownBy(() -> run("SELECT 1"))
          .isInstanceOfSatisfying(
              SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(390114));
      assertThatCode(connection::close).doesNotThrowAnyException();
    }
  }

  @Test
  void anotherClientReadsAResultByItsQueryId() throws SQLException {
    run("SELECT 7");
    String id = rows("SELECT LAST_QUERY_ID()").get(0);
    try (Connection other = Snowflake.connect(server)) {
      assertThat(Snowflake.rows(other.unwrap(SnowflakeConnection.class).createResultSet(id)))
          .containsExactly("7");
    }
  }

  @Test
  void driverListsTablesAndColumns() throws SQLException {
    run("CREATE TABLE t (id INT NOT NULL, price NUMBER(8,2), name VARCHAR(9))");

    assertThat(
            Snowflake.rows(
                connection.getMetaData().getTables("VARVE", "PUBLIC", "%", null), "TABLE_NAME"))
        .containsExactly("T");
    assertThat(
            Snowflake.rows(
                connection.getMetaData().getColumns("VARVE", "PUBLIC", "T", "%"),
                "COLUMN_NAME",
                "TYPE_NAME",
                "COLUMN_SIZE",
                "IS_NULLABLE"))
        .containsExactly(
            "ID | NUMBER | 38 | NO", "PRICE | NUMBER | 8 | YES", "NAME | VARCHAR | 9 | YES");
  }

  @Test
  void namedDatabaseIsSharedWithVarvesOwnDriver() throws Exception {
    String url = "jdbc:varve:mem:shared_with_server";
    try (VarveServer shared = VarveServer.start(url);
        Connection remote = Snowflake.connect(shared);
        Connection local = DriverManager.getConnection(url)) {
      Snowflake.run(remote, "CREATE OR REPLACE TABLE t AS SELECT 5 AS n");

      assertThat(Snowflake.rows(local, "SELECT * FROM t")).containsExactly("5");
    }
  }
}
