package dev.varve.spark;

import static java.time.ZoneOffset.UTC;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.unix_date;

import java.time.Instant;
import java.time.LocalDateTime;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.StructField;

/** The types that a period may have, and their way to the engine's instants and back. */
enum TimeScale {
  DATE,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  /** Such as a position in a log. The engine takes it for microseconds. */
  WHOLE_NUMBER;

  private static final long SECONDS_A_DAY = 86_400;
  private static final long MICROS_A_SECOND = 1_000_000;
  private static final long NANOS_A_MICRO = 1_000;

  static TimeScale of(StructField time) {
    DataType type = time.dataType();
    if (type.equals(DataTypes.DateType)) {
      return DATE;
    }
    if (type.equals(DataTypes.TimestampType)) {
      return TIMESTAMP;
    }
    if (type.equals(DataTypes.TimestampNTZType)) {
      return TIMESTAMP_NTZ;
    }
    if (type instanceof IntegralType || (type instanceof DecimalType d && d.scale() == 0)) {
      return WHOLE_NUMBER;
    }
    throw new IllegalArgumentException(
        "The time %s is of type %s. Cast it to a date, a timestamp or a whole number."
            .formatted(time.name(), type.sql()));
  }

  /** A number that is too large becomes NULL, which the task refuses. */
  Column pack(Column time, DataType type) {
    return this == WHOLE_NUMBER ? time.try_cast(DataTypes.LongType) : Carrier.pack(time, type);
  }

  Column unpack(Column time, DataType type) {
    return this == WHOLE_NUMBER ? time.cast(type) : Carrier.unpack(time, type);
  }

  /** A packed time in days or seconds since 1970, or a whole number as it is. */
  Column ticks(Column packed) {
    return switch (this) {
      case DATE, WHOLE_NUMBER -> packed;
      case TIMESTAMP -> call_function("div", packed, lit(MICROS_A_SECOND));
      case TIMESTAMP_NTZ -> unix_date(packed.cast(DataTypes.DateType));
    };
  }

  Instant instant(Object packed) {
    return switch (this) {
      case DATE -> Instant.ofEpochSecond((Integer) packed * SECONDS_A_DAY);
      case TIMESTAMP_NTZ -> ((LocalDateTime) packed).toInstant(UTC);
      case TIMESTAMP, WHOLE_NUMBER -> {
        long micros = (Long) packed;
        yield Instant.ofEpochSecond(
            Math.floorDiv(micros, MICROS_A_SECOND),
            Math.floorMod(micros, MICROS_A_SECOND) * NANOS_A_MICRO);
      }
    };
  }

  Object packed(Instant instant) {
    return switch (this) {
      case DATE -> Integer.valueOf((int) (instant.getEpochSecond() / SECONDS_A_DAY));
      case TIMESTAMP_NTZ ->
          LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), UTC);
      case TIMESTAMP, WHOLE_NUMBER ->
          Long.valueOf(
              instant.getEpochSecond() * MICROS_A_SECOND + instant.getNano() / NANOS_A_MICRO);
    };
  }
}
