package dev.varve.jdbc.internal.result;

import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.value.Calendars;
import dev.varve.jdbc.internal.value.JavaValues;
import dev.varve.jdbc.internal.value.JdbcTypes;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Value;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Calendar;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The getters that take a column's number. Each is {@code getObject} with a class. */
abstract class ConvertingResultSet extends LabelledResultSet {
  /** The value in the current row, which {@code wasNull} then speaks of. */
  abstract Value value(int column) throws SQLException;

  /** The session's zone and formats when the statement ran. */
  abstract Formats formats();

  @Override
  public @Nullable Object getObject(int column) throws SQLException {
    return getObject(column, Object.class);
  }

  @Override
  public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
    Value value = value(column);
    try {
      return JavaValues.toJava(value, type, formats());
    } catch (SqlError e) {
      throw SqlExceptions.of(e.inside("column " + getMetaData().getColumnName(column)));
    }
  }

  @Override
  public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
    return getObject(column);
  }

  @Override
  public boolean getBoolean(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Boolean.class), false);
  }

  @Override
  public byte getByte(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Byte.class), (byte) 0);
  }

  @Override
  public short getShort(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Short.class), (short) 0);
  }

  @Override
  public int getInt(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Integer.class), 0);
  }

  @Override
  public long getLong(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Long.class), 0L);
  }

  @Override
  public float getFloat(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Float.class), 0f);
  }

  @Override
  public double getDouble(int column) throws SQLException {
    return Objects.requireNonNullElse(getObject(column, Double.class), 0d);
  }

  @Override
  public @Nullable String getString(int column) throws SQLException {
    return getObject(column, String.class);
  }

  @Override
  public @Nullable String getNString(int column) throws SQLException {
    return getObject(column, String.class);
  }

  @Override
  public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
    return getObject(column, BigDecimal.class);
  }

  @Override
  public @Nullable Date getDate(int column) throws SQLException {
    return getObject(column, Date.class);
  }

  @Override
  public @Nullable Time getTime(int column) throws SQLException {
    return getObject(column, Time.class);
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column) throws SQLException {
    return getObject(column, Timestamp.class);
  }

  @Override
  public byte @Nullable [] getBytes(int column) throws SQLException {
    return getObject(column, byte[].class);
  }

  @Override
  public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
    LocalDate date = getObject(column, LocalDate.class);
    return date == null || calendar == null
        ? getDate(column)
        : new Date(Calendars.instant(date.atStartOfDay(), calendar).toEpochMilli());
  }

  @Override
  public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
    LocalTime time = getObject(column, LocalTime.class);
    return time == null || calendar == null
        ? getTime(column)
        : new Time(Calendars.instant(time.atDate(LocalDate.EPOCH), calendar).toEpochMilli());
  }

  @Override
  public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar)
      throws SQLException {
    Timestamp timestamp = getTimestamp(column);
    if (calendar == null || JdbcTypes.hasZone(value(column).type())) {
      return timestamp;
    }
    LocalDateTime wallClock = getObject(column, LocalDateTime.class);
    return wallClock == null ? null : Timestamp.from(Calendars.instant(wallClock, calendar));
  }

  @Override
  public @Nullable Reader getCharacterStream(int column) throws SQLException {
    String text = getString(column);
    return text == null ? null : new StringReader(text);
  }

  @Override
  public @Nullable Reader getNCharacterStream(int column) throws SQLException {
    return getCharacterStream(column);
  }

  @Override
  public @Nullable InputStream getBinaryStream(int column) throws SQLException {
    byte[] bytes = getBytes(column);
    return bytes == null ? null : new ByteArrayInputStream(bytes);
  }

  @Deprecated
  @Override
  public BigDecimal getBigDecimal(int column, int scale) throws SQLException {
    throw SqlExceptions.notSupported("getBigDecimal with a scale");
  }

  @Override
  public InputStream getAsciiStream(int column) throws SQLException {
    throw SqlExceptions.notSupported("getAsciiStream");
  }

  @Deprecated
  @Override
  public InputStream getUnicodeStream(int column) throws SQLException {
    throw SqlExceptions.notSupported("getUnicodeStream");
  }

  @Override
  public Array getArray(int column) throws SQLException {
    throw SqlExceptions.notSupported("getArray");
  }

  @Override
  public Blob getBlob(int column) throws SQLException {
    throw SqlExceptions.notSupported("getBlob");
  }

  @Override
  public Clob getClob(int column) throws SQLException {
    throw SqlExceptions.notSupported("getClob");
  }

  @Override
  public NClob getNClob(int column) throws SQLException {
    throw SqlExceptions.notSupported("getNClob");
  }

  @Override
  public Ref getRef(int column) throws SQLException {
    throw SqlExceptions.notSupported("getRef");
  }

  @Override
  public RowId getRowId(int column) throws SQLException {
    throw SqlExceptions.notSupported("getRowId");
  }

  @Override
  public SQLXML getSQLXML(int column) throws SQLException {
    throw SqlExceptions.notSupported("getSQLXML");
  }

  @Override
  public URL getURL(int column) throws SQLException {
    throw SqlExceptions.notSupported("getURL");
  }
}
