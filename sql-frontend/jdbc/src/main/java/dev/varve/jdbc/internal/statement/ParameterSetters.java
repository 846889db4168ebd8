package dev.varve.jdbc.internal.statement;

import dev.varve.jdbc.internal.common.SessionConnection;
import dev.varve.jdbc.internal.common.SqlExceptions;
import dev.varve.jdbc.internal.value.Calendars;
import dev.varve.sql.internal.error.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** The setters of a prepared statement. Each comes down to {@code setObject}. */
abstract class ParameterSetters extends JdbcStatement implements PreparedStatement {
  ParameterSetters(SessionConnection connection, int resultSetType) {
    super(connection, resultSetType);
  }

  @Override
  public void setNull(int index, int sqlType) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setBoolean(int index, boolean value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setByte(int index, byte value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setShort(int index, short value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setInt(int index, int value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setLong(int index, long value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setFloat(int index, float value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDouble(int index, double value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setBytes(int index, byte @Nullable [] value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setDate(int index, @Nullable Date value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTime(int index, @Nullable Time value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setAsciiStream(int index, InputStream value, int length) throws SQLException {
    throw SqlExceptions.notSupported("setAsciiStream");
  }

  @Deprecated
  @Override
  public void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
    throw SqlExceptions.notSupported("setUnicodeStream");
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, int length)
      throws SQLException {
    setObject(index, value == null ? null : bytes(value, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, int length)
      throws SQLException {
    setObject(index, value == null ? null : text(value, length));
  }

  @Override
  public void setRef(int index, Ref value) throws SQLException {
    throw SqlExceptions.notSupported("setRef");
  }

  @Override
  public void setBlob(int index, Blob value) throws SQLException {
    throw SqlExceptions.notSupported("setBlob");
  }

  @Override
  public void setClob(int index, Clob value) throws SQLException {
    throw SqlExceptions.notSupported("setClob");
  }

  @Override
  public void setArray(int index, Array value) throws SQLException {
    throw SqlExceptions.notSupported("setArray");
  }

  @Override
  public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(
        index,
        value == null || calendar == null
            ? value
            : Calendars.wallClock(Instant.ofEpochMilli(value.getTime()), calendar).toLocalDate());
  }

  @Override
  public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(
        index,
        value == null || calendar == null
            ? value
            : Calendars.wallClock(Instant.ofEpochMilli(value.getTime()), calendar).toLocalTime());
  }

  @Override
  public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar)
      throws SQLException {
    setObject(
        index,
        value == null || calendar == null
            ? value
            : Calendars.wallClock(value.toInstant(), calendar));
  }

  @Override
  public void setNull(int index, int sqlType, String typeName) throws SQLException {
    setObject(index, null);
  }

  @Override
  public void setURL(int index, URL value) throws SQLException {
    throw SqlExceptions.notSupported("setURL");
  }

  @Override
  public void setRowId(int index, RowId value) throws SQLException {
    throw SqlExceptions.notSupported("setRowId");
  }

  @Override
  public void setNString(int index, @Nullable String value) throws SQLException {
    setObject(index, value);
  }

  @Override
  public void setNCharacterStream(int index, Reader value, long length) throws SQLException {
    throw SqlExceptions.notSupported("setNCharacterStream");
  }

  @Override
  public void setNClob(int index, NClob value) throws SQLException {
    throw SqlExceptions.notSupported("setNClob");
  }

  @Override
  public void setClob(int index, Reader value, long length) throws SQLException {
    throw SqlExceptions.notSupported("setClob");
  }

  @Override
  public void setBlob(int index, InputStream value, long length) throws SQLException {
    throw SqlExceptions.notSupported("setBlob");
  }

  @Override
  public void setNClob(int index, Reader value, long length) throws SQLException {
    throw SqlExceptions.notSupported("setNClob");
  }

  @Override
  public void setSQLXML(int index, SQLXML value) throws SQLException {
    throw SqlExceptions.notSupported("setSQLXML");
  }

  @Override
  public void setAsciiStream(int index, InputStream value, long length) throws SQLException {
    throw SqlExceptions.notSupported("setAsciiStream");
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value, long length)
      throws SQLException {
    setObject(index, value == null ? null : bytes(value, length));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value, long length)
      throws SQLException {
    setObject(index, value == null ? null : text(value, length));
  }

  @Override
  public void setAsciiStream(int index, InputStream value) throws SQLException {
    throw SqlExceptions.notSupported("setAsciiStream");
  }

  @Override
  public void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
    setObject(index, value == null ? null : bytes(value, Long.MAX_VALUE));
  }

  @Override
  public void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
    setObject(index, value == null ? null : text(value, Long.MAX_VALUE));
  }

  @Override
  public void setNCharacterStream(int index, Reader value) throws SQLException {
    throw SqlExceptions.notSupported("setNCharacterStream");
  }

  @Override
  public void setClob(int index, Reader value) throws SQLException {
    throw SqlExceptions.notSupported("setClob");
  }

  @Override
  public void setBlob(int index, InputStream value) throws SQLException {
    throw SqlExceptions.notSupported("setBlob");
  }

  @Override
  public void setNClob(int index, Reader value) throws SQLException {
    throw SqlExceptions.notSupported("setNClob");
  }

  private static String text(Reader reader, long length) throws SQLException {
    try {
      StringWriter text = new StringWriter();
      reader.transferTo(text);
      return text.getBuffer().substring(0, (int) Math.min(length, text.getBuffer().length()));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static byte[] bytes(InputStream stream, long length) throws SQLException {
    try {
      return stream.readNBytes((int) Math.min(length, Integer.MAX_VALUE));
    } catch (IOException e) {
      throw unreadable(e);
    }
  }

  private static SQLException unreadable(IOException cause) {
    return SqlExceptions.of(
        ErrorCode.FILE_ERROR
            .error("The parameter's stream cannot be read: %s", cause.getMessage())
            .causedBy(cause));
  }
}
