package dev.varve.sql.internal.type.datetime;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.type.text.CodePoints;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.Map;

/** A unit of time, or another part of a date or time that can be extracted. */
public enum DatePart {
  YEAR(12, 0, "y yy yyy yyyy yr years yrs"),
  QUARTER(3, 0, "q qtr qtrs quarters"),
  MONTH(1, 0, "mm mon mons months"),
  WEEK(0, 7 * 86_400_000_000_000L, "w wk weekofyear woy wy weeks"),
  DAY(0, 86_400_000_000_000L, "d dd days dayofmonth"),
  HOUR(0, 3_600_000_000_000L, "h hh hr hours hrs"),
  MINUTE(0, 60_000_000_000L, "m mi min minutes mins"),
  SECOND(0, 1_000_000_000, "s sec seconds secs"),
  MILLISECOND(0, 1_000_000, "ms msec milliseconds"),
  MICROSECOND(0, 1_000, "us usec microseconds"),
  NANOSECOND(0, 1, "ns nsec nanosec nsecond nanoseconds nanosecs nseconds"),
  DAYOFWEEK(0, 0, "weekday dow dw"),
  DAYOFWEEKISO(0, 0, "dayofweek_iso weekday_iso dow_iso dw_iso"),
  DAYOFYEAR(0, 0, "yearday doy dy"),
  WEEKISO(0, 0, "week_iso weekofyeariso weekofyear_iso"),
  YEAROFWEEK(0, 0, ""),
  YEAROFWEEKISO(0, 0, ""),
  EPOCH_SECOND(0, 0, "epoch epoch_seconds"),
  EPOCH_MILLISECOND(0, 0, "epoch_milliseconds"),
  EPOCH_MICROSECOND(0, 0, "epoch_microseconds"),
  EPOCH_NANOSECOND(0, 0, "epoch_nanoseconds"),
  TIMEZONE_HOUR(0, 0, "tzh"),
  TIMEZONE_MINUTE(0, 0, "tzm");

  private static final Map<String, DatePart> BY_NAME = new HashMap<>();

  static {
    for (DatePart part : values()) {
      BY_NAME.put(part.name(), part);
      for (String alias : Splitter.on(' ').omitEmptyStrings().split(part.aliases)) {
        BY_NAME.put(Ascii.toUpperCase(alias), part);
      }
    }
  }

  private final int months;
  private final long nanos;
  private final String aliases;

  DatePart(int months, long nanos, String aliases) {
    this.months = months;
    this.nanos = nanos;
    this.aliases = aliases;
  }

  public static DatePart named(String name) {
    DatePart part = BY_NAME.get(Ascii.toUpperCase(name));
    if (part == null) {
      throw INVALID_ARGUMENT.error(
          "%s is not a date or time part.%s",
          CodePoints.quoted(name), Suggestions.didYouMean(name, BY_NAME.keySet()));
    }
    return part;
  }

  /** The length of a unit that is made of months; otherwise 0. */
  public int months() {
    return months;
  }

  /** The usual length of a week or a smaller unit; otherwise 0. */
  public long nanos() {
    return nanos;
  }

  /** Whether this is a length of time, which can be added. */
  public boolean isUnit() {
    return months > 0 || nanos > 0;
  }

  public boolean isWithinDay() {
    return nanos > 0 && nanos < DAY.nanos;
  }

  /**
   * A moment so many of this unit later. Days and longer units move the wall clock, and months clip
   * to their last day; shorter units add elapsed time.
   */
  public ZonedDateTime add(ZonedDateTime moment, long count) {
    if (months > 0) {
      return moment.plusMonths(Math.multiplyExact(count, months));
    } else if (isWithinDay()) {
      return moment.plus(Duration.ofNanos(nanos).multipliedBy(count));
    }
    return moment.plusDays(Math.multiplyExact(count, nanos / DAY.nanos));
  }
}
