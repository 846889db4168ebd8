package dev.varve.sql.internal.type;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.engine.internal.column.LooseCell;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.text.CollatedText;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Moves between Java values and cells, as the table in {@link SqlType} lays out. */
public final class Cells {
  /** The greatest year, and negated the least, of a date or timestamp. */
  public static final int MAX_YEAR = 99_999;

  public static final long MICROS_PER_SECOND = 1_000_000;
  public static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;

  private static final long FIRST_DAY = LocalDate.of(-MAX_YEAR, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(MAX_YEAR, 12, 31).toEpochDay();

  private Cells() {}

  /** The cell of a FLOAT. Flipping the magnitude of negative numbers makes the bits sort. */
  public static long ofDouble(double value) {
    long bits = Double.doubleToLongBits(value + 0.0); // The sum turns -0.0 into 0.0.
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  public static double toDouble(long cell) {
    return Double.longBitsToDouble(cell < 0 ? cell ^ Long.MAX_VALUE : cell);
  }

  /** Whether a date or timestamp may fall on this day. */
  public static boolean isInCalendar(long epochDay) {
    return epochDay >= FIRST_DAY && epochDay <= LAST_DAY;
  }

  static Object value(SqlType type, Object cell) {
    if (!(cell instanceof Long narrow)) {
      return cell instanceof OffsetInstant timestamp
          ? timestamp.value()
          : cell instanceof CollatedText text ? text.toString() : cell;
    }
    return switch (type.kind()) {
      case BOOLEAN -> narrow != 0;
      case NUMBER -> BigDecimal.valueOf(narrow, type.scale());
      case FLOAT -> toDouble(narrow);
      case DATE -> LocalDate.ofEpochDay(narrow);
      case TIME -> LocalTime.ofNanoOfDay(narrow);
      case TIMESTAMP_NTZ ->
          LocalDateTime.ofEpochSecond(epochSecond(narrow), nano(narrow), ZoneOffset.UTC);
      case TIMESTAMP_LTZ -> Instant.ofEpochSecond(epochSecond(narrow), nano(narrow));
      default -> throw new IllegalArgumentException(type + " has no narrow cells");
    };
  }

  static Object cell(SqlType type, Object value) {
    return switch (type.kind()) {
      case NULL -> throw new IllegalArgumentException("An untyped null cannot be " + value);
      case BOOLEAN -> (Boolean) value ? 1L : 0L;
      case NUMBER -> ofNumber((Number) value, type.scale());
      case FLOAT -> ofDouble((Double) value);
      case VARCHAR ->
          type.collation() == null ? (String) value : type.collation().cell((String) value);
      case BINARY -> value instanceof byte[] bytes ? Binary.copyOf(bytes) : (Binary) value;
      case DATE -> checkedDay(((LocalDate) value).toEpochDay(), value);
      case TIME -> ((LocalTime) value).toNanoOfDay();
      case TIMESTAMP_NTZ -> ofTimestamp(((LocalDateTime) value).toInstant(ZoneOffset.UTC), value);
      case TIMESTAMP_LTZ -> ofTimestamp((Instant) value, value);
      case TIMESTAMP_TZ -> {
        OffsetDateTime timestamp = (OffsetDateTime) value;
        checkedDay(timestamp.toLocalDate().toEpochDay(), value);
        yield new OffsetInstant(timestamp);
      }
      case VARIANT, OBJECT, ARRAY -> (Variant) value;
    };
  }

  static int compareWide(SqlType type, Object cell, Object otherCell) {
    if (cell instanceof CollatedText text) {
      return text.compareTo((CollatedText) otherCell);
    }
    Object left = value(type, cell);
    Object right = value(type, otherCell);
    return switch (type.kind()) {
      case NUMBER -> ((BigDecimal) left).compareTo((BigDecimal) right);
      case VARCHAR -> CodePoints.compare((String) left, (String) right);
      case BINARY -> ((Binary) left).compareTo((Binary) right);
      case TIMESTAMP_NTZ -> ((LocalDateTime) left).compareTo((LocalDateTime) right);
      case TIMESTAMP_LTZ -> ((Instant) left).compareTo((Instant) right);
      case TIMESTAMP_TZ ->
          OffsetDateTime.timeLineOrder().compare((OffsetDateTime) left, (OffsetDateTime) right);
      case VARIANT, OBJECT, ARRAY -> ((Variant) left).compareTo((Variant) right);
      default -> throw new IllegalArgumentException(type + " has no wide cells");
    };
  }

  private static Object ofNumber(Number value, int scale) {
    if (scale == 0 && value instanceof Long whole && whole != NOT_NARROW) {
      return whole;
    }
    BigDecimal scaled =
        (value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(value.longValue()))
            .setScale(scale);
    if (scaled.precision() < 19) {
      return scaled.scaleByPowerOfTen(scale).longValue();
    }
    BigInteger unscaled = scaled.unscaledValue();
    return unscaled.abs().bitLength() < Long.SIZE ? (Object) unscaled.longValue() : scaled;
  }

  private static Object ofTimestamp(Instant instant, Object value) {
    long epochSecond = instant.getEpochSecond();
    int nano = instant.getNano();
    checkedDay(Math.floorDiv(epochSecond, 86_400), value);
    return nano % 1000 == 0 ? (Object) (epochSecond * MICROS_PER_SECOND + nano / 1000) : value;
  }

  @CanIgnoreReturnValue
  private static long checkedDay(long epochDay, Object value) {
    if (!isInCalendar(epochDay)) {
      throw OUT_OF_RANGE.error("%s is outside the years -%d to %d.", value, MAX_YEAR, MAX_YEAR);
    }
    return epochDay;
  }

  private static long epochSecond(long micros) {
    return Math.floorDiv(micros, MICROS_PER_SECOND);
  }

  private static int nano(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
  }

  /** A TIMESTAMP_TZ cell: it remembers its offset, but only the instant tells it from others. */
  private record OffsetInstant(OffsetDateTime value) implements LooseCell {
    @Override
    public Object exact() {
      return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OffsetInstant that && value.isEqual(that.value);
    }

    @Override
    public int hashCode() {
      return value.toInstant().hashCode();
    }

    @Override
    public String toString() {
      return value.toString();
    }
  }
}
