package dev.varve.sql.internal.function.scalar;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.function.scalar.Parameters.DAY;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Parameters.moment;
import static dev.varve.sql.internal.function.scalar.Scalars.function;
import static dev.varve.sql.internal.type.Cells.MICROS_PER_DAY;

import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.Cells;
import dev.varve.sql.internal.type.Coercion;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.Moments;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.datetime.Civil;
import dev.varve.sql.internal.type.datetime.DatePart;
import dev.varve.sql.internal.type.datetime.DateTimeInterval;
import dev.varve.sql.internal.type.datetime.Epochs;
import dev.varve.sql.internal.type.number.Unscaled;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.function.UnaryOperator;

/** Moves dates and times, and measures between them. */
final class DateArithmetic {
  private static final SqlType DAYS = SqlType.number(9, 0);

  private DateArithmetic() {}

  /** The operator +, with a DATE on either side. */
  static Signature plus(CallSite site) {
    Signature general =
        requireDate(site) == 0
            ? function(SqlType.DATE, DAY, WHOLE, LocalDate::plusDays)
            : function(SqlType.DATE, WHOLE, DAY, (days, date) -> date.plusDays(days));
    return general.narrow((a, b) -> inCalendar(Unscaled.add(a, b), 1));
  }

  /** The operator -, which takes days or another date from a date. */
  static Signature minus(CallSite site) {
    SqlType right = site.type(1);
    boolean ofDays =
        requireDate(site) == 0
            && right.kind() != Kind.DATE
            && (right.kind() != Kind.VARCHAR || site.numeric(1).kind() == Kind.NUMBER);
    return ofDays
        ? function(SqlType.DATE, DAY, WHOLE, LocalDate::minusDays)
            .narrow((a, b) -> inCalendar(Unscaled.add(a, -b), 1))
        : function(DAYS, DAY, DAY, (a, b) -> a.toEpochDay() - b.toEpochDay())
            .narrow((a, b) -> a - b);
  }

  static Signature plusInterval(CallSite site, UnaryOperator<DateTimeInterval> sign) {
    Value literal = site.literal(1);
    if (literal == null || !(literal.cell() instanceof String text)) {
      throw site.mismatch(1, "an interval constant");
    }
    DateTimeInterval interval = sign.apply(DateTimeInterval.parse(text));
    SqlType type = site.temporal(0);
    for (DateTimeInterval.Step step : interval.steps()) {
      type = typeAfterAdding(site, step.unit(), type);
    }
    return function(type, moment(type), TEXT, (moment, written) -> interval.addTo(moment));
  }

  static Signature dateAdd(CallSite site) {
    DatePart unit = unit(site, 0);
    SqlType type = typeAfterAdding(site, unit, site.temporal(2));
    Signature general =
        function(type, TEXT, WHOLE, moment(type), (name, count, moment) -> unit.add(moment, count));
    long cellsPerDay = cellsPerDay(type);
    if (cellsPerDay == 0 || unit.months() > 0 || unit == DatePart.NANOSECOND) {
      return general;
    }
    long step = unit.nanos() / 1000 / (MICROS_PER_DAY / cellsPerDay);
    return general.narrow(
        (count, cell) ->
            inCalendar(Unscaled.add(cell, Unscaled.multiply(count, step)), cellsPerDay));
  }

  /** Counts the boundaries of a unit that lie between two moments. */
  static Signature dateDiff(CallSite site) {
    DatePart unit = unit(site, 0);
    boolean ofTimes = site.type(1).kind() == Kind.TIME || site.type(2).kind() == Kind.TIME;
    SqlType type =
        ofTimes ? SqlType.TIME : Coercion.commonType(List.of(site.temporal(1), site.temporal(2)));
    requireWithinDayForTime(site, unit, type);
    SqlType result =
        !unit.isWithinDay() || unit == DatePart.HOUR
            ? DAYS
            : SqlType.number(unit.nanos() >= DatePart.SECOND.nanos() ? 18 : 38, 0);
    Signature general =
        function(
            result,
            SETTINGS,
            TEXT,
            moment(type),
            moment(type),
            (settings, name, from, to) ->
                ordinal(unit, to, settings).subtract(ordinal(unit, from, settings)));
    long cellsPerDay = cellsPerDay(type);
    if (cellsPerDay == 0 || unit == DatePart.WEEK || unit == DatePart.NANOSECOND) {
      return general;
    }
    long microsPerCell = MICROS_PER_DAY / cellsPerDay;
    return general.narrow(
        (from, to) ->
            Unscaled.within(
                ordinal(unit, to * microsPerCell) - ordinal(unit, from * microsPerCell),
                result.precision()));
  }

  /** Like adding months, except that the last day of a month goes to the last day of a month. */
  static ZonedDateTime addMonths(ZonedDateTime moment, long months) {
    ZonedDateTime moved = moment.plusMonths(months);
    return isLastDay(moment) ? moved.with(TemporalAdjusters.lastDayOfMonth()) : moved;
  }

