package dev.varve.jdbc.internal.connection;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.metadata.JdbcDatabaseMetaData;
import dev.varve.jdbc.internal.statement.JdbcPreparedStatement;
import dev.varve.jdbc.internal.statement.JdbcStatement;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.session.Session;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A connection: one session. Closing it lets go of the session, and so of a private database. */
public final class JdbcConnection extends ConnectionDefaults implements SessionConnection {
  private final String url;
  private volatile @Nullable Session session;

  public JdbcConnection(String url, Session session) {
    this.url = url;
    this.session = session;
  }

  @Override
  public String url() {
    return url;
  }

  @Override
  public Session session() throws SQLException {
    Session open = session;
    if (open == null) {
      throw SqlExceptions.of(ErrorCode.CONNECTION_CLOSED.error("The connection is closed."));
    }
    return open;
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
    return session().settings().autocommit();
  }

  @Override
  public void setAutoCommit(boolean on) throws SQLException {
    Session open = session();
    if (on != getAutoCommit()) {
      SqlExceptions.run(() -> open.set("AUTOCOMMIT", String.valueOf(on)));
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
    return session().database();
  }

  @Override
  public void setCatalog(String database) throws SQLException {
    Session open = session();
    if (!database.equals(open.database())) {
      SqlExceptions.run(() -> open.useDatabase(database));
    }
  }

  @Override
  public @Nullable String getSchema() throws SQLException {
    return session().schema();
  }

  @Override
  public void setSchema(String schema) throws SQLException {
    Session open = session();
    SqlExceptions.run(() -> open.useSchema(new SchemaName(open.database(), schema)));
  }

  @Override
  public boolean isClosed() {
    return session == null;
  }

  @Override
  public void close() {
    Session open = session;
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
