package dev.varve.jdbc.internal.common;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.function.Supplier;

/** Turns errors into the exceptions that JDBC defines. The error stays on as the cause. */
public final class SqlExceptions {
  private SqlExceptions() {}

  public static SQLException of(SqlError error) {
    String message = error.getMessage();
    String state = error.code().sqlState();
    if (error.code() == ErrorCode.TIMED_OUT || error.code() == ErrorCode.LOCK_TIMEOUT) {
      return new SQLTimeoutException(message, state, error);
    }
    if (error.code() == ErrorCode.AMBIGUOUS_MERGE) {
      return new SQLDataException(message, state, error);
    }
    return switch (state.substring(0, 2)) {
      case "08" -> new SQLNonTransientConnectionException(message, state, error);
      case "0A" -> new SQLFeatureNotSupportedException(message, state, error);
      case "21", "22" -> new SQLDataException(message, state, error);
      case "23" -> new SQLIntegrityConstraintViolationException(message, state, error);
      case "3F", "42" -> new SQLSyntaxErrorException(message, state, error);
      default -> new SQLException(message, state, error);
    };
  }

  /** The result of work that may throw a {@link SqlError}. */
  public static <T> T get(Supplier<T> work) throws SQLException {
    try {
      return work.get();
    } catch (SqlError e) {
      throw of(e);
    }
  }

  public static void run(Runnable work) throws SQLException {
    try {
      work.run();
    } catch (SqlError e) {
      throw of(e);
    }
  }

  public static SQLException notSupported(String feature) {
    return of(ErrorCode.NOT_SUPPORTED.error("%s is not supported.", feature));
  }

  /** A call that the object's state does not allow. */
  public static SQLException invalidState(String message) {
    return of(ErrorCode.INVALID_STATE.error("%s", message));
  }

  /** Checks the number of a column or parameter, and gives it counted from 0. */
  public static int index(int number, int count, String noun) throws SQLException {
    if (number < 1 || number > count) {
      throw of(
          ErrorCode.INVALID_ARGUMENT.error(
              "There is no %s %d. They count from 1, and there are %d.", noun, number, count));
    }
    return number - 1;
  }

  public static void requireNotNegative(long value, String name) throws SQLException {
    if (value < 0) {
      throw of(ErrorCode.INVALID_ARGUMENT.error("The %s cannot be negative: %d.", name, value));
    }
  }

  public static void refuseGeneratedKeys(int choice) throws SQLException {
    if (choice != Statement.NO_GENERATED_KEYS) {
      throw notSupported("Returning generated keys");
    }
  }
}
