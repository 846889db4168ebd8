package dev.varve.jdbc.internal.common;

import dev.varve.sql.internal.session.Session;
import java.sql.Connection;
import java.sql.SQLException;

/** A connection as its statements and its metadata see it. */
public interface SessionConnection extends Connection {
  String url();

  /** Fails once the connection is closed. */
  Session session() throws SQLException;

  @Override
  boolean isClosed();
}
