package dev.varve.calcite;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Json;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.Binary;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * Varve's types and values as Calcite's runtime holds them. Times are cut to milliseconds, which is
 * all that it has. A number that does not fit is an error.
 */
final class CalciteValues {
  private static final int MILLISECOND_DIGITS = 3;
  private static final int NANOS_PER_MILLI = 1_000_000;

  private CalciteValues() {}

  static RelDataType type(SqlType type, RelDataTypeFactory types) {
    RelDataType converted =
        switch (type.kind()) {
          case BOOLEAN -> types.createSqlType(SqlTypeName.BOOLEAN);
          case NUMBER ->
              type.scale() == 0 ? types.createSqlType(SqlTypeName.BIGINT) : decimal(type, types);
          case FLOAT -> types.createSqlType(SqlTypeName.DOUBLE);
          case BINARY -> types.createSqlType(SqlTypeName.VARBINARY);
          case DATE -> types.createSqlType(SqlTypeName.DATE);
          case TIME -> types.createSqlType(SqlTypeName.TIME, MILLISECOND_DIGITS);
          case TIMESTAMP_NTZ, TIMESTAMP_LTZ, TIMESTAMP_TZ ->
              types.createSqlType(SqlTypeName.TIMESTAMP, MILLISECOND_DIGITS);
          case NULL, VARCHAR, VARIANT, OBJECT, ARRAY -> types.createSqlType(SqlTypeName.VARCHAR);
        };
    return types.createTypeWithNullability(converted, true);
  }

  private static RelDataType decimal(SqlType type, RelDataTypeFactory types) {
    int precision =
        Math.min(type.precision(), types.getTypeSystem().getMaxPrecision(SqlTypeName.DECIMAL));
    return types.createSqlType(SqlTypeName.DECIMAL, precision, Math.min(type.scale(), precision));
  }

  static @Nullable Object value(Field field, @Nullable Object cell, RelDataType target) {
    Object value = field.type().value(cell);
    if (value instanceof BigDecimal number) {
      return number(number, field, target);
    } else if (value instanceof LocalDate date) {
      return Math.toIntExact(date.toEpochDay());
    } else if (value instanceof LocalTime time) {
      return (int) (time.toNanoOfDay() / NANOS_PER_MILLI);
    } else if (value instanceof LocalDateTime time) {
      return time.toInstant(ZoneOffset.UTC).toEpochMilli();
    } else if (value instanceof Instant time) {
      return time.toEpochMilli();
    } else if (value instanceof OffsetDateTime time) {
      return time.toInstant().toEpochMilli();
    } else if (value instanceof Binary bytes) {
      return new ByteString(bytes.toByteArray());
    }
    return value instanceof Variant variant ? Json.compact(variant, Formats.DEFAULT) : value;
  }

  private static Object number(BigDecimal number, Field field, RelDataType target) {
    if (target.getSqlTypeName() == SqlTypeName.BIGINT) {
      if (number.toBigInteger().bitLength() < Long.SIZE) {
        return number.longValue();
      }
    } else {
      BigDecimal scaled = number.setScale(target.getScale(), RoundingMode.DOWN);
      if (scaled.compareTo(number) == 0 && scaled.precision() <= target.getPrecision()) {
        return scaled;
      }
    }
    throw ErrorCode.OUT_OF_RANGE.error(
        "%s in column %s does not fit Calcite's %s. Read it as text through a view.",
        number.toPlainString(), field.name(), target);
  }
}
