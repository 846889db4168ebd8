package dev.varve.jdbc.internal.result;

import dev.varve.jdbc.internal.common.JdbcObject;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.type.Field;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** The columns of a result. They are not traced back to tables. */
public final class JdbcResultSetMetaData extends JdbcObject implements ResultSetMetaData {
  private final List<Field> fields;

  public JdbcResultSetMetaData(List<Field> fields) {
    this.fields = fields;
  }

  private Field field(int column) throws SQLException {
    return fields.get(SqlExceptions.index(column, fields.size(), "column"));
  }

  @Override
  public int getColumnCount() {
    return fields.size();
  }

  @Override
  public String getColumnName(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public String getColumnLabel(int column) throws SQLException {
    return field(column).name();
  }

  @Override
  public int getColumnType(int column) throws SQLException {
    return JdbcTypes.code(field(column).type());
  }

  @Override
  public String getColumnTypeName(int column) throws SQLException {
    return JdbcTypes.name(field(column).type());
  }

  @Override
  public String getColumnClassName(int column) throws SQLException {
    return JdbcTypes.javaClass(field(column).type()).getName();
  }

  @Override
  public int getPrecision(int column) throws SQLException {
    return JdbcTypes.precision(field(column).type());
  }

  @Override
  public int getScale(int column) throws SQLException {
    return field(column).type().scale();
  }

  @Override
  public int getColumnDisplaySize(int column) throws SQLException {
    return JdbcTypes.displaySize(field(column).type());
  }

  @Override
  public boolean isSigned(int column) throws SQLException {
    return field(column).type().isNumeric();
  }

  @Override
  public boolean isCaseSensitive(int column) throws SQLException {
    return getColumnType(column) == Types.VARCHAR;
  }

  @Override
  public int isNullable(int column) throws SQLException {
    return field(column).notNull() ? columnNoNulls : columnNullable;
  }

  @Override
  public boolean isSearchable(int column) {
    return true;
  }

  @Override
  public boolean isReadOnly(int column) {
    return true;
  }

  @Override
  public boolean isWritable(int column) {
    return false;
  }

  @Override
  public boolean isDefinitelyWritable(int column) {
    return false;
  }

  @Override
  public boolean isAutoIncrement(int column) {
    return false;
  }

  @Override
  public boolean isCurrency(int column) {
    return false;
  }

  @Override
  public String getCatalogName(int column) {
    return "";
  }

  @Override
  public String getSchemaName(int column) {
    return "";
  }

  @Override
  public String getTableName(int column) {
    return "";
  }
}
