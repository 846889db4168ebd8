package dev.varve.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.jdbc.internal.connection.JdbcConnection;
import dev.varve.sql.internal.api.Database;
import dev.varve.testing.JdbcRows;
import java.lang.ref.WeakReference;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DriverTest {
  @Test
  void privateDatabasesAreApartAndNamedOnesOutliveTheirConnections() throws SQLException {
    for (String url : List.of("jdbc:varve:mem:", "jdbc:varve:mem:driver-shared")) {
      try (Connection db = DriverManager.getConnection(url, "any", "any")) {
        db.createStatement().execute("CREATE TABLE t AS SELECT 1 AS n");
      }
    }
    try (Connection other = DriverManager.getConnection("jdbc:varve:mem:");
        Connection same = DriverManager.getConnection("jdbc:varve:mem:driver-shared")) {
      assertThatThrownBy(() -> JdbcRows.query(other, "SELECT n FROM t"))
          .hasMessageStartingWith("UNKNOWN_OBJECT");
      assertThat(JdbcRows.query(same, "SELECT n FROM t")).containsExactly("1");
    }
  }

  @Test
  void aClosedConnectionLetsGoOfItsPrivateDatabase() throws SQLException {
    JdbcConnection db = (JdbcConnection) DriverManager.getConnection("jdbc:varve:mem:");
    Statement statement = db.createStatement();
    statement.execute("CREATE TABLE t AS SELECT 1 AS n; SELECT * FROM t");
    WeakReference<Database> instance = new WeakReference<>(db.session().database());

    db.close();
    System.gc();

    assertThat(instance.get()).isNull();
    assertThat(statement.isClosed()).isTrue();
    assertThatThrownBy(() -> statement.execute("SELECT 1"))
        .isInstanceOf(SQLNonTransientConnectionException.class);
  }

  @Test
  void clockAndSeedMakeRunsRepeatable() throws SQLException {
    String url = "jdbc:varve:mem:;clock=2026-03-01T09:00:00+09:00;SEED=7;";
    String query = "SELECT SYSDATE(), UUID_STRING()";
    try (Connection first = DriverManager.getConnection(url);
        Connection second = DriverManager.getConnection(url)) {
      List<String> rows = JdbcRows.query(first, query);

      assertThat(rows.get(0)).startsWith("2026-03-01 00:00:00.000 | ");
      assertThat(JdbcRows.query(second, query)).isEqualTo(rows);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      jdbc:varve:file:x             | A Varve URL is jdbc:varve:mem:
      jdbc:varve:mem:;clokc=1       | unknown setting 'clokc'. The settings are clock and seed
      jdbc:varve:mem:;clock=noon    | clock must be a time
      jdbc:varve:mem:;seed=1.5      | seed must be a whole number
      jdbc:varve:mem:;seed          | takes exactly one value
      jdbc:varve:mem:;seed=1;seed=2 | takes exactly one value
      jdbc:varve:mem:seed=1         | A setting follows a semicolon
      """)
  void explainsABadUrl(String url, String message) {
    assertThatThrownBy(() -> DriverManager.getConnection(url))
        .isInstanceOf(SQLNonTransientConnectionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aSharedDatabaseKeepsItsFirstSettings() throws SQLException {
    DriverManager.getConnection("jdbc:varve:mem:driver-settings;seed=1").close();
    DriverManager.getConnection("jdbc:varve:mem:driver-settings;seed=1").close();

    assertThatThrownBy(() -> DriverManager.getConnection("jdbc:varve:mem:driver-settings;seed=2"))
        .hasMessageContaining("was created with seed=1");
    assertThatThrownBy(
            () -> DriverManager.getConnection("jdbc:varve:mem:driver-settings;clock=2026-01-01"))
        .hasMessageContaining("no clock setting");
  }
}
