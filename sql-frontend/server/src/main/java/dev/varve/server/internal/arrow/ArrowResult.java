package dev.varve.server.internal.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.math.LongMath;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A result as Snowflake lays it out in Arrow. A field's metadata names its SQL type and scale, and
 * numbers and times are whole multiples of that scale's unit.
 *
 * <p>All rows are in one batch. The Python connector chooses a timestamp's unit batch by batch, and
 * cannot join a batch that holds 9999-12-31 to one that does not.
 */
public final class ArrowResult {
  /** Added to an offset in minutes, to keep it positive. */
  public static final int OFFSET_BIAS = 1440;

  private static final int NANO_DIGITS = 9;

  // Up to these scales, the connector expects a timestamp's instant as one number.
  private static final int MAX_COMPACT_SCALE = 6;
  private static final int MAX_COMPACT_ZONED_SCALE = 3;

  private ArrowResult() {}

  /** The stream that holds the first {@code size} of the rows. */
  public static byte[] encode(List<Field> fields, RowBatch rows, int size, Formats formats) {
    List<ArrowArray.Named> columns = new ArrayList<>();
    for (Field field : fields) {
      SqlType type = field.type();
      Values values = new Values(type, rows.column(columns.size()), size);
      columns.add(new ArrowArray.Named(field.name(), metadata(type), array(type, values, formats)));
    }
    return ArrowStream.write(columns, size);
  }

  /** The name that the protocol has for a type, in upper case. */
  public static String logicalType(SqlType type) {
    return switch (type.kind()) {
      case NUMBER -> "FIXED";
      case FLOAT -> "REAL";
      case VARCHAR, NULL -> "TEXT";
      default -> type.kind().name();
    };
  }

  private static Map<String, String> metadata(SqlType type) {
    return ImmutableMap.of(
        "logicalType", logicalType(type),
        "precision", Integer.toString(type.precision()),
        "scale", Integer.toString(type.scale()),
        "byteLength", type.scale() <= MAX_COMPACT_ZONED_SCALE ? "8" : "16");
  }

  private static ArrowArray array(SqlType type, Values values, Formats formats) {
    int scale = type.scale();
    return switch (type.kind()) {
      case NULL, VARCHAR -> text(values.as(String.class), text -> text);
      case VARIANT, OBJECT, ARRAY ->
          text(values.as(Variant.class), variant -> Json.pretty(variant, formats));
      case BINARY ->
          ArrowArray.variableWidth(ArrowType.BINARY, values.as(Binary.class), Binary::toByteArray);
      case BOOLEAN -> ArrowArray.booleans(values.as(Boolean.class));
      case NUMBER -> numbers(values.as(BigDecimal.class), scale);
      case FLOAT ->
          ArrowArray.fixedWidth(
              ArrowType.DOUBLE, Double.BYTES, values.as(Double.class), ByteBuffer::putDouble);
      case DATE ->
          ints(ArrowType.DATE32, values.as(LocalDate.class), date -> (int) date.toEpochDay());
      case TIME -> longs(values.as(LocalTime.class), time -> time.toNanoOfDay() / unit(scale));
      case TIMESTAMP_NTZ ->
          timestamps(values.as(LocalDateTime.class), time -> time.toInstant(ZoneOffset.UTC), scale);
      case TIMESTAMP_LTZ -> timestamps(values.as(Instant.class), time -> time, scale);
      case TIMESTAMP_TZ -> zonedTimestamps(values.as(OffsetDateTime.class), scale);
    };
  }

  /** Integers if every value fits one, which pandas then shows as int64 or float64. */
  private static ArrowArray numbers(List<@Nullable BigDecimal> values, int scale) {
    Function<BigDecimal, BigInteger> unscaled = value -> value.setScale(scale).unscaledValue();
    if (values.stream()
        .allMatch(value -> value == null || unscaled.apply(value).bitLength() < Long.SIZE)) {
      return longs(values, value -> unscaled.apply(value).longValue());
    }
    return ArrowArray.fixedWidth(
        ArrowType.decimal128(SqlType.MAX_PRECISION, scale),
        2 * Long.BYTES,
        values,
        (out, value) -> {
          BigInteger digits = unscaled.apply(value);
          out.putLong(digits.longValue()).putLong(digits.shiftRight(Long.SIZE).longValue());
        });
  }

  private static <T> ArrowArray timestamps(
      List<@Nullable T> values, Function<T, Instant> instant, int scale) {
    return scale <= MAX_COMPACT_SCALE
        ? compact(values, instant, scale)
        : ArrowArray.struct(values, secondsAndNanos(values, instant));
  }

  private static ArrowArray zonedTimestamps(List<@Nullable OffsetDateTime> values, int scale) {
    List<ArrowArray.Named> fields =
        new ArrayList<>(
            scale <= MAX_COMPACT_ZONED_SCALE
                ? List.of(part("epoch", compact(values, OffsetDateTime::toInstant, scale)))
                : secondsAndNanos(values, OffsetDateTime::toInstant));
    fields.add(
        part(
            "timezone",
            ints(
                ArrowType.INT32,
                values,
                time -> time.getOffset().getTotalSeconds() / 60 + OFFSET_BIAS)));
    return ArrowArray.struct(values, fields);
  }

  private static <T> ArrowArray compact(
      List<@Nullable T> values, Function<T, Instant> instant, int scale) {
    return longs(
        values,
        value -> {
          Instant time = instant.apply(value);
          return Math.multiplyExact(time.getEpochSecond(), LongMath.pow(10, scale))
              + time.getNano() / unit(scale);
        });
  }

  private static <T> List<ArrowArray.Named> secondsAndNanos(
      List<@Nullable T> values, Function<T, Instant> instant) {
    return List.of(
        part("epoch", longs(values, value -> instant.apply(value).getEpochSecond())),
        part(
            "fraction",
            ints(
                ArrowType.INT32,
                values,
                value -> instant.apply(value).get(ChronoField.NANO_OF_SECOND))));
  }

  /** The nanoseconds in the last digit of a time with this scale. */
  private static long unit(int scale) {
    return LongMath.pow(10, NANO_DIGITS - scale);
  }

  private static ArrowArray.Named part(String name, ArrowArray array) {
    return new ArrowArray.Named(name, Map.of(), array);
  }

  private static <T> ArrowArray text(List<@Nullable T> values, Function<T, String> text) {
    return ArrowArray.variableWidth(
        ArrowType.UTF8, values, value -> text.apply(value).getBytes(UTF_8));
  }

  private static <T> ArrowArray longs(List<@Nullable T> values, ToLongFunction<T> number) {
    return ArrowArray.fixedWidth(
        ArrowType.INT64, Long.BYTES, values, (out, one) -> out.putLong(number.applyAsLong(one)));
  }

  private static <T> ArrowArray ints(
      ArrowType type, List<@Nullable T> values, ToIntFunction<T> number) {
    return ArrowArray.fixedWidth(
        type, Integer.BYTES, values, (out, one) -> out.putInt(number.applyAsInt(one)));
  }

  /** The first {@code size} cells of a column. */
  private record Values(SqlType type, Column column, int size) {
    <T> List<@Nullable T> as(Class<T> javaClass) {
      List<@Nullable T> values = new ArrayList<>(size);
      for (int row = 0; row < size; row++) {
        values.add(javaClass.cast(type.value(column.get(row))));
      }
      return values;
    }
  }
}
