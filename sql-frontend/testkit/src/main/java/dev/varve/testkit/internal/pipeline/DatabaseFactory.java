package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.script.Varve;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Opens the fresh databases that a pipeline runs on. */
final class DatabaseFactory {
  interface Preparation {
    void prepare(Connection connection) throws SQLException;
  }

  private DatabaseFactory() {}

  /** A prepared database; on Varve, unless there is another. Any failure is the user's mistake. */
  static Connection open(@Nullable Callable<Connection> other, Preparation preparation) {
    Connection connection;
    try {
      connection = other == null ? Varve.open() : other.call();
    } catch (Exception e) {
      throw new InvalidInput("Cannot open the database: " + e.getMessage(), e);
    }
    try {
      preparation.prepare(connection);
      return connection;
    } catch (SQLException e) {
      try {
        connection.close();
      } catch (SQLException another) {
        e.addSuppressed(another);
      }
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }
}
