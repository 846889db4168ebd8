package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.function.scalar.Parameters.DAY;
import static dev.varve.sql.internal.function.scalar.Parameters.SETTINGS;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.WHOLE;
import static dev.varve.sql.internal.function.scalar.Parameters.moment;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.function.scalar.Overloads.WithDatePart;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.SqlType.Kind;
import dev.varve.sql.internal.type.datetime.DatePart;
import dev.varve.sql.internal.type.datetime.DateTimeInterval;
import dev.varve.sql.internal.type.datetime.EnglishNames;
import dev.varve.sql.internal.type.datetime.Zones;
import dev.varve.sql.internal.type.text.CodePoints;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions of dates, times and timestamps. */
final class DateTimeFunctions {
  private static final SqlType NAME = SqlType.varchar(3);

  private DateTimeFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "DATEADD", "TIMEADD", "TIMESTAMPADD" -> new WithDatePart(0, DateArithmetic::dateAdd);
      case "DATEDIFF", "TIMEDIFF", "TIMESTAMPDIFF" -> new WithDatePart(0, DateArithmetic::dateDiff);
      case "PLUS_INTERVAL" -> site -> DateArithmetic.plusInterval(site, interval -> interval);
      case "MINUS_INTERVAL" -> site -> DateArithmetic.plusInterval(site, DateTimeInterval::negated);
      case "ADD_MONTHS" ->
          site ->
              function(dated(site, 0), moment(dated(site, 0)), WHOLE, DateArithmetic::addMonths);
      case "MONTHS_BETWEEN" ->
          site ->
              function(
                  SqlType.number(27, 6),
                  moment(dated(site, 0)),
                  moment(dated(site, 1)),
                  DateArithmetic::monthsBetween);
      case "DATE_PART" ->
          new WithDatePart(0, site -> DateParts.extract(site, DateParts.part(site, 0), TEXT));
      case "YEAR",
          "QUARTER",
          "MONTH",
          "WEEK",
          "WEEKOFYEAR",
          "WEEKISO",
          "DAY",
          "DAYOFMONTH",
          "DAYOFWEEK",
          "DAYOFWEEKISO",
          "DAYOFYEAR",
          "YEAROFWEEK",
          "YEAROFWEEKISO",
          "HOUR",
          "MINUTE",
          "SECOND" ->
          site -> DateParts.extract(site, DatePart.named(name), SETTINGS);
      case "DATE_TRUNC" -> new WithDatePart(0, DateParts::dateTrunc);
      case "TIME_SLICE" -> DateTimeFunctions::timeSlice;
      case "LAST_DAY" -> new WithDatePart(1, DateParts::lastDay);
      case "NEXT_DAY" ->
          function(
              SqlType.DATE,
              DAY,
              TEXT,
              (date, day) -> date.with(TemporalAdjusters.next(weekday(day))));
      case "PREVIOUS_DAY" ->
          function(
              SqlType.DATE,
              DAY,
              TEXT,
              (date, day) -> date.with(TemporalAdjusters.previous(weekday(day))));
      case "DAYNAME" -> function(NAME, DAY, date -> EnglishNames.abbreviated(date.getDayOfWeek()));
      case "MONTHNAME" -> function(NAME, DAY, date -> EnglishNames.abbreviated(date.getMonth()));
      case "DATE_FROM_PARTS", "DATEFROMPARTS" -> function(SqlType.DATE, dateParts(), date -> date);
      case "TIME_FROM_PARTS", "TIMEFROMPARTS" ->
          function(SqlType.TIME, timeParts(), LocalTime.MIDNIGHT::plus);
      case "TIMESTAMP_FROM_PARTS",
          "TIMESTAMPFROMPARTS",
          "TIMESTAMP_NTZ_FROM_PARTS",
          "TIMESTAMPNTZFROMPARTS" ->
          site ->
              site.count() == 2
                  ? function(
                      SqlType.TIMESTAMP_NTZ,
                      DAY,
                      Parameters.of(SqlType.TIME, LocalTime.class),
                      LocalDateTime::of)
                  : function(SqlType.TIMESTAMP_NTZ, timestampParts(), local -> local);
      case "TIMESTAMP_LTZ_FROM_PARTS", "TIMESTAMPLTZFROMPARTS" ->
          function(
              SqlType.TIMESTAMP_LTZ,
              timestampParts(),
              SETTINGS,
              (local, settings) -> local.atZone(settings.zone()));
      case "TIMESTAMP_TZ_FROM_PARTS", "TIMESTAMPTZFROMPARTS" ->
          site ->
              function(
                  SqlType.TIMESTAMP_TZ,
                  timestampParts(),
                  site.count() > 7 ? zone() : SETTINGS.map(Formats::zone),
                  LocalDateTime::atZone);
      case "CONVERT_TIMEZONE" -> DateTimeFunctions::convertTimezone;
      default -> null;
    };
  }

  private static Signature convertTimezone(CallSite site) {
    site.requireCount(2, 3);
    if (site.count() == 2) {
      return function(
          SqlType.TIMESTAMP_TZ,
          zone(),
          moment(SqlType.TIMESTAMP_TZ),
          (zone, moment) -> moment.withZoneSameInstant(zone));
    }
    return function(
        SqlType.TIMESTAMP_NTZ,
        zone(),
        zone(),
        Parameters.of(SqlType.TIMESTAMP_NTZ, LocalDateTime.class),
        (source, target, local) -> local.atZone(source).withZoneSameInstant(target));
  }

  private static Signature timeSlice(CallSite site) {
    DatePart unit = DateArithmetic.unit(site, 2);
    SqlType type = site.temporal(0);
    if (DateArithmetic.cellsPerDay(type) == 0) {
      throw site.mismatch(0, "DATE or TIMESTAMP_NTZ");
    } else if (unit.isWithinDay()
        && (type.kind() == Kind.DATE || unit.nanos() < DatePart.SECOND.nanos())) {
      throw DateParts.unsuitable(site, unit);
    }
    return function(
        type,
        moment(type),
        WHOLE.and(TEXT, (length, unitName) -> length),
        TEXT.map(DateTimeFunctions::isEnd).or(false),
        SETTINGS,
        (moment, length, end, settings) ->
            DateArithmetic.slice(moment, length, unit, end, settings));
  }

  private static boolean isEnd(String edge) {
    if (!Ascii.equalsIgnoreCase(edge, "START") && !Ascii.equalsIgnoreCase(edge, "END")) {
      throw INVALID_ARGUMENT.error(
          "The edge of a slice is 'START' or 'END', not %s.", CodePoints.quoted(edge));
    }
    return Ascii.equalsIgnoreCase(edge, "END");
  }

  /** Only the first two letters count. */
  private static DayOfWeek weekday(String name) {
    for (DayOfWeek day : DayOfWeek.values()) {
      if (name.stripLeading().regionMatches(true, 0, day.name(), 0, 2)) {
        return day;
      }
    }
    throw INVALID_ARGUMENT.error("%s is not a day of the week.", CodePoints.quoted(name));
  }

  /** Year, month and day. Here and below, a part beyond its range carries into the larger ones. */
  private static Parameter<LocalDate> dateParts() {
    return Parameter.sequence(List.of(WHOLE, WHOLE, WHOLE))
        .map(
            parts ->
                LocalDate.of(Math.toIntExact(parts.get(0)), 1, 1)
                    .minusMonths(1)
                    .plusMonths(parts.get(1))
                    .plusDays(parts.get(2))
                    .minusDays(1));
  }

  /** Hour, minute, second and perhaps nanosecond. */
  private static Parameter<Duration> timeParts() {
    return Parameter.sequence(List.of(WHOLE, WHOLE, WHOLE, WHOLE.or(0L)))
        .map(
            parts ->
                Duration.ofHours(parts.get(0))
                    .plusMinutes(parts.get(1))
                    .plusSeconds(parts.get(2))
                    .plusNanos(parts.get(3)));
  }

  private static Parameter<LocalDateTime> timestampParts() {
    return dateParts().and(timeParts(), (date, time) -> date.atStartOfDay().plus(time));
  }

  private static Parameter<ZoneId> zone() {
    return TEXT.map(Zones::exactlyNamed);
  }

  private static SqlType dated(CallSite site, int index) {
    if (site.type(index).kind() == Kind.TIME) {
      throw site.mismatch(index, "a date or timestamp");
    }
    return site.temporal(index);
  }
}
