package dev.varve.jdbc.internal.statement;

import dev.varve.jdbc.internal.common.JdbcObject;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.type.SqlType;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.util.List;

/** A parameter has the type of the value that it was given, and until then reads as text. */
final class JdbcParameterMetaData extends JdbcObject implements ParameterMetaData {
  private final List<SqlType> types;

  JdbcParameterMetaData(List<SqlType> types) {
    this.types = types;
  }

  private SqlType type(int index) throws SQLException {
    return types.get(SqlExceptions.index(index, types.size(), "parameter"));
  }

  @Override
  public int getParameterCount() {
    return types.size();
  }

  @Override
  public int getParameterType(int index) throws SQLException {
    return JdbcTypes.code(type(index));
  }

  @Override
  public String getParameterTypeName(int index) throws SQLException {
    return JdbcTypes.name(type(index));
  }

  @Override
  public String getParameterClassName(int index) throws SQLException {
    return JdbcTypes.javaClass(type(index)).getName();
  }

  @Override
  public int getPrecision(int index) throws SQLException {
    return JdbcTypes.precision(type(index));
  }

  @Override
  public int getScale(int index) throws SQLException {
    return type(index).scale();
  }

  @Override
  public boolean isSigned(int index) throws SQLException {
    return type(index).isNumeric();
  }

  @Override
  public int isNullable(int index) {
    return parameterNullable;
  }

  @Override
  public int getParameterMode(int index) {
    return parameterModeIn;
  }
}
