package dev.varve.jdbc.internal.value;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Converts between SQL values and the Java objects that JDBC passes. Conversions are SQL's own
 * casts, except that a number is never rounded to fit a whole-number class.
 *
 * <p>{@code java.sql}'s Date, Time and Timestamp are taken by the fields that they print, so a
 * value without a zone makes the round trip whatever the default zone is, unless that zone skips
 * the time.
 */
public final class JavaValues {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private JavaValues() {}

  /** A parameter. Its type is the widest of its kind, so that one plan serves all values. */
  public static Value toSql(@Nullable Object object) {
    return Value.of(modern(object)).widened();
  }

  private static @Nullable Object modern(@Nullable Object object) {
    if (object instanceof Timestamp timestamp) {
      return timestamp.toLocalDateTime();
    } else if (object instanceof Date date) {
      return date.toLocalDate();
    } else if (object instanceof Time time) {
      return time.toLocalTime().withNano(Math.floorMod(time.getTime(), 1000) * NANOS_PER_MILLI);
    } else if (object instanceof Float single) {
      return Double.valueOf(single.toString());
    }
    return object instanceof Character || object instanceof UUID ? object.toString() : object;
  }

  public static <T> @Nullable T toJava(Value value, Class<T> type, Formats formats) {
    if (value.cell() == null) {
      return null;
    }
    try {
      return type.cast(
          type == Object.class ? natural(value, formats) : convert(value, type, formats));
    } catch (ArithmeticException e) {
      throw ErrorCode.OUT_OF_RANGE
          .error("%s does not fit a Java %s.", value, type.getSimpleName())
          .causedBy(e);
    }
  }

  private static @Nullable Object natural(Value value, Formats formats) {
    Class<?> type = JdbcTypes.javaClass(value.type());
    if (type == Long.class
        && value.cell() instanceof BigDecimal wide
        && wide.toBigInteger().bitLength() >= Long.SIZE) {
      return wide;
    }
    return convert(value, type, formats);
  }

  private static @Nullable Object convert(Value value, Class<?> type, Formats formats) {
    if (type == String.class) {
      return text(value, formats);
    } else if (type == Boolean.class) {
      return cast(value, SqlType.BOOLEAN, formats).value();
    } else if (type == byte[].class) {
      return (cast(value, SqlType.BINARY, formats).value() instanceof Binary bytes)
          ? bytes.toByteArray()
          : null;
    } else if (value.value() instanceof Variant variant) {
      if (variant.type() == Variant.Type.NULL_VALUE) {
        return null;
      }
      if (variant.scalar() != null) {
        return convert(Value.of(variant.scalar()), type, formats);
      }
    }
    return Number.class.isAssignableFrom(type)
        ? number(value, type, formats)
        : time(value, type, formats);
  }

  private static @Nullable Object text(Value value, Formats formats) {
    if (value.value() instanceof Variant variant) {
      return Json.pretty(variant, formats);
    }
    if (value.value() instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    return cast(value, SqlType.VARCHAR, formats).value();
  }

  private static Object number(Value value, Class<?> type, Formats formats) {
    if (type == Long.class
        && JdbcTypes.code(value.type()) == Types.BIGINT
        && value.cell() instanceof Long whole) {
      return whole;
    }
    if (type == Double.class || type == Float.class) {
      Double real = as(Double.class, cast(value, SqlType.FLOAT, formats));
      return type == Double.class ? real : (Object) real.floatValue();
    }
    BigDecimal number = decimal(value, formats);
    if (type == BigDecimal.class || type == Number.class) {
      return number;
    } else if (type == Long.class) {
      return number.longValueExact();
    } else if (type == Integer.class) {
      return number.intValueExact();
    } else if (type == Short.class) {
      return number.shortValueExact();
    } else if (type == Byte.class) {
      return number.byteValueExact();
    } else if (type == BigInteger.class) {
      return number.toBigIntegerExact();
    }
    throw noConversion(value, type);
  }

  /** The value as a number with all its digits, where a cast to NUMBER would round. */
  public static BigDecimal decimal(Value value, Formats formats) {
    Object object = value.value();
    if (object instanceof BigDecimal number) {
      return number;
    }
    if (object instanceof Boolean truth) {
      return truth ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    // The cast refuses what is no number at all, but would lose digits of text.
    if (!Double.isFinite(as(Double.class, cast(value, SqlType.FLOAT, formats)))) {
      throw ErrorCode.OUT_OF_RANGE.error("%s is not a finite number.", value);
    }
    try {
      return new BigDecimal(String.valueOf(object).strip());
    } catch (NumberFormatException e) {
      throw ErrorCode.INVALID_VALUE.error("%s is not a decimal number.", value).causedBy(e);
    }
  }

  private static Object time(Value value, Class<?> type, Formats formats) {
    if (type == LocalDate.class || type == Date.class) {
      LocalDate date = as(LocalDate.class, cast(value, SqlType.DATE, formats));
      return type == Date.class ? Date.valueOf(date) : date;
    }
    if (type == LocalTime.class || type == Time.class) {
      LocalTime time = as(LocalTime.class, cast(value, SqlType.TIME, formats));
      return type == Time.class
          ? new Time(Time.valueOf(time).getTime() + time.get(ChronoField.MILLI_OF_SECOND))
          : time;
    }
    if (type == LocalDateTime.class
        || (type == Timestamp.class && !JdbcTypes.hasZone(value.type()))) {
      LocalDateTime wallClock =
          as(LocalDateTime.class, cast(value, SqlType.TIMESTAMP_NTZ, formats));
      return type == Timestamp.class ? Timestamp.valueOf(wallClock) : wallClock;
    }
    if (type == Instant.class || type == Timestamp.class) {
      Instant instant = as(Instant.class, cast(value, SqlType.TIMESTAMP_LTZ, formats));
      return type == Timestamp.class ? Timestamp.from(instant) : instant;
    }
    if (type == OffsetDateTime.class || type == ZonedDateTime.class) {
      OffsetDateTime zoned = as(OffsetDateTime.class, cast(value, SqlType.TIMESTAMP_TZ, formats));
      return type == ZonedDateTime.class ? zoned.toZonedDateTime() : zoned;
    }
    throw noConversion(value, type);
  }

  private static Value cast(Value value, SqlType target, Formats formats) {
    return value.type().kind() == target.kind() ? value : value.castTo(target, formats);
  }

  private static <T> T as(Class<T> type, Value value) {
    return type.cast(Objects.requireNonNull(value.value()));
  }

  private static SqlError noConversion(Value value, Class<?> type) {
    return ErrorCode.TYPE_MISMATCH.error(
        "A %s cannot be read as a %s.", value.type(), type.getName());
  }
}
