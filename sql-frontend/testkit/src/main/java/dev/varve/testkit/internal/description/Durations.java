package dev.varve.testkit.internal.description;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes lengths of time such as {@code 3 days}. */
public final class Durations {
  /** The longest first. */
  private static final Map<String, Duration> UNITS =
      ImmutableMap.of(
          "week", Duration.ofDays(7),
          "day", Duration.ofDays(1),
          "hour", Duration.ofHours(1),
          "minute", Duration.ofMinutes(1),
          "second", Duration.ofSeconds(1),
          "millisecond", Duration.ofMillis(1),
          "microsecond", Duration.ofNanos(1000),
          "nanosecond", Duration.ofNanos(1));

  private static final Pattern TEXT =
      Pattern.compile("(\\d{1,6}) *(" + String.join("|", UNITS.keySet()) + ")s?");

  private Durations() {}

  public static Duration parse(String text) {
    Matcher parts = TEXT.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "'"
              + text
              + "' is not a number of seconds, minutes, hours, days or weeks, such as 1 day.");
    }
    return requireNonNull(UNITS.get(parts.group(2))).multipliedBy(Long.parseLong(parts.group(1)));
  }

  /** In the longest unit that divides it. */
  public static String print(Duration length) {
    Map.Entry<String, Duration> unit =
        UNITS.entrySet().stream()
            .filter(one -> length.toNanos() % one.getValue().toNanos() == 0)
            .findFirst()
            .orElseThrow();
    long count = length.dividedBy(unit.getValue());
    return count + " " + unit.getKey() + (count == 1 ? "" : "s");
  }

  /** Whether it is exactly one day, or one of a shorter unit. */
  public static boolean isUnit(Duration length) {
    return UNITS.containsValue(length) && length.toDays() <= 1;
  }
}
