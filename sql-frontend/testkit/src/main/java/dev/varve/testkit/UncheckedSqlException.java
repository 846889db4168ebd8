package dev.varve.testkit;

import java.sql.SQLException;
import java.util.Objects;

/** An SQL error, which a test need not declare. Its cause is the {@link SQLException}. */
public final class UncheckedSqlException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  UncheckedSqlException(SQLException cause) {
    super(cause.getMessage(), cause);
  }

  @Override
  public synchronized SQLException getCause() {
    return (SQLException) Objects.requireNonNull(super.getCause());
  }

  interface Work<T> {
    T run() throws SQLException;
  }

  interface Action {
    void run() throws SQLException;
  }

  static <T> T get(Work<T> work) {
    try {
      return work.run();
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    }
  }

  static void run(Action action) {
    try {
      action.run();
    } catch (SQLException e) {
      throw new UncheckedSqlException(e);
    }
  }
}
