package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.type.FormatParameter.BINARY_OUTPUT_FORMAT;
import static dev.varve.sql.internal.type.FormatParameter.DATE_OUTPUT_FORMAT;
import static dev.varve.sql.internal.type.FormatParameter.TIMESTAMP_LTZ_OUTPUT_FORMAT;
import static dev.varve.sql.internal.type.FormatParameter.TIMESTAMP_NTZ_OUTPUT_FORMAT;
import static dev.varve.sql.internal.type.FormatParameter.TIMESTAMP_OUTPUT_FORMAT;
import static dev.varve.sql.internal.type.FormatParameter.TIMESTAMP_TZ_OUTPUT_FORMAT;
import static dev.varve.sql.internal.type.FormatParameter.TIME_OUTPUT_FORMAT;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import dev.varve.sql.internal.type.number.NumberPrinter;
import dev.varve.sql.internal.type.number.NumberText;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.BinaryFormat;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Map;

/** Turns the Java value of any SQL type into text. */
public final class Printing {
  private Printing() {}

  /** The text that a cast gives. */
  public static String print(Object value, Formats formats) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Double number) {
      return NumberText.print(number);
    } else if (value instanceof Binary) {
      return print(value, formats.parameter(BINARY_OUTPUT_FORMAT), formats);
    } else if (value instanceof Temporal) {
      return print(value, outputFormat(value, formats), formats);
    } else if (value instanceof Variant variant) {
      Object scalar = variant.scalar();
      return scalar == null ? Json.compact(variant, formats) : print(scalar, formats);
    }
    return value.toString();
  }

  /** A number, date, time or binary string in the given format. */
  public static String print(Object value, String format, Formats formats) {
    if (value instanceof BigDecimal number) {
      return NumberPrinter.of(format).print(number);
    } else if (value instanceof Double number) {
      return NumberPrinter.of(format).print(number);
    } else if (value instanceof Binary binary) {
      return BinaryFormat.named(format).print(binary);
    } else if (Ascii.equalsIgnoreCase(format, "AUTO")) {
      return print(value, Formats.of(formats.zone(), Map.of()));
    }
    return DateTimeFormat.of(format).print(Moments.of(value, formats));
  }

  /** A value for a message: text in quotes, nothing rounded, and nothing very long. */
  static String quote(Object value) {
    if (value instanceof String text) {
      return CodePoints.quoted(text);
    } else if (value instanceof BigDecimal number
        && Math.abs((long) number.scale()) <= 2 * SqlType.MAX_PRECISION) {
      return CodePoints.abridged(number.toPlainString());
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    } else if (value instanceof LocalDateTime
        || value instanceof Instant
        || value instanceof OffsetDateTime) {
      ZonedDateTime moment = Moments.of(value, Formats.DEFAULT);
      return moment.toLocalDate()
          + " "
          + quote(moment.toLocalTime())
          + (value instanceof LocalDateTime ? "" : " " + moment.getOffset());
    }
    return CodePoints.abridged(value.toString());
  }

  static String outputFormat(Object value, Formats formats) {
    if (value instanceof LocalDate) {
      return formats.parameter(DATE_OUTPUT_FORMAT);
    } else if (value instanceof LocalTime) {
      return formats.parameter(TIME_OUTPUT_FORMAT);
    }
    FormatParameter zoned =
        value instanceof Instant ? TIMESTAMP_LTZ_OUTPUT_FORMAT : TIMESTAMP_TZ_OUTPUT_FORMAT;
    String format =
        formats.parameter(value instanceof LocalDateTime ? TIMESTAMP_NTZ_OUTPUT_FORMAT : zoned);
    return format.isEmpty() ? formats.parameter(TIMESTAMP_OUTPUT_FORMAT) : format;
  }
}
