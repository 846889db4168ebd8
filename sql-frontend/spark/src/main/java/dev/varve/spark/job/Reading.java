package dev.varve.spark.job;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MICROS;
import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.DateType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampNTZType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import java.io.Serializable;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The way from a column's texts to cells of a type.
 *
 * @param leastScale the fewest decimals that a number is printed with
 */
record Reading(DataType type, Parser parser, int leastScale) implements Input.CellFunction {
  static final int MOST_DIGITS = 38;

  /** A letter and a separate accent become the accented letter. */
  static final Reading TEXT =
      new Reading(StringType, text -> Normalizer.normalize(text, Normalizer.Form.NFC), 0);

  static final Reading FLAG = typed(BooleanType, Boolean::parseBoolean);
  static final Reading INTEGER = typed(LongType, text -> new BigDecimal(text).longValueExact());
  static final Reading DATE = typed(DateType, text -> time(text).date());
  static final Reading LOCAL_TIME = typed(TimestampNTZType, text -> micros(text).local());

  /** Spark has no type for nanoseconds, so they are kept as text in one spelling. */
  static final Reading LOCAL_TIME_AS_TEXT = typed(StringType, t -> IsoTime.print(time(t).local()));

  interface Parser extends Serializable {
    @Nullable Object parse(String text);
  }

  static Reading number(int leastScale, int scale) {
    DataType type = DataTypes.createDecimalType(MOST_DIGITS, scale);
    return new Reading(type, typed(type, BigDecimal::new).parser, leastScale);
  }

  /** Instants, which may also be given as numbers if there is a unit. */
  static Reading instant(ZoneId zone, @Nullable EpochUnit unit) {
    return typed(
        TimestampType,
        text -> {
          if (unit == null || Spelling.of(text) != Spelling.NUMBER) {
            return micros(text).in(zone).toInstant();
          }
          Instant instant = unit.instant(new BigDecimal(text));
          if (instant == null || !instant.truncatedTo(MICROS).equals(instant)) {
            throw new BadInput(
                "%s is no time in whole microseconds before the year 10000. Is --time-unit right?",
                text);
          }
          return instant;
        });
  }

  /** Spark has no type that keeps an offset either. */
  static Reading offsetTimeAsText(ZoneId zone, boolean inUtc) {
    return typed(
        StringType,
        text -> {
          OffsetDateTime time = time(text).in(zone);
          return IsoTime.print(inUtc ? time.withOffsetSameInstant(UTC) : time);
        });
  }

  @Override
  public @Nullable Object apply(@Nullable Object text) {
    return text == null ? null : parser.parse((String) text);
  }

  /** Among values that are no text, a gap such as n/a is NULL. */
  private static Reading typed(DataType type, Parser parser) {
    return new Reading(type, text -> Spelling.isGap(text) ? null : parser.parse(text), 0);
  }

  private static IsoTime micros(String text) {
    IsoTime time = time(text);
    if (time.isFinerThanMicros()) {
      throw new BadInput("The time is finer than a microsecond, which a history cannot hold.");
    }
    return time;
  }

  private static IsoTime time(String text) {
    IsoTime time = IsoTime.parse(text);
    if (time == null) {
      throw new BadInput("'%s' is not a time like 2026-01-31 or 2026-01-31 09:30:00.", text);
    }
    return time;
  }
}
