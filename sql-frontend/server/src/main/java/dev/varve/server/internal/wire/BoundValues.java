package dev.varve.server.internal.wire;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.base.Ascii;
import dev.varve.server.internal.arrow.ArrowResult;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;

/** Reads the text of a bound value. Times count other units here than they do in a result. */
final class BoundValues {
  private static final BigInteger NANOS_PER_SECOND = BigInteger.valueOf(1_000_000_000);

  /** Reading digits takes quadratic time, and no number that fits a type comes near this. */
  private static final int MAX_NUMBER_LENGTH = 1000;

  private BoundValues() {}

  static Value parse(String type, String text) {
    try {
      return decode(type.toUpperCase(Locale.ROOT), text).widened();
    } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
      throw INVALID_VALUE
          .error("'%s' is not a bound %s.", Ascii.truncate(text, 60, "..."), type)
          .causedBy(e);
    }
  }

  private static Value decode(String type, String text) {
    return switch (type) {
      case "TEXT" -> Value.of(text);
      case "FIXED" -> Value.of(new BigDecimal(digits(text)));
      case "REAL" -> cast(text, SqlType.FLOAT);
      case "BOOLEAN" -> cast(text, SqlType.BOOLEAN);
      case "BINARY" -> cast(text, SqlType.BINARY);
      case "DATE" ->
          Value.of(LocalDate.ofInstant(Instant.ofEpochMilli(Long.parseLong(text)), ZoneOffset.UTC));
      case "TIME" -> Value.of(LocalTime.ofNanoOfDay(Long.parseLong(text)));
      case "TIMESTAMP_NTZ" -> Value.of(LocalDateTime.ofInstant(instant(text), ZoneOffset.UTC));
      case "TIMESTAMP_LTZ" -> Value.of(instant(text));
      case "TIMESTAMP_TZ" -> Value.of(withOffset(text));
      default ->
          throw NOT_SUPPORTED.error(
              "Binding a value of type '%s' is not supported. Bind text, and convert it in SQL.",
              type);
    };
  }

  private static Value cast(String text, SqlType type) {
    return Value.of(text).castTo(type, Formats.DEFAULT);
  }

  private static Instant instant(String epochNanos) {
    BigInteger[] parts = new BigInteger(digits(epochNanos)).divideAndRemainder(NANOS_PER_SECOND);
    return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValueExact());
  }

  private static OffsetDateTime withOffset(String text) {
    int space = text.indexOf(' ');
    if (space < 0) {
      return instant(text).atOffset(ZoneOffset.UTC);
    }
    int minutes = Integer.parseInt(text.substring(space + 1)) - ArrowResult.OFFSET_BIAS;
    return instant(text.substring(0, space))
        .atOffset(ZoneOffset.ofTotalSeconds(Math.multiplyExact(minutes, 60)));
  }

  private static String digits(String text) {
    if (text.length() > MAX_NUMBER_LENGTH) {
      throw new NumberFormatException("too long");
    }
    return text;
  }
}
