package dev.varve.sql.internal.scheduler.option;

import com.google.common.collect.ImmutableMap;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span of time as a lag or a schedule gives it, such as {@code '5 minutes'}. */
public final class Spans {
  private static final Pattern SPAN = Pattern.compile("\\s*([0-9]{1,9})\\s*([a-z]+)\\s*");

  private static final ImmutableMap<String, Duration> UNITS =
      ImmutableMap.of(
          "day", Duration.ofDays(1),
          "hour", Duration.ofHours(1),
          "minute", Duration.ofMinutes(1),
          "second", Duration.ofSeconds(1));

  private Spans() {}

  /** A whole number and a unit, which may be singular, plural or just its first letter. */
  public static Optional<Duration> parse(String text, ChronoUnit largestUnit) {
    Matcher span = SPAN.matcher(text.toLowerCase(Locale.ROOT));
    if (!span.matches()) {
      return Optional.empty();
    }
    return UNITS.entrySet().stream()
        .filter(unit -> unit.getValue().compareTo(largestUnit.getDuration()) <= 0)
        .filter(unit -> spellings(unit.getKey()).contains(span.group(2)))
        .map(unit -> unit.getValue().multipliedBy(Long.parseLong(span.group(1))))
        .findFirst();
  }

  private static List<String> spellings(String unit) {
    String three = unit.substring(0, 3);
    return unit.equals("hour")
        ? List.of(unit, "hours", "h", "hr", "hrs")
        : List.of(unit, unit + "s", unit.substring(0, 1), three, three + "s");
  }

  /** Whole seconds, in the largest unit that divides them. */
  public static String print(Duration span) {
    Map.Entry<String, Duration> unit =
        UNITS.entrySet().stream()
            .filter(one -> span.toSeconds() % one.getValue().toSeconds() == 0)
            .findFirst()
            .orElseThrow();
    long count = span.toSeconds() / unit.getValue().toSeconds();
    return count + " " + unit.getKey() + (count == 1 ? "" : "s");
  }
}
