package dev.varve.sql.internal.file.parquet;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.sql.internal.type.Conversions;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Binary;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/**
 * A primitive Parquet column: its SQL type, and how a stored value becomes the Java value of that.
 * A stored value is a Boolean, a Long, a Double or a byte array.
 */
record ParquetLeaf(
    SqlType type, Type stored, ParquetReading reading, Function<Object, @Nullable Object> decoder) {

  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  static ParquetLeaf of(SchemaElement element, ParquetReading reading) {
    return new Chooser(element, reading).choose();
  }

  /** Reads a column's annotation: its logical type, or else the older converted type. */
  private record Chooser(SchemaElement element, ParquetReading reading) {
    ParquetLeaf choose() {
      LogicalType logical =
          element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
      ConvertedType converted = element.getConverted_type();
      String annotation =
          logical.isSet()
              ? logical.getSetField().name()
              : converted == null ? "" : converted.name();
      return switch (annotation) {
        case "", "UNKNOWN", "INT_8", "INT_16", "INT_32", "INT_64" -> plain();
        case "INTEGER" -> logical.getINTEGER().isIsSigned() ? plain() : unsigned();
        case "UINT_8", "UINT_16", "UINT_32", "UINT_64" -> unsigned();
        case "STRING", "UTF8", "ENUM" -> leaf(SqlType.VARCHAR, this::text);
        case "JSON" -> leaf(SqlType.VARIANT, bytes -> Json.parse(text(bytes)));
        case "UUID" -> leaf(SqlType.VARCHAR, ParquetLeaf::uuid);
        case "BSON", "GEOMETRY", "GEOGRAPHY" -> binary();
        case "DECIMAL" ->
            logical.isSet()
                ? decimal(logical.getDECIMAL().getPrecision(), logical.getDECIMAL().getScale())
                : decimal(element.getPrecision(), element.getScale());
        case "DATE" -> leaf(SqlType.DATE, day -> LocalDate.ofEpochDay((Long) day));
        case "TIME" -> time(nanosOf(logical.getTIME().getUnit()));
        case "TIME_MILLIS" -> time(1_000_000);
        case "TIME_MICROS" -> time(1_000);
        case "TIMESTAMP" ->
            timestamp(
                nanosOf(logical.getTIMESTAMP().getUnit()),
                logical.getTIMESTAMP().isIsAdjustedToUTC());
        case "TIMESTAMP_MILLIS" -> timestamp(1_000_000, true);
        case "TIMESTAMP_MICROS" -> timestamp(1_000, true);
        default ->
            throw NOT_SUPPORTED.error(
                "The column '%s' has Parquet's type %s, which is not supported.",
                element.getName(), annotation);
      };
    }

    private ParquetLeaf leaf(SqlType type, Function<Object, @Nullable Object> decoder) {
      return new ParquetLeaf(type, element.getType(), reading, decoder);
    }

    private ParquetLeaf plain() {
      return switch (element.getType()) {
        case BOOLEAN -> leaf(SqlType.BOOLEAN, value -> value);
        case INT32, INT64 -> leaf(SqlType.INTEGER, value -> BigDecimal.valueOf((Long) value));
        case FLOAT, DOUBLE -> leaf(SqlType.FLOAT, value -> value);
        case INT96 -> moment(/* zoned= */ false, ParquetLeaf::int96);
        case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
            reading.binaryAsText() ? leaf(SqlType.VARCHAR, this::text) : binary();
      };
    }

    private ParquetLeaf binary() {
      return leaf(SqlType.BINARY, bytes -> Binary.copyOf((byte[]) bytes));
    }

    private ParquetLeaf unsigned() {
      long mask = element.getType() == Type.INT32 ? 0xFFFF_FFFFL : -1;
      return leaf(
          SqlType.INTEGER, value -> new BigDecimal(Long.toUnsignedString((Long) value & mask)));
    }

    private ParquetLeaf decimal(int precision, int scale) {
      if (precision > SqlType.MAX_PRECISION || scale < 0 || scale > precision) {
        throw NOT_SUPPORTED.error(
            "The column '%s' is a DECIMAL(%d, %d), which no NUMBER holds.",
            element.getName(), precision, scale);
      }
      SqlType type = SqlType.number(precision, scale);
      return leaf(
          type,
          value ->
              Conversions.fit(
                  value instanceof Long unscaled
                      ? BigDecimal.valueOf(unscaled, scale)
                      : new BigDecimal(new BigInteger((byte[]) value), scale),
                  type));
    }

    private ParquetLeaf time(long unit) {
      return isLeftAsInteger(unit)
          ? plain()
          : leaf(SqlType.TIME, count -> LocalTime.ofNanoOfDay((Long) count * unit));
    }

    /** Without logical types, Snowflake takes an instant for a local time, and the reverse. */
    private ParquetLeaf timestamp(long unit, boolean isInstant) {
      if (isLeftAsInteger(unit)) {
        return plain();
      }
      long perSecond = NANOS_PER_SECOND / unit;
      return moment(
          isInstant == reading.logicalTypes(),
          count ->
              Instant.ofEpochSecond((Long) count / perSecond, (Long) count % perSecond * unit));
    }

    private boolean isLeftAsInteger(long unit) {
      return !reading.logicalTypes() && (unit == 1 || !element.isSetConverted_type());
    }

    private ParquetLeaf moment(boolean zoned, Function<Object, Instant> instant) {
      return zoned
          ? leaf(SqlType.TIMESTAMP_LTZ, instant::apply)
          : leaf(
              SqlType.TIMESTAMP_NTZ,
              value -> LocalDateTime.ofInstant(instant.apply(value), ZoneOffset.UTC));
    }

    private String text(Object bytes) {
      String text = new String((byte[]) bytes, UTF_8);
      if (text.indexOf('\uFFFD') >= 0 && !Arrays.equals(text.getBytes(UTF_8), (byte[]) bytes)) {
        throw BAD_FILE.error(
            "The column '%s' holds bytes that are not UTF-8 text.%s",
            element.getName(), reading.binaryAsText() ? " Set BINARY_AS_TEXT = FALSE." : "");
      }
      return text;
    }
  }

  private static long nanosOf(TimeUnit unit) {
    return unit.isSetMILLIS() ? 1_000_000 : unit.isSetMICROS() ? 1_000 : 1;
  }

  private static String uuid(Object bytes) {
    ByteBuffer buffer = ByteBuffer.wrap((byte[]) bytes);
    return new UUID(buffer.getLong(), buffer.getLong()).toString();
  }

  /** Spark's old timestamp: the nanosecond of the day, and then the Julian day. */
  private static Instant int96(Object bytes) {
    ByteBuffer buffer = ByteBuffer.wrap((byte[]) bytes).order(ByteOrder.LITTLE_ENDIAN);
    return Instant.ofEpochSecond(
        (buffer.getInt(8) - JULIAN_DAY_OF_EPOCH) * 86_400, buffer.getLong(0));
  }

  /** A converter that hands each value to a sink. */
  PrimitiveConverter converter(Consumer<@Nullable Object> sink) {
    return new PrimitiveConverter() {
      private final List<@Nullable Object> dictionary = new ArrayList<>();

      /** Equal texts are decoded once, and share one object. */
      @Override
      public boolean hasDictionarySupport() {
        return stored == Type.BYTE_ARRAY;
      }

      @Override
      public void setDictionary(Dictionary entries) {
        for (int id = 0; id <= entries.getMaxId(); id++) {
          dictionary.add(decoder.apply(entries.decodeToBinary(id).getBytes()));
        }
      }

      @Override
      public void addValueFromDictionary(int id) {
        sink.accept(dictionary.get(id));
      }

      @Override
      public void addBinary(org.apache.parquet.io.api.Binary value) {
        sink.accept(decoder.apply(value.getBytes()));
      }

      @Override
      public void addBoolean(boolean value) {
        sink.accept(decoder.apply(value));
      }

      @Override
      public void addDouble(double value) {
        sink.accept(decoder.apply(value));
      }

      @Override
      public void addFloat(float value) {
        addDouble(reading.shortFloats() ? Double.parseDouble(Float.toString(value)) : value);
      }

      @Override
      public void addInt(int value) {
        addLong(value);
      }

      @Override
      public void addLong(long value) {
        sink.accept(decoder.apply(value));
      }
    };
  }
}
