package dev.varve.jdbc.internal.statement;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.result.JdbcResultSetMetaData;
import dev.varve.jdbc.internal.value.JavaValues;
import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.SqlText;
import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One statement with parameters. It is parsed when prepared, so a syntax error comes early. */
public final class JdbcPreparedStatement extends ParameterSetters {
  private final String sql;
  private final @Nullable Value[] parameters;

  public JdbcPreparedStatement(SessionConnection connection, int resultSetType, String sql)
      throws SQLException {
    super(connection, resultSetType);
    this.sql = sql;
    int count = SqlExceptions.get(() -> SqlText.of(sql).parameterCount());
    this.parameters = new Value[count];
  }

  @Override
  List<StatementCall> calls(String other) throws SQLException {
    throw SqlExceptions.invalidState("A prepared statement runs only its own SQL.");
  }

  @Override
  long[] runBatch(
      ClientSession session,
      List<StatementCall> calls,
      Cancellation cancellation,
      List<String> warned)
      throws SQLException {
    return StatementBatch.runPrepared(session, calls, cancellation, warned);
  }

  private List<StatementCall> bound() throws SQLException {
    List<Value> values = new ArrayList<>(parameters.length);
    for (Value parameter : parameters) {
      if (parameter == null) {
        throw SqlExceptions.of(
            ErrorCode.UNBOUND_PARAMETER.error("Parameter %d has no value.", values.size() + 1));
      }
      values.add(parameter);
    }
    return List.of(new StatementCall(sql, values, Position.START));
  }

  @Override
  public boolean execute() throws SQLException {
    return run(bound());
  }

  @Override
  public ResultSet executeQuery() throws SQLException {
    return query(bound());
  }

  @Override
  public long executeLargeUpdate() throws SQLException {
    return update(bound());
  }

  @Override
  public int executeUpdate() throws SQLException {
    return narrow(executeLargeUpdate());
  }

  @Override
  public void addBatch() throws SQLException {
    addToBatch(bound());
  }

  @Override
  public void setObject(int index, @Nullable Object value) throws SQLException {
    set(index, () -> JavaValues.toSql(value));
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
    Formats formats = session().formats();
    SqlType target = JdbcTypes.target(sqlType);
    if (value != null && isDecimal(sqlType)) {
      set(index, () -> JavaValues.toSql(JavaValues.decimal(JavaValues.toSql(value), formats)));
    } else if (target != null) {
      set(index, () -> JavaValues.toSql(value).castTo(target, formats));
    } else {
      setObject(index, value);
    }
  }

  @Override
  public void setObject(int index, @Nullable Object value, int sqlType, int scale)
      throws SQLException {
    Formats formats = session().formats();
    if (isDecimal(sqlType)) {
      set(
          index,
          () ->
              JavaValues.toSql(value)
                  .castTo(SqlType.named("NUMBER", List.of(SqlType.MAX_PRECISION, scale)), formats));
    } else {
      setObject(index, value, sqlType);
    }
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType sqlType) throws SQLException {
    setObject(index, value, sqlType.getVendorTypeNumber());
  }

  @Override
  public void setObject(int index, @Nullable Object value, SQLType sqlType, int scale)
      throws SQLException {
    setObject(index, value, sqlType.getVendorTypeNumber(), scale);
  }

  private static boolean isDecimal(int sqlType) {
    return sqlType == Types.DECIMAL || sqlType == Types.NUMERIC;
  }

  private void set(int index, Supplier<Value> value) throws SQLException {
    parameters[SqlExceptions.index(index, parameters.length, "parameter")] =
        SqlExceptions.get(value);
  }

  @Override
  public void clearParameters() {
    Arrays.fill(parameters, null);
  }

  /** The columns that the statement would give with the parameters set so far. */
  @Override
  public @Nullable ResultSetMetaData getMetaData() throws SQLException {
    ClientSession session = session();
    Description description = SqlExceptions.get(() -> session.describe(sql, known()));
    return description.kind().returnsRows()
        ? new JdbcResultSetMetaData(description.fields())
        : null;
  }

  @Override
  public ParameterMetaData getParameterMetaData() {
    return new JdbcParameterMetaData(known().stream().map(Value::type).toList());
  }

  private List<Value> known() {
    return Arrays.stream(parameters).map(value -> value == null ? Value.NULL : value).toList();
  }
}
