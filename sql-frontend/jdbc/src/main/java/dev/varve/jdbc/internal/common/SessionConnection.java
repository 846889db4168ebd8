package dev.varve.jdbc.internal.common;

import dev.varve.sql.internal.api.ClientSession;
import java.sql.Connection;
import java.sql.SQLException;

/** A connection as its statements and its metadata see it. */
public interface SessionConnection extends Connection {
  String url();

  /** Fails once the connection is closed. */
  ClientSession session() throws SQLException;

  @Override
  boolean isClosed();
}
