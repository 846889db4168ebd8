package dev.varve.sql.internal.scheduler.option;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.scheduler.timer.Cadence;
import dev.varve.sql.internal.type.datetime.Zones;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The minutes at which the wall clock of a zone matches a cron expression. As in Snowflake, a time
 * that the clocks skip has no tick, and one that they repeat has two. Each field is a set of bits.
 *
 * @param eitherDay whether a day of the month and one of the week are both given, so that a date
 *     need match only one
 */
public record Cron(
    long minutes, long hours, long days, long months, long weekdays, boolean eitherDay, ZoneId zone)
    implements Cadence {
  /**
   * The calendar repeats within this many years, so a tick that has not come by then never does.
   */
  private static final int SEARCHED_YEARS = 40;

  /** Reads five fields and a zone. */
  public static Cron parse(String text) {
    List<String> words = Splitter.onPattern("\\s+").omitEmptyStrings().splitToList(text);
    if (words.size() != 6) {
      throw INVALID_OPTION.error(
          "A cron schedule has five fields and a time zone, as in 'USING CRON 0 6 * * MON UTC'.");
    }
    List<String> fields = Lists.transform(words, word -> word.toUpperCase(Locale.ROOT));
    Cron cron =
        new Cron(
            CronField.MINUTE.parse(fields.get(0)),
            CronField.HOUR.parse(fields.get(1)),
            CronField.DAY.parse(fields.get(2)),
            CronField.MONTH.parse(fields.get(3)),
            CronField.WEEKDAY.parse(fields.get(4)),
            !fields.get(2).startsWith("*") && !fields.get(4).startsWith("*"),
            Zones.exactlyNamed(words.get(5)));
    if (cron.after(Instant.EPOCH).equals(Instant.MAX)) {
      throw INVALID_OPTION.error("The cron schedule '%s' matches no date.", text.strip());
    }
    return cron;
  }

  @Override
  public Instant after(Instant time) {
    ZoneRules rules = zone.getRules();
    LocalDate horizon = LocalDate.ofInstant(time, zone).plusYears(SEARCHED_YEARS);
    Instant from = time.truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
    // Between two changes of the zone's offset, wall-clock time is as regular as UTC.
    while (true) {
      ZoneOffset offset = rules.getOffset(from);
      LocalDateTime match = firstFrom(LocalDateTime.ofInstant(from, offset), horizon);
      if (match == null) {
        return Instant.MAX;
      }
      ZoneOffsetTransition change = rules.nextTransition(from);
      if (change == null || match.toInstant(offset).isBefore(change.getInstant())) {
        return match.toInstant(offset);
      }
      from = change.getInstant();
    }
  }

  private @Nullable LocalDateTime firstFrom(LocalDateTime from, LocalDate horizon) {
    LocalDateTime time = from;
    while (time.toLocalDate().isBefore(horizon)) {
      if (!matches(time.toLocalDate())) {
        time = time.truncatedTo(ChronoUnit.DAYS).plusDays(1);
      } else if (!has(hours, time.getHour())) {
        time = time.truncatedTo(ChronoUnit.HOURS).plusHours(1);
      } else if (!has(minutes, time.getMinute())) {
        time = time.plusMinutes(1);
      } else {
        return time;
      }
    }
    return null;
  }

  private boolean matches(LocalDate date) {
    int daysLeft = date.lengthOfMonth() - date.getDayOfMonth();
    int weekday = date.getDayOfWeek().getValue() % 7;
    boolean byDay = has(days, date.getDayOfMonth()) || (daysLeft == 0 && has(days, CronField.LAST));
    boolean byWeekday =
        has(weekdays, weekday) || (daysLeft < 7 && has(weekdays, CronField.LAST + weekday));
    return has(months, date.getMonthValue())
        && (eitherDay ? byDay || byWeekday : byDay && byWeekday);
  }

  private static boolean has(long bits, int value) {
    return (bits & (1L << value)) != 0;
  }
}
