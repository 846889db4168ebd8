package dev.varve.jdbc.internal.connection;

import dev.varve.jdbc.internal.common.JdbcObject;
import dev.varve.jdbc.internal.common.SqlExceptions;
import java.sql.Array;
import java.sql.Blob;
import java.sql.CallableStatement;
import java.sql.Clob;
import java.sql.Connection;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.SQLXML;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Struct;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The parts of a connection that need no session: overloads, hints, and what is refused. */
abstract class ConnectionDefaults extends JdbcObject implements Connection {
  private final Properties clientInfo = new Properties();
  private volatile boolean readOnly;

  @Override
  public Statement createStatement() throws SQLException {
    return createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
    setHoldability(holdability);
    return createStatement(type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql) throws SQLException {
    return prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    setHoldability(holdability);
    return prepareStatement(sql, type, concurrency);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
    SqlExceptions.refuseGeneratedKeys(generatedKeys);
    return prepareStatement(sql);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, int[] keyColumns) throws SQLException {
    return prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
  }

  @Override
  public PreparedStatement prepareStatement(String sql, String[] keyColumns) throws SQLException {
    return prepareStatement(sql, Statement.RETURN_GENERATED_KEYS);
  }

  @Override
  public String nativeSQL(String sql) {
    return sql;
  }

  @Override
  public boolean isValid(int seconds) throws SQLException {
    SqlExceptions.requireNotNegative(seconds, "timeout");
    return !isClosed();
  }

  /** As JDBC defines it, this is only a hint. */
  @Override
  public void setReadOnly(boolean value) {
    readOnly = value;
  }

  @Override
  public boolean isReadOnly() {
    return readOnly;
  }

  @Override
  public int getTransactionIsolation() {
    return TRANSACTION_READ_COMMITTED;
  }

  @Override
  public void setTransactionIsolation(int level) throws SQLException {
    if (level != TRANSACTION_READ_COMMITTED && level != TRANSACTION_READ_UNCOMMITTED) {
      throw SqlExceptions.notSupported("An isolation level other than READ COMMITTED");
    }
  }

  @Override
  public int getHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public void setHoldability(int holdability) throws SQLException {
    if (holdability != getHoldability()) {
      throw SqlExceptions.notSupported("Closing result sets at commit");
    }
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public void clearWarnings() {}

  @Override
  public void setClientInfo(String name, @Nullable String value) {
    if (value == null) {
      clientInfo.remove(name);
    } else {
      clientInfo.setProperty(name, value);
    }
  }

  @Override
  public void setClientInfo(Properties properties) {
    clientInfo.clear();
    clientInfo.putAll(properties);
  }

  @Override
  public @Nullable String getClientInfo(String name) {
    return clientInfo.getProperty(name);
  }

  @Override
  public Properties getClientInfo() {
    return (Properties) clientInfo.clone();
  }

  /** There is no network to wait for. */
  @Override
  public void setNetworkTimeout(Executor executor, int milliseconds) {}

  @Override
  public int getNetworkTimeout() {
    return 0;
  }

  @Override
  public Map<String, Class<?>> getTypeMap() {
    return new HashMap<>();
  }

  @Override
  public void setTypeMap(Map<String, Class<?>> types) throws SQLException {
    throw SqlExceptions.notSupported("A type map");
  }

  @Override
  public CallableStatement prepareCall(String sql) throws SQLException {
    throw SqlExceptions.notSupported("prepareCall (run CALL through a statement)");
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency) throws SQLException {
    throw SqlExceptions.notSupported("prepareCall (run CALL through a statement)");
  }

  @Override
  public CallableStatement prepareCall(String sql, int type, int concurrency, int holdability)
      throws SQLException {
    throw SqlExceptions.notSupported("prepareCall (run CALL through a statement)");
  }

  @Override
  public Savepoint setSavepoint() throws SQLException {
    throw SqlExceptions.notSupported("A savepoint");
  }

  @Override
  public Savepoint setSavepoint(String name) throws SQLException {
    throw SqlExceptions.notSupported("A savepoint");
  }

  @Override
  public void rollback(Savepoint savepoint) throws SQLException {
    throw SqlExceptions.notSupported("A savepoint");
  }

  @Override
  public void releaseSavepoint(Savepoint savepoint) throws SQLException {
    throw SqlExceptions.notSupported("A savepoint");
  }

  @Override
  public Clob createClob() throws SQLException {
    throw SqlExceptions.notSupported("createClob");
  }

  @Override
  public Blob createBlob() throws SQLException {
    throw SqlExceptions.notSupported("createBlob");
  }

  @Override
  public NClob createNClob() throws SQLException {
    throw SqlExceptions.notSupported("createNClob");
  }

  @Override
  public SQLXML createSQLXML() throws SQLException {
    throw SqlExceptions.notSupported("createSQLXML");
  }

  @Override
  public Array createArrayOf(String type, Object[] elements) throws SQLException {
    throw SqlExceptions.notSupported("createArrayOf");
  }

  @Override
  public Struct createStruct(String type, Object[] attributes) throws SQLException {
    throw SqlExceptions.notSupported("createStruct");
  }
}
