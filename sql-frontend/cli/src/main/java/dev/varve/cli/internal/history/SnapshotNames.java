package dev.varve.cli.internal.history;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.varve.cli.internal.command.BadInput;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the time of a snapshot off its file name or, failing that, off the nearest folder. */
public final class SnapshotNames {
  /** Year, month and day, then perhaps hour, minute and second, in groups 1 to 6. */
  private static final Pattern DAY =
      Pattern.compile(
          "(?<!\\d)((?:19|2\\d)\\d\\d)(?=\\d{4}|\\D\\d\\d?\\D)[-_.年]?(\\d\\d?+)[-_.月]?(\\d\\d?+)"
              + "(?:[-_T ]?([01]\\d|2[0-3])[-_:.]?([0-5]\\d)(?:[-_:.]?([0-5]\\d))?(?![-_.]?\\d))?(?!\\d)");

  private static final Pattern MONTH =
      Pattern.compile("(?<!\\d)((?:19|2\\d)\\d\\d)[-_.年](\\d\\d)(?![-_.月]?\\d)");

  private static final Pattern YEAR_LAST =
      Pattern.compile("(?<!\\d|\\d{4}[-_.])\\d\\d?([-_.])\\d\\d?\\1(19|2\\d)\\d\\d(?!\\d)");

  private SnapshotNames() {}

  public static LocalDateTime timeOf(String path) {
    for (String name : Lists.reverse(Splitter.onPattern("[/\\\\]").splitToList(path))) {
      if (YEAR_LAST.matcher(name).find()) {
        throw new BadInput(
            "The date in the name %s could be day first or month first. Write it like 2026-01-31.",
            path);
      }
      List<MatchResult> dates = DAY.matcher(name).results().toList();
      dates = dates.isEmpty() ? MONTH.matcher(name).results().toList() : dates;
      if (dates.size() > 1) {
        throw new BadInput(
            "The name %s holds more than one date. Leave only the snapshot's.", path);
      }
      if (dates.size() == 1) {
        return time(dates.get(0), path);
      }
    }
    throw new BadInput(
        "--snapshots dates a file by its name, but there is no date in '%s'. Name it like"
            + " customers-2026-01-31.csv.",
        path);
  }

  private static LocalDateTime time(MatchResult date, String path) {
    int[] parts = {0, 0, 1, 0, 0, 0};
    for (int i = 0; i < date.groupCount() && date.group(i + 1) != null; i++) {
      parts[i] = Integer.parseInt(date.group(i + 1));
    }
    try {
      return LocalDateTime.of(parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]);
    } catch (DateTimeException e) {
      throw new BadInput("%s in the name %s is not a date.", date.group(), path);
    }
  }
}
