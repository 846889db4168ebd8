package dev.varve.sql.internal.type;

import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/** One typed value: a constant, a variable or a parameter. */
public record Value(SqlType type, @Nullable Object cell) {
  public static final Value NULL = new Value(SqlType.NULL, null);

  /** A Java value with the type that it would have as a literal: just large enough. */
  public static Value of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof String text) {
      return of(SqlType.varchar(Math.max(1, CodePoints.length(text))), text);
    } else if (value instanceof BigDecimal number) {
      return ofNumber(number);
    } else if (value instanceof BigInteger number) {
      return ofNumber(new BigDecimal(number));
    } else if (value instanceof Double || value instanceof Float) {
      return of(SqlType.FLOAT, ((Number) value).doubleValue());
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return ofNumber(BigDecimal.valueOf(((Number) value).longValue()));
    } else if (value instanceof Boolean) {
      return of(SqlType.BOOLEAN, value);
    } else if (value instanceof LocalDate) {
      return of(SqlType.DATE, value);
    } else if (value instanceof LocalTime) {
      return of(SqlType.TIME, value);
    } else if (value instanceof LocalDateTime) {
      return of(SqlType.TIMESTAMP_NTZ, value);
    } else if (value instanceof Instant) {
      return of(SqlType.TIMESTAMP_LTZ, value);
    } else if (value instanceof OffsetDateTime) {
      return of(SqlType.TIMESTAMP_TZ, value);
    } else if (value instanceof ZonedDateTime zoned) {
      return of(SqlType.TIMESTAMP_TZ, zoned.toOffsetDateTime());
    } else if (value instanceof byte[] bytes) {
      return of(Binary.copyOf(bytes));
    } else if (value instanceof Binary binary) {
      return of(SqlType.binary(Math.max(1, binary.length())), binary);
    } else if (value instanceof Variant) {
      return of(SqlType.VARIANT, value);
    }
    throw TYPE_MISMATCH.error("No SQL type holds a %s.", value.getClass().getName());
  }

  /** A Java value that fits the given type. */
  public static Value of(SqlType type, @Nullable Object value) {
    return new Value(type, type.cell(value));
  }

  /** Zeros that end the fraction are not part of a literal: 1.50 is a NUMBER(2,1). */
  private static Value ofNumber(BigDecimal written) {
    BigDecimal number = written.scale() == 0 ? written : written.stripTrailingZeros();
    long precision = digitsOf(number);
    if (precision > SqlType.MAX_PRECISION) {
      throw OUT_OF_RANGE.error("The number %s has more than 38 digits.", Printing.quote(written));
    }
    return of(SqlType.number((int) precision, Math.max(0, number.scale())), number);
  }

  /** The digits of a number written out, with at least one before the point. */
  static long digitsOf(BigDecimal number) {
    return Math.max(1, (long) number.precision() - number.scale()) + Math.max(0, number.scale());
  }

  /** The Java value. */
  public @Nullable Object value() {
    return type.value(cell);
  }

  /** The same value in its {@linkplain SqlType#widened widened} type, as suits a parameter. */
  public Value widened() {
    return new Value(type.widened(), cell);
  }

  public Value castTo(SqlType target, Formats formats) {
    return new Value(target, Cast.of(type, target).apply(cell, formats));
  }

  /** The value as a message shows it: text in quotes and cut if long, times with every digit. */
  @Override
  public String toString() {
    Object value = value();
    return value == null ? "NULL" : Printing.quote(value);
  }
}
