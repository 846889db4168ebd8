package dev.varve.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ForkedHistoryTest {
  /** A history lists its keys in the order in which its storage first met them. */
  @Test
  void applyInAForkLeavesTheParentsStorageAlone() throws SQLException {
    try (Connection parent = DriverManager.getConnection("jdbc:varve:mem:")) {
      apply(parent, 1);
      try (Connection fork = VarveDriver.fork(parent)) {
        apply(fork, 3);
        apply(parent, 2);
        apply(parent, 3);

        assertThat(keys(parent)).containsExactly(1, 2, 3);
        assertThat(keys(fork)).containsExactly(1, 3);
      }
    }
  }

  private static void apply(Connection connection, int key) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "APPLY CHANGES INTO dim FROM (SELECT %s::INT AS id, 'a' AS tier, '2026-01-01'::DATE AS seen)"
                  .formatted(key)
              + " KEYS (id) SEQUENCE BY seen STORED AS SCD TYPE 2");
    }
  }

  private static List<Integer> keys(Connection connection) throws SQLException {
    List<Integer> keys = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT id FROM dim")) {
      while (rows.next()) {
        keys.add(rows.getInt(1));
      }
    }
    return keys;
  }
}
