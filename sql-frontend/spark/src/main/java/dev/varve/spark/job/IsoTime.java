package dev.varve.spark.job;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;
import static java.time.temporal.ChronoUnit.MICROS;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date in ISO form, with the time of day and the offset if they were written. */
record IsoTime(LocalDate date, @Nullable LocalTime clock, @Nullable ZoneOffset offset) {
  private static final Pattern FORM =
      Pattern.compile(
          "(\\d{4})-(\\d\\d)-(\\d\\d)(?:[T ](\\d\\d):(\\d\\d)(?::(\\d\\d)(?:\\.(\\d{1,9}))?)?"
              + "(?: ?(Z|UTC|[-+]\\d\\d(?::?\\d\\d)?))?)?");

  /** The time, or null if the text is none. */
  static @Nullable IsoTime parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    try {
      LocalDate date = LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
      if (parts.group(4) == null) {
        return new IsoTime(date, null, null);
      }
      String fraction = parts.group(7);
      int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
      String offset = parts.group(8);
      return new IsoTime(
          date,
          LocalTime.of(number(parts, 4), number(parts, 5), number(parts, 6), nanos),
          offset == null ? null : ZoneOffset.of(offset.replace("UTC", "Z")));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  LocalDateTime local() {
    return clock == null ? date.atStartOfDay() : date.atTime(clock);
  }

  /** At its own offset, or else in the zone. */
  OffsetDateTime in(ZoneId zone) {
    return local().atZone(offset == null ? zone : offset).toOffsetDateTime();
  }

  boolean isFinerThanMicros() {
    return clock != null && !clock.truncatedTo(MICROS).equals(clock);
  }

  /** With a space before the time, and no more decimals than it needs. */
  static String print(LocalDateTime time) {
    return time.toLocalDate() + " " + ISO_LOCAL_TIME.format(time);
  }

  static String print(OffsetDateTime time) {
    return print(time.toLocalDateTime()) + time.getOffset().getId().replace("Z", "+00:00");
  }
}
