package dev.varve.sql.internal.function.scalar;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.DAY;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.moment;
import static dev.varve.sql.internal.function.scalar.Scalars.function;
import static dev.varve.sql.internal.type.Cells.MICROS_PER_DAY;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.datetime.Civil;
import dev.varve.sql.internal.type.datetime.DatePart;
import dev.varve.sql.internal.type.datetime.Epochs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.WeekFields;

/** Takes parts out of dates and times, and cuts them back to the start of a part. */
final class DateParts {
  private DateParts() {}

  /** The literal part at an index. */
  static DatePart part(CallSite site, int index) {
    site.requireCount(index + 1, Integer.MAX_VALUE);
    Value literal = site.literal(index);
    if (literal == null || !(literal.cell() instanceof String name)) {
      throw INVALID_ARGUMENT.error(
          "Argument %d of %s must be a date or time part, such as day.", index + 1, site.name());
    }
    return DatePart.named(name);
  }

  static SqlError unsuitable(CallSite site, DatePart part) {
    return INVALID_ARGUMENT.error("%s does not take the part %s.", site.name(), part);
  }

  /**
   * Extracts a part from the last argument.
   *
   * @param before takes the arguments that come before it
   */
  static Signature extract(CallSite site, DatePart part, Parameter<?> before) {
    SqlType type = site.temporal(before.leastArguments);
    DateArithmetic.requireWithinDayForTime(site, part, type);
    if (part == DatePart.MILLISECOND || part == DatePart.MICROSECOND) {
      throw unsuitable(site, part);
    }
    Signature general =
        function(
            SqlType.number(digits(part), 0),
            before,
            SETTINGS,
            moment(type),
            (ignored, settings, moment) -> extract(part, moment, settings));
    long cellsPerDay = DateArithmetic.cellsPerDay(type);
    return cellsPerDay == 0
        ? general
        : general.narrow(cell -> extract(part, cell * (MICROS_PER_DAY / cellsPerDay)));
  }

  static Signature dateTrunc(CallSite site) {
    DatePart part = truncatable(site, 0, 1);
    SqlType type = site.temporal(1);
    Signature general =
        function(
            type,
            TEXT,
            SETTINGS,
            moment(type),
            (name, settings, moment) -> truncate(part, moment, settings));
    long cellsPerDay = DateArithmetic.cellsPerDay(type);
    if (cellsPerDay == 0
        || !part.isUnit()
        || part == DatePart.WEEK
        || part == DatePart.NANOSECOND) {
      return general;
    }
    long microsPerCell = MICROS_PER_DAY / cellsPerDay;
    return general.narrow(cell -> truncate(part, cell * microsPerCell) / microsPerCell);
  }

  /** DATE_TRUNC with its arguments the other way round. */
  static Signature trunc(CallSite site) {
    DatePart part = truncatable(site, 1, 0);
    SqlType type = site.temporal(0);
    return function(
        type,
        moment(type),
        TEXT,
        SETTINGS,
        (moment, name, settings) -> truncate(part, moment, settings));
  }

  static Signature lastDay(CallSite site) {
    DatePart part = site.count() < 2 ? DatePart.MONTH : truncatable(site, 1, 0);
    if (part.isWithinDay() || part == DatePart.DAY) {
      throw unsuitable(site, part);
    }
    return function(
        SqlType.DATE,
        DAY,
        TEXT.or(""),
        SETTINGS,
        (date, name, settings) -> {
          // This many days after its start, the next period has begun, and not yet ended.
          int beyond =
              part == DatePart.YEAROFWEEKISO ? 53 * 7 : part.months() > 0 ? part.months() * 31 : 7;
          return firstDay(part, firstDay(part, date, settings).plusDays(beyond), settings)
              .minusDays(1);
        });
  }

  static ZonedDateTime truncate(DatePart part, ZonedDateTime moment, Formats formats) {
    if (part.isWithinDay()) {
      long nanoOfDay = moment.getLong(ChronoField.NANO_OF_DAY);
      return moment.with(ChronoField.NANO_OF_DAY, nanoOfDay - nanoOfDay % part.nanos());
    }
    return firstDay(part, moment.toLocalDate(), formats).atStartOfDay(moment.getZone());
  }

