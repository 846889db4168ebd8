package dev.varve.jdbc.internal.connection;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.metadata.JdbcDatabaseMetaData;
import dev.varve.jdbc.internal.statement.JdbcPreparedStatement;
import dev.varve.jdbc.internal.statement.JdbcStatement;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.DatabaseUrl;
import dev.varve.sql.internal.error.ErrorCode;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A connection: one session. Closing it lets go of the session, and so of a private database. */
public final class JdbcConnection extends ConnectionDefaults implements SessionConnection {
  private final String url;
  private volatile @Nullable ClientSession session;

  public JdbcConnection(String url, ClientSession session) {
    this.url = url;
    this.session = session;
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public ClientSession session() throws SQLException {
    ClientSession open = session;
    if (open == null) {
      throw SqlExceptions.of(ErrorCode.CONNECTION_CLOSED.error("The connection is closed."));
    }
    return open;
  }

  /** A connection to a private fork of the database. */
  public JdbcConnection fork() throws SQLException {
    return new JdbcConnection(DatabaseUrl.SCHEME + "mem:", SqlExceptions.get(session()::fork));
  }

  @Override
  public Statement createStatement(int type, int concurrency) throws SQLException {
    checkResultSets(type, concurrency);
    return new JdbcStatement(this, type);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency)
      throws SQLException {
    checkResultSets(type, concurrency);
    return new JdbcPreparedStatement(this, type, sql);
  }

  private void checkResultSets(int type, int concurrency) throws SQLException {
    if (!getMetaData().supportsResultSetConcurrency(type, concurrency)) {
      throw SqlExceptions.notSupported("A result set that is updatable or sensitive to changes");
    }
  }

  @Override
  public DatabaseMetaData getMetaData() throws SQLException {
    session();
    return new JdbcDatabaseMetaData(this);
  }

  @Override
  public boolean getAutoCommit() throws SQLException {
    return session().autocommit();
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    ClientSession open = session();
    if (on != getAutoCommit()) {
      SqlExceptions.run(() -> open.set(Map.of("AUTOCOMMIT", String.valueOf(on))));
    }
  }

  @Override
  public void commit() throws SQLException {
    SqlExceptions.run(session()::commit);
  }

  @Override
  public void rollback() throws SQLException {
    SqlExceptions.run(session()::rollback);
  }

  @Override
  public String getCatalog() throws SQLException {
    return session().context().database();
  }

  @Override
  public void setCatalog(String database) throws SQLException {
    ClientSession open = session();
    if (!database.equals(open.context().database())) {
      SqlExceptions.run(() -> open.useDatabase(database));
    }
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return session().context().schema();
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    ClientSession open = session();
    SqlExceptions.run(() -> open.useSchema(schema));
  }

  @Override
  public boolean isClosed() {
    return session == null;
  }

  @Override
  public void close() {
    ClientSession open = session;
    session = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public void abort(Executor executor) {
    close();
  }
}