  /** The fraction takes every month for 31 days, and is zero between like days of two months. */
  static BigDecimal monthsBetween(ZonedDateTime later, ZonedDateTime earlier) {
    long months =
        later.getLong(ChronoField.PROLEPTIC_MONTH) - earlier.getLong(ChronoField.PROLEPTIC_MONTH);
    int days = later.getDayOfMonth() - earlier.getDayOfMonth();
    if (days == 0 || (isLastDay(later) && isLastDay(earlier))) {
      return BigDecimal.valueOf(months);
    }
    long seconds =
        (months * 31 + days) * 86_400
            + later.get(ChronoField.SECOND_OF_DAY)
            - earlier.get(ChronoField.SECOND_OF_DAY);
    return BigDecimal.valueOf(seconds)
        .divide(BigDecimal.valueOf(31 * 86_400), 6, RoundingMode.HALF_UP);
  }

  /** The start or end of the slice, of so many units, that holds a moment. Slices start in 1970. */
  static ZonedDateTime slice(
      ZonedDateTime moment, long length, DatePart unit, boolean end, Formats formats) {
    if (length < 1) {
      throw INVALID_ARGUMENT.error("The length of a slice must be at least 1, not %d.", length);
    }
    ZonedDateTime origin = DateParts.truncate(unit, Moments.of(LocalDate.EPOCH, formats), formats);
    long units =
        ordinal(unit, moment, formats).subtract(ordinal(unit, origin, formats)).longValueExact();
    return unit.add(
        origin, Math.multiplyExact(Math.floorDiv(units, length) + (end ? 1 : 0), length));
  }

  /** The literal part at an index, which must be a length of time. */
  static DatePart unit(CallSite site, int index) {
    DatePart part = DateParts.part(site, index);
    if (!part.isUnit()) {
      throw DateParts.unsuitable(site, part);
    }
    return part;
  }

  /** How many of a type's narrow cells make a wall-clock day; 0 if they do not count days. */
  static long cellsPerDay(SqlType type) {
    return type.kind() == Kind.DATE ? 1 : type.kind() == Kind.TIMESTAMP_NTZ ? MICROS_PER_DAY : 0;
  }

  static void requireWithinDayForTime(CallSite site, DatePart part, SqlType type) {
    if (type.kind() == Kind.TIME && !part.isWithinDay()) {
      throw INVALID_ARGUMENT.error("%s cannot use the part %s with a TIME.", site.name(), part);
    }
  }

  /** Numbers all the years, or hours, and so on, in order. */
  private static BigDecimal ordinal(DatePart unit, ZonedDateTime moment, Formats formats) {
    if (unit.isWithinDay()) {
      return Epochs.seconds(moment.toInstant())
          .divide(BigDecimal.valueOf(unit.nanos(), 9), 0, RoundingMode.FLOOR);
    }
    LocalDate start = DateParts.firstDay(unit, moment.toLocalDate(), formats);
    return BigDecimal.valueOf(
        unit.months() > 0
            ? Math.floorDiv(start.getLong(ChronoField.PROLEPTIC_MONTH), unit.months())
            : Math.floorDiv(start.toEpochDay(), unit == DatePart.WEEK ? 7 : 1));
  }

  private static long ordinal(DatePart unit, long micros) {
    return unit.months() > 0
        ? Math.floorDiv(Civil.monthCount(Math.floorDiv(micros, MICROS_PER_DAY)), unit.months())
        : Math.floorDiv(micros, unit.nanos() / 1000);
  }

  private static SqlType typeAfterAdding(CallSite site, DatePart unit, SqlType type) {
    requireWithinDayForTime(site, unit, type);
    return type.kind() == Kind.DATE && unit.isWithinDay() ? SqlType.TIMESTAMP_NTZ : type;
  }

  /** The index of the DATE operand. Times and timestamps take no + or -. */
  private static int requireDate(CallSite site) {
    for (SqlType type : site.types()) {
      if (type.isTemporal() && type.kind() != Kind.DATE) {
        throw TYPE_MISMATCH.error(
            "%s %s %s is not defined. Use DATEADD, DATEDIFF or an INTERVAL.",
            site.type(0).kind(), site.name(), site.type(1).kind());
      }
    }
    return site.type(0).kind() == Kind.DATE ? 0 : 1;
  }

  private static long inCalendar(long cell, long cellsPerDay) {
    return cell != NOT_NARROW && Cells.isInCalendar(Math.floorDiv(cell, cellsPerDay))
        ? cell
        : NOT_NARROW;
  }

  private static boolean isLastDay(ZonedDateTime moment) {
    return moment.getDayOfMonth() == moment.toLocalDate().lengthOfMonth();
  }
}
