package dev.varve.sql.internal.file.parquet;

import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/** How one SQL column is written: in the most widely read Parquet type that loses no digit. */
record ParquetColumn(SchemaElement element, BiConsumer<ValuesWriter, Object> encoder) {
  private static final int DECIMAL_BYTES = 16;

  static ParquetColumn of(Field field, Column cells, ParquetOutput.Nested nested, Formats formats) {
    SqlType type = field.type();
    SchemaElement element =
        new SchemaElement(field.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
    return switch (type.kind()) {
      case BOOLEAN ->
          new ParquetColumn(
              element.setType(Type.BOOLEAN), (out, value) -> out.writeBoolean((Boolean) value));
      case FLOAT ->
          new ParquetColumn(
              element.setType(Type.DOUBLE), (out, value) -> out.writeDouble((Double) value));
      case NUMBER -> number(element, type, cells);
      case NULL, VARCHAR -> text(element, ConvertedType.UTF8, Object::toString);
      case BINARY ->
          new ParquetColumn(
              element.setType(Type.BYTE_ARRAY),
              (out, value) -> writeBytes(out, ((Binary) value).toByteArray()));
      case DATE ->
          new ParquetColumn(
              element.setType(Type.INT32).setConverted_type(ConvertedType.DATE),
              (out, value) -> out.writeInteger((int) ((LocalDate) value).toEpochDay()));
      case TIME, TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ -> time(element, type, cells);
      case VARIANT, OBJECT, ARRAY ->
          text(
              element,
              nested == ParquetOutput.Nested.AS_JSON ? ConvertedType.JSON : ConvertedType.UTF8,
              value -> Json.compact((Variant) value, formats));
    };
  }

  private static ParquetColumn text(
      SchemaElement element, ConvertedType annotation, Function<Object, String> printer) {
    return new ParquetColumn(
        element.setType(Type.BYTE_ARRAY).setConverted_type(annotation),
        (out, value) -> writeBytes(out, printer.apply(value).getBytes(UTF_8)));
  }

  private static ParquetColumn number(SchemaElement element, SqlType type, Column cells) {
    if (type.scale() == 0
        && IntStream.range(0, cells.size())
            .noneMatch(row -> cells.get(row) instanceof BigDecimal)) {
      return new ParquetColumn(
          element.setType(Type.INT64),
          (out, value) -> out.writeLong(((BigDecimal) value).longValue()));
    }
    element
        .setType(Type.FIXED_LEN_BYTE_ARRAY)
        .setType_length(DECIMAL_BYTES)
        .setConverted_type(ConvertedType.DECIMAL)
        .setPrecision(type.precision())
        .setScale(type.scale());
    return new ParquetColumn(
        element,
        (out, value) -> {
          BigInteger unscaled = ((BigDecimal) value).unscaledValue();
          byte[] digits = unscaled.toByteArray();
          byte[] padded = new byte[DECIMAL_BYTES];
          Arrays.fill(padded, (byte) (unscaled.signum() < 0 ? -1 : 0));
          System.arraycopy(digits, 0, padded, DECIMAL_BYTES - digits.length, digits.length);
          writeBytes(out, padded);
        });
  }

  /** In microseconds, unless a value has finer digits. */
  private static ParquetColumn time(SchemaElement element, SqlType type, Column cells) {
    boolean fine =
        IntStream.range(0, cells.size())
            .mapToObj(row -> type.value(cells.get(row)))
            .anyMatch(
                value ->
                    value != null && instant(value).get(ChronoField.NANO_OF_SECOND) % 1000 != 0);
    TimeUnit unit = fine ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
    boolean ofDay = type.kind() == SqlType.Kind.TIME;
    boolean zoned = !ofDay && type.kind() != SqlType.Kind.TIMESTAMP_NTZ;
    element
        .setType(Type.INT64)
        .setLogicalType(
            ofDay
                ? LogicalType.TIME(new TimeType(zoned, unit))
                : LogicalType.TIMESTAMP(new TimestampType(zoned, unit)));
    if (!fine) {
      element.setConverted_type(ofDay ? ConvertedType.TIME_MICROS : ConvertedType.TIMESTAMP_MICROS);
    }
    long perSecond = fine ? 1_000_000_000 : 1_000_000;
    return new ParquetColumn(
        element,
        (out, value) -> {
          Instant instant = instant(value);
          if (Math.abs(instant.getEpochSecond()) >= Long.MAX_VALUE / perSecond) {
            throw OUT_OF_RANGE.error(
                "The column %s has nanoseconds, with which Parquet holds only the years 1678 to"
                    + " 2261, and not %s. Cast it to a timestamp of precision 6.",
                element.getName(), value);
          }
          out.writeLong(
              instant.getEpochSecond() * perSecond + instant.getNano() / (fine ? 1 : 1000));
        });
  }

  private static Instant instant(Object value) {
    if (value instanceof LocalTime time) {
      return Instant.EPOCH.plusNanos(time.toNanoOfDay());
    }
    return value instanceof LocalDateTime local
        ? local.toInstant(ZoneOffset.UTC)
        : Instant.from((Temporal) value);
  }

  private static void writeBytes(ValuesWriter out, byte[] bytes) {
    out.writeBytes(org.apache.parquet.io.api.Binary.fromConstantByteArray(bytes));
  }
}
