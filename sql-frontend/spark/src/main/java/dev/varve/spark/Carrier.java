package dev.varve.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.date_from_unix_date;
import static org.apache.spark.sql.functions.timestamp_micros;
import static org.apache.spark.sql.functions.unix_date;
import static org.apache.spark.sql.functions.unix_micros;

import java.time.LocalDate;
import java.util.HexFormat;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a cell passes through a task. Spark's own conversions to Java objects are slow
 * for text, dates and timestamps, replace bytes that are not UTF-8, and move some days of 1582.
 */
enum Carrier {
  TEXT_AS_BYTES,
  DATE_AS_DAYS,
  TIMESTAMP_AS_MICROS,
  UNCHANGED;

  static Carrier of(DataType type) {
    if (type instanceof StringType) {
      return TEXT_AS_BYTES;
    }
    if (type instanceof DateType) {
      return DATE_AS_DAYS;
    }
    return type instanceof TimestampType ? TIMESTAMP_AS_MICROS : UNCHANGED;
  }

  static Column pack(Column column, DataType type) {
    return switch (of(type)) {
      case TEXT_AS_BYTES -> column.cast(DataTypes.BinaryType);
      case DATE_AS_DAYS -> unix_date(column);
      case TIMESTAMP_AS_MICROS -> unix_micros(column);
      case UNCHANGED -> column;
    };
  }

  static Column unpack(Column column, DataType type) {
    return switch (of(type)) {
      case TEXT_AS_BYTES -> column.cast(type);
      case DATE_AS_DAYS -> date_from_unix_date(column);
      case TIMESTAMP_AS_MICROS -> timestamp_micros(column);
      case UNCHANGED -> column;
    };
  }

  /** A packed cell, as an error message shows it. */
  static String print(@Nullable Object cell, DataType type) {
    if (cell == null) {
      return "NULL";
    }
    return switch (of(type)) {
      case TEXT_AS_BYTES -> "'" + new String((byte[]) cell, UTF_8) + "'";
      case DATE_AS_DAYS -> LocalDate.ofEpochDay((Integer) cell).toString();
      case TIMESTAMP_AS_MICROS -> TimeScale.TIMESTAMP.instant(cell).toString();
      case UNCHANGED ->
          cell instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : cell.toString();
    };
  }
}
