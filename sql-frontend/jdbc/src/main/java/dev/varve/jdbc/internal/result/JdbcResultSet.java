package dev.varve.jdbc.internal.result;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Value;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over rows that are already in memory. */
public final class JdbcResultSet extends ConvertingResultSet {
  private final @Nullable Statement statement;
  private final List<Field> fields;
  private final Formats formats;
  private final int size;

  /** Null once closed. */
  private @Nullable RowBatch rows;

  /** From 1; 0 is before the first row, and size + 1 after the last. */
  private int row;

  private boolean wasNull;
  private int fetchSize;

  private JdbcResultSet(
      @Nullable Statement statement, List<Field> fields, RowBatch rows, int size, Formats formats) {
    this.statement = statement;
    this.fields = fields;
    this.rows = rows;
    this.size = size;
    this.formats = formats;
  }

  public static JdbcResultSet of(Statement statement, Result result, int maxRows, Formats formats) {
    int limit = maxRows == 0 ? Integer.MAX_VALUE : maxRows;
    return new JdbcResultSet(
        statement, result.fields(), result.rows(), Math.min(limit, result.rows().size()), formats);
  }

  /** Rows that no statement gave. */
  public static JdbcResultSet detached(List<Field> fields, RowBatch rows) {
    return new JdbcResultSet(null, fields, rows, rows.size(), Formats.DEFAULT);
  }

  private RowBatch rows() throws SQLException {
    RowBatch open = rows;
    if (open == null || isClosed()) {
      throw SqlExceptions.invalidState("The result set is closed.");
    }
    return open;
  }

  @Override
  Value value(int column) throws SQLException {
    RowBatch open = rows();
    int index = SqlExceptions.index(column, fields.size(), "column");
    if (getRow() == 0) {
      throw SqlExceptions.invalidState(
          row == 0
              ? "There is no current row. Call next() first."
              : "There is no current row: all have been read.");
    }
    Object cell = open.column(index).get(row - 1);
    wasNull = cell == null;
    return new Value(fields.get(index).type(), cell);
  }

  @Override
  Formats formats() {
    return formats;
  }

  @Override
  public boolean wasNull() {
    return wasNull;
  }

  /** A label in the exact letter case wins over one in another. */
  @Override
  public int findColumn(String label) throws SQLException {
    int inOtherCase = 0;
    for (int column = 1; column <= fields.size(); column++) {
      String name = fields.get(column - 1).name();
      if (name.equals(label)) {
        return column;
      }
      if (inOtherCase == 0 && name.equalsIgnoreCase(label)) {
        inOtherCase = column;
      }
    }
    if (inOtherCase == 0) {
      List<String> names = fields.stream().map(Field::name).toList();
      throw SqlExceptions.of(
          ErrorCode.UNKNOWN_COLUMN.error(
              "The result has no column %s.%s", label, Suggestions.didYouMean(label, names)));
    }
    return inOtherCase;
  }

  @Override
  public ResultSetMetaData getMetaData() {
    return new JdbcResultSetMetaData(fields);
  }

  @Override
  public boolean next() throws SQLException {
    return moveTo(row + 1L);
  }

  private boolean moveTo(long target) throws SQLException {
    rows();
    row = (int) Math.max(0, Math.min(target, size + 1L));
    return getRow() != 0;
  }

  private boolean scrollTo(long target) throws SQLException {
    if (getType() == TYPE_FORWARD_ONLY) {
      throw SqlExceptions.invalidState(
          "The result set only moves forward. Create its statement with TYPE_SCROLL_INSENSITIVE.");
    }
    return moveTo(target);
  }

  @Override
  public boolean absolute(int number) throws SQLException {
    return scrollTo(number < 0 ? size + 1L + number : number);
  }

  @Override
  public boolean relative(int steps) throws SQLException {
    return scrollTo((long) row + steps);
  }

  @Override
  public boolean previous() throws SQLException {
    return relative(-1);
  }

  @Override
  public boolean first() throws SQLException {
    return absolute(1);
  }

  @Override
  public boolean last() throws SQLException {
    return absolute(-1);
  }

  @Override
  public void beforeFirst() throws SQLException {
    scrollTo(0);
  }

  @Override
  public void afterLast() throws SQLException {
    scrollTo(size + 1L);
  }

  @Override
  public int getRow() {
    return row > size ? 0 : row;
  }

  @Override
  public boolean isBeforeFirst() {
    return size > 0 && row == 0;
  }

  @Override
  public boolean isFirst() {
    return getRow() == 1;
  }

  @Override
  public boolean isLast() {
    return size > 0 && row == size;
  }

  @Override
  public boolean isAfterLast() {
    return size > 0 && row > size;
  }

  @Override
  public int getType() throws SQLException {
    return statement == null ? TYPE_SCROLL_INSENSITIVE : statement.getResultSetType();
  }

  @Override
  public int getHoldability() {
    return HOLD_CURSORS_OVER_COMMIT;
  }

  @Override
  public int getFetchDirection() {
    return FETCH_FORWARD;
  }

  @Override
  public int getFetchSize() {
    return fetchSize;
  }

  @Override
  public @Nullable Statement getStatement() {
    return statement;
  }

  @Override
  public @Nullable SQLWarning getWarnings() {
    return null;
  }

  @Override
  public String getCursorName() throws SQLException {
    throw SqlExceptions.notSupported("A named cursor");
  }

  @Override
  public void clearWarnings() {}

  @Override
  public void setFetchDirection(int direction) {}

  @Override
  public void setFetchSize(int count) throws SQLException {
    SqlExceptions.requireNotNegative(count, "fetch size");
    fetchSize = count;
  }

  @Override
  public boolean isClosed() throws SQLException {
    return rows == null || (statement != null && statement.isClosed());
  }

  @Override
  public void close() throws SQLException {
    boolean wasOpen = rows != null;
    release();
    if (wasOpen && statement != null && statement.isCloseOnCompletion()) {
      statement.close();
    }
  }

  /** Closes on the statement's behalf. */
  public void release() {
    rows = null;
  }
}