  /** The first day of the year, week or other period that holds a date. */
  static LocalDate firstDay(DatePart period, LocalDate date, Formats formats) {
    return switch (period) {
      case YEAR -> date.withDayOfYear(1);
      case QUARTER -> date.with(IsoFields.DAY_OF_QUARTER, 1);
      case MONTH -> date.withDayOfMonth(1);
      case WEEK -> date.with(weeks(formats).dayOfWeek(), 1);
      case WEEKISO -> date.with(DayOfWeek.MONDAY);
      case YEAROFWEEKISO -> date.with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 1).with(DayOfWeek.MONDAY);
      default -> date;
    };
  }

  private static DatePart truncatable(CallSite site, int partIndex, int momentIndex) {
    DatePart part = part(site, partIndex);
    if (!part.isUnit() && part != DatePart.WEEKISO && part != DatePart.YEAROFWEEKISO) {
      throw unsuitable(site, part);
    }
    DateArithmetic.requireWithinDayForTime(site, part, site.type(momentIndex));
    return part;
  }

  private static long truncate(DatePart unit, long micros) {
    if (unit.months() == 0) {
      return micros - Math.floorMod(micros, unit.nanos() / 1000);
    }
    long month = Civil.monthCount(Math.floorDiv(micros, MICROS_PER_DAY));
    return Civil.firstDayOf(month - Math.floorMod(month, unit.months())) * MICROS_PER_DAY;
  }

  private static Object extract(DatePart part, ZonedDateTime moment, Formats formats) {
    boolean weeksStayInYear =
        Integer.parseInt(formats.parameter(FormatParameter.WEEK_OF_YEAR_POLICY)) == 1;
    return switch (part) {
      case YEAR -> moment.getYear();
      case QUARTER -> moment.get(IsoFields.QUARTER_OF_YEAR);
      case MONTH -> moment.getMonthValue();
      case WEEK ->
          moment.get(
              weeksStayInYear
                  ? WeekFields.of(weeks(formats).getFirstDayOfWeek(), 1).weekOfYear()
                  : weeks(formats).weekOfWeekBasedYear());
      case YEAROFWEEK ->
          weeksStayInYear ? moment.getYear() : moment.get(weeks(formats).weekBasedYear());
      case WEEKISO -> moment.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case YEAROFWEEKISO -> moment.get(IsoFields.WEEK_BASED_YEAR);
      case DAY -> moment.getDayOfMonth();
      case DAYOFWEEK ->
          weekStart(formats) == 0
              ? moment.getDayOfWeek().getValue() % 7
              : moment.get(weeks(formats).dayOfWeek());
      case DAYOFWEEKISO -> moment.getDayOfWeek().getValue();
      case DAYOFYEAR -> moment.getDayOfYear();
      case HOUR -> moment.getHour();
      case MINUTE -> moment.getMinute();
      case SECOND -> moment.getSecond();
      case MILLISECOND, MICROSECOND, NANOSECOND ->
          moment.getLong(ChronoField.NANO_OF_SECOND) / part.nanos();
      case EPOCH_SECOND -> epoch(moment, 0);
      case EPOCH_MILLISECOND -> epoch(moment, 3);
      case EPOCH_MICROSECOND -> epoch(moment, 6);
      case EPOCH_NANOSECOND -> epoch(moment, 9);
      case TIMEZONE_HOUR -> moment.getOffset().getTotalSeconds() / 3600;
      case TIMEZONE_MINUTE -> moment.getOffset().getTotalSeconds() / 60 % 60;
    };
  }

  private static long extract(DatePart part, long micros) {
    long day = Math.floorDiv(micros, MICROS_PER_DAY);
    return switch (part) {
      case YEAR -> Math.floorDiv(Civil.monthCount(day), 12);
      case QUARTER -> Math.floorMod(Civil.monthCount(day), 12L) / 3 + 1;
      case MONTH -> Math.floorMod(Civil.monthCount(day), 12L) + 1;
      case DAY -> day - Civil.firstDayOf(Civil.monthCount(day)) + 1;
      case HOUR, MINUTE, SECOND ->
          Math.floorMod(micros, MICROS_PER_DAY) / (part.nanos() / 1000) % 60;
      case EPOCH_SECOND -> Math.floorDiv(micros, 1_000_000);
      case EPOCH_MILLISECOND -> Math.floorDiv(micros, 1_000);
      case EPOCH_MICROSECOND -> micros;
      default -> NOT_NARROW;
    };
  }

  private static int digits(DatePart part) {
    return switch (part) {
      case YEAR, YEAROFWEEK, YEAROFWEEKISO -> 5;
      case DAYOFYEAR -> 4;
      case NANOSECOND, TIMEZONE_HOUR, TIMEZONE_MINUTE -> 9;
      case EPOCH_SECOND, EPOCH_MILLISECOND -> 18;
      case EPOCH_MICROSECOND, EPOCH_NANOSECOND -> SqlType.MAX_PRECISION;
      default -> 2;
    };
  }

  private static BigDecimal epoch(ZonedDateTime moment, int digits) {
    return Epochs.seconds(moment.toInstant())
        .movePointRight(digits)
        .setScale(0, RoundingMode.FLOOR);
  }

  /** Weeks that start on the session's day, and belong to the year that has four of their days. */
  private static WeekFields weeks(Formats formats) {
    return WeekFields.of(DayOfWeek.of(Math.max(1, weekStart(formats))), 4);
  }

  private static int weekStart(Formats formats) {
    return Integer.parseInt(formats.parameter(FormatParameter.WEEK_START));
  }
}
