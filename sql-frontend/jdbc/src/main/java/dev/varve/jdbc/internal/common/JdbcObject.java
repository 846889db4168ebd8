package dev.varve.jdbc.internal.common;

import java.sql.SQLException;
import java.sql.Wrapper;

/** An object of the driver. None wraps another, so each unwraps only to itself. */
public abstract class JdbcObject implements Wrapper {
  @Override
  public final <T> T unwrap(Class<T> type) throws SQLException {
    if (!isWrapperFor(type)) {
      throw SqlExceptions.notSupported("Unwrapping to " + type.getName());
    }
    return type.cast(this);
  }

  @Override
  public final boolean isWrapperFor(Class<?> type) {
    return type.isInstance(this);
  }
}
