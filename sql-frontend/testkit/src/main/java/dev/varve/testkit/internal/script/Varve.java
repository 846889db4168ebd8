package dev.varve.testkit.internal.script;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.testkit.internal.table.ResultTable;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Objects;

/** Private Varve databases with a manual clock. */
public final class Varve {
  /** What the clock of a fresh database reads. */
  public static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);

  private Varve() {}

  public static Connection open() throws SQLException {
    return DriverManager.getConnection("jdbc:varve:mem:;clock=2026-01-01T00:00:00");
  }

  public static ClientSession session(Connection connection) throws SQLException {
    return connection.unwrap(SessionConnection.class).session();
  }

  public static LocalDateTime clock(Connection connection) throws SQLException {
    Object now = ResultTable.query(connection, "SELECT SYSDATE()").rows().get(0).get(0);
    return (LocalDateTime) Objects.requireNonNull(now);
  }

  /** Moves the clock to a time in UTC, whatever the session's zone. */
  public static void setClock(Connection connection, LocalDateTime time) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement("ALTER CLOCK SET ?")) {
      statement.setObject(1, time);
      statement.execute();
    }
  }
}
