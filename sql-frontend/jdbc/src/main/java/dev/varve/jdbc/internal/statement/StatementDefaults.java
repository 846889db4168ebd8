package dev.varve.jdbc.internal.statement;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.jdbc.internal.common.JdbcObject;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.result.JdbcResultSet;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;

/** The parts of a statement that run nothing: its settings, and overloads that add nothing. */
abstract class StatementDefaults extends JdbcObject implements Statement {
  private final int resultSetType;
  private long maxRows;
  private int timeoutSeconds;
  private int fetchSize;
  private boolean poolable;
  private boolean closeOnCompletion;

  StatementDefaults(int resultSetType) {
    this.resultSetType = resultSetType;
  }

  /** A count for the methods that JDBC declared before counts were longs. */
  static int narrow(long count) {
    return (int) Math.min(count, Integer.MAX_VALUE);
  }

  @Override
  public int executeUpdate(String sql) throws SQLException {
    return narrow(executeLargeUpdate(sql));
  }

  @Override
  public int getUpdateCount() throws SQLException {
    return narrow(getLargeUpdateCount());
  }

  @Override
  public int[] executeBatch() throws SQLException {
    return Arrays.stream(executeLargeBatch()).mapToInt(StatementDefaults::narrow).toArray();
  }

  @Override
  public boolean getMoreResults() throws SQLException {
    return getMoreResults(CLOSE_CURRENT_RESULT);
  }

  @Override
  public int executeUpdate(String sql, int generatedKeys) throws SQLException {
    SqlExceptions.refuseGeneratedKeys(generatedKeys);
    return executeUpdate(sql);
  }

  @Override
  public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
    return executeUpdate(sql, RETURN_GENERATED_KEYS);
  }

  @Override
  public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
    return executeUpdate(sql, RETURN_GENERATED_KEYS);
  }

  @Override
  public boolean execute(String sql, int generatedKeys) throws SQLException {
    SqlExceptions.refuseGeneratedKeys(generatedKeys);
    return execute(sql);
  }

  @Override
  public boolean execute(String sql, int[] keyColumns) throws SQLException {
    return execute(sql, RETURN_GENERATED_KEYS);
  }

  @Override
  public boolean execute(String sql, String[] keyColumns) throws SQLException {
    return execute(sql, RETURN_GENERATED_KEYS);
  }

  @Override
  public ResultSet getGeneratedKeys() {
    return JdbcResultSet.detached(List.of(), RowBatch.empty(0));
  }

  @Override
  public long getLargeMaxRows() {
    return maxRows;
  }

  @Override
  public void setLargeMaxRows(long rows) throws SQLException {
    SqlExceptions.requireNotNegative(rows, "row limit");
    maxRows = rows;
  }

  @Override
  public int getMaxRows() {
    return narrow(maxRows);
  }

  @Override
  public void setMaxRows(int rows) throws SQLException {
    setLargeMaxRows(rows);
  }

  @Override
  public int getQueryTimeout() {
    return timeoutSeconds;
  }

  @Override
  public void setQueryTimeout(int seconds) throws SQLException {
    SqlExceptions.requireNotNegative(seconds, "timeout");
    timeoutSeconds = seconds;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public void setFetchSize(int rows) throws SQLException {
    SqlExceptions.requireNotNegative(rows, "fetch size");
    fetchSize = rows;
  }

  @Override
  public int getFetchDirection() {
    return ResultSet.FETCH_FORWARD;
  }

  /** A hint, of no use when all rows are in memory. */
  @Override
  public void setFetchDirection(int direction) {}

  @Override
  public int getMaxFieldSize() {
    return 0;
  }

  @Override
  public void setMaxFieldSize(int bytes) throws SQLException {
    if (bytes != 0) {
      throw SqlExceptions.notSupported("Cutting values short");
    }
  }

  /** JDBC escapes are never translated, so they fail as syntax errors either way. */
  @Override
  public void setEscapeProcessing(boolean on) {}

  @Override
  public void setCursorName(String name) throws SQLException {
    throw SqlExceptions.notSupported("A named cursor");
  }

  @Override
  public int getResultSetType() {
    return resultSetType;
  }

  @Override
  public int getResultSetConcurrency() {
    return ResultSet.CONCUR_READ_ONLY;
  }

  @Override
  public int getResultSetHoldability() {
    return ResultSet.HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public boolean isPoolable() {
    return poolable;
  }

  @Override
  public void setPoolable(boolean value) {
    poolable = value;
  }

  @Override
  public boolean isCloseOnCompletion() {
    return closeOnCompletion;
  }

  @Override
  public void closeOnCompletion() {
    closeOnCompletion = true;
  }

  /** A backslash starts an escape in Snowflake's strings, which JDBC's own method does not know. */
  @Override
  public String enquoteLiteral(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  @Override
  public String enquoteNCharLiteral(String text) {
    return enquoteLiteral(text);
  }
}
