package dev.varve.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;

/** Snowflake's own JDBC driver, with everything switched off that would contact another host. */
final class Snowflake {
  private Snowflake() {}

  static Connection connect(VarveServer server) throws SQLException {
    return connect(server.port(), Map.of());
  }

  static Connection connect(int port, Map<String, String> more) throws SQLException {
    assertThat(System.getenv("SNOWFLAKE_DISABLE_MINICORE"))
        .as("the variable SNOWFLAKE_DISABLE_MINICORE, which Maven sets")
        .isEqualTo("true");
    // PUT and GET start a cloud library, which with these asks no metadata server.
    System.setProperty("aws.disableEc2Metadata", "true");
    System.setProperty("GOOGLE_CLOUD_PROJECT", "varve");
    Properties properties = new Properties();
    properties.put("user", "ada");
    properties.put("password", "any");
    properties.putAll(more);
    properties.put("disablePlatformDetection", "true");
    properties.put("disableOCSPChecks", "true");
    properties.put("CLIENT_OUT_OF_BAND_TELEMETRY_ENABLED", "false");
    return DriverManager.getConnection(
        "jdbc:snowflake://127.0.0.1:" + port + "/?ssl=off&account=varve", properties);
  }

  static void run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row as its cells' text, joined by bars: all cells, or those of the given columns. */
  static List<String> rows(Connection connection, String sql, String... columns)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rows(statement.executeQuery(sql), columns);
    }
  }

  static List<String> rows(ResultSet result, String... columns) throws SQLException {
    List<String> rows = new ArrayList<>();
    int width = columns.length > 0 ? columns.length : result.getMetaData().getColumnCount();
    while (result.next()) {
      StringJoiner row = new StringJoiner(" | ");
      for (int i = 0; i < width; i++) {
        row.add(columns.length > 0 ? result.getString(columns[i]) : result.getString(i + 1));
      }
      rows.add(row.toString());
    }
    return rows;
  }
}
