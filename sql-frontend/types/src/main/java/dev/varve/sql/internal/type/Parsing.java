package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.datetime.AutoFormats;
import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import dev.varve.sql.internal.type.datetime.Epochs;
import dev.varve.sql.internal.type.datetime.WrittenTime;
import dev.varve.sql.internal.type.number.NumberReader;
import dev.varve.sql.internal.type.number.NumberText;
import dev.varve.sql.internal.type.text.BinaryFormat;
import dev.varve.sql.internal.type.text.CodePoints;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads text as the Java value of another SQL type. */
public final class Parsing {
  private Parsing() {}

  /** The value that a cast gives. */
  static Object parse(String text, SqlType type, Formats formats) {
    return parse(text, inputFormat(type, formats), type, formats);
  }

  /** The value of text in the given format, which may be {@code AUTO}. */
  public static Object parse(String text, String format, SqlType type, Formats formats) {
    boolean auto = Ascii.equalsIgnoreCase(format, "AUTO");
    Object value =
        switch (type.kind()) {
          case BOOLEAN -> parseBoolean(text);
          case NUMBER -> auto ? NumberText.parse(text) : NumberReader.of(format).parse(text);
          case FLOAT -> auto ? NumberText.parseFloat(text) : NumberReader.of(format).parse(text);
          case BINARY -> BinaryFormat.named(format).parse(text);
          default -> parseTemporal(text, format, type, formats);
        };
    if (value == null) {
      throw INVALID_VALUE
          .error(
              "%s is not a valid %s%s.",
              CodePoints.quoted(text),
              type.kind(),
              auto ? "" : " in the format " + CodePoints.quoted(format))
          .numbered(numberOfFailure(type));
    }
    try {
      return type.isTemporal() ? value : requireNonNull(Conversions.convert(value, type, formats));
    } catch (SqlError e) {
      throw e.code() == ErrorCode.OUT_OF_RANGE ? e.numbered(SnowflakeError.TEXT_OUT_OF_RANGE) : e;
    }
  }

  private static SnowflakeError numberOfFailure(SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> SnowflakeError.NOT_A_BOOLEAN;
      case DATE -> SnowflakeError.NOT_A_DATE;
      case TIME -> SnowflakeError.NOT_A_TIME;
      default -> type.isTimestamp() ? SnowflakeError.NOT_A_TIMESTAMP : SnowflakeError.NOT_A_NUMBER;
    };
  }

  /** The format in which the session expects text for this type. */
  static String inputFormat(SqlType type, Formats formats) {
    return switch (type.kind()) {
      case BINARY -> formats.parameter(FormatParameter.BINARY_INPUT_FORMAT);
      case DATE -> formats.parameter(FormatParameter.DATE_INPUT_FORMAT);
      case TIME -> formats.parameter(FormatParameter.TIME_INPUT_FORMAT);
      default ->
          type.isTimestamp() ? formats.parameter(FormatParameter.TIMESTAMP_INPUT_FORMAT) : "AUTO";
    };
  }

  private static @Nullable Boolean parseBoolean(String text) {
    return switch (Ascii.toLowerCase(text.strip())) {
      case "true", "t", "yes", "y", "on", "1" -> true;
      case "false", "f", "no", "n", "off", "0" -> false;
      default -> null;
    };
  }

  /** Whether a text is a timestamp that states its offset from UTC. */
  public static boolean hasOffset(String text, Formats formats) {
    WrittenTime written = written(text, SqlType.TIMESTAMP_TZ, formats);
    return written != null && written.offset() != null;
  }

  /** The date and time that a cast reads in a text. Null also for a count from the epoch. */
  static @Nullable WrittenTime written(String text, SqlType type, Formats formats) {
    return written(text, inputFormat(type, formats), type, formats);
  }

  private static @Nullable WrittenTime written(
      String text, String format, SqlType type, Formats formats) {
    if (Ascii.equalsIgnoreCase(format, "AUTO")) {
      return (type.kind() == Kind.TIME ? AutoFormats.TIMES : AutoFormats.DATES_AND_TIMESTAMPS)
          .parse(text);
    }
    int centuryStart = Integer.parseInt(formats.parameter(FormatParameter.TWO_DIGIT_CENTURY_START));
    return DateTimeFormat.of(format).parse(text, centuryStart);
  }

  private static @Nullable Object parseTemporal(
      String text, String format, SqlType type, Formats formats) {
    WrittenTime written = written(text, format, type, formats);
    if (written != null) {
      return place(written, type, formats);
    }
    boolean isCount = Ascii.equalsIgnoreCase(format, "AUTO") && text.strip().matches("[-+]?[0-9]+");
    BigDecimal count = isCount ? NumberText.parse(text) : null;
    return count == null ? null : Conversions.fromEpoch(Epochs.ofAnyUnit(count), type, formats);
  }

  /** A type without a zone keeps the wall-clock time as it is written, and drops any offset. */
  private static Object place(WrittenTime written, SqlType type, Formats formats) {
    return Moments.as(type, written.orIn(type.hasZone() ? formats.zone() : ZoneOffset.UTC));
  }
}
