package dev.varve.spark.job;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates snapshots by their names or, failing that, by their nearest folders. */
final class SnapshotNames {
  private static final Pattern YEAR = Pattern.compile("(?<!\\d)(?:19|2\\d)\\d\\d");

  /** Nothing before or after the date and its time may look like more of a time. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?!.*\\d[-_. ]?[ap]\\.?m)\\D*(?:(?<=[a-z])\\d{1,3}\\D+)?"
              + "(?<year>\\d{4})(?<gap>[-_.]?)(?<month>\\d\\d)\\k<gap>(?<day>\\d\\d)"
              + "(?:[T_](?<hour>\\d\\d)[-:]?(?<minute>\\d\\d)(?:[-:]?(?<second>\\d\\d))?)?"
              + "(?:\\.[a-z]+)*");

  private SnapshotNames() {}

  static List<LocalDateTime> timesOf(List<String> paths) {
    List<LocalDateTime> times = new ArrayList<>();
    for (String path : paths) {
      LocalDateTime time = timeOf(path);
      if (times.contains(time)) {
        throw new BadInput(
            "%s and %s have one date. If they are parts of one snapshot, name their folder.",
            paths.get(times.indexOf(time)), path);
      }
      times.add(time);
    }
    return times;
  }

  private static LocalDateTime timeOf(String path) {
    Matcher parts =
        NAME.matcher(
            Lists.reverse(Splitter.on('/').splitToList(path)).stream()
                .filter(name -> YEAR.matcher(name).find())
                .findFirst()
                .orElse(""));
    IsoTime time =
        parts.matches()
            ? IsoTime.parse(
                "%s-%s-%s %s:%s:%s"
                    .formatted(
                        parts.group("year"),
                        parts.group("month"),
                        parts.group("day"),
                        requireNonNullElse(parts.group("hour"), "00"),
                        requireNonNullElse(parts.group("minute"), "00"),
                        requireNonNullElse(parts.group("second"), "00")))
            : null;
    if (time == null) {
      throw new BadInput(
          "--snapshots cannot tell the time of %s. End its name in a date, as in customers-2026-01-31.csv or customers-2026-01-31T0930.csv.",
          path);
    }
    return time.local();
  }
}
