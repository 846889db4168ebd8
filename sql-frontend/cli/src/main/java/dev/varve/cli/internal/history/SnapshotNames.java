package dev.varve.cli.internal.history;

import com.google.common.base.Strings;
import dev.varve.cli.internal.command.BadInput;
import dev.varve.cli.internal.command.TimeArgument;
import dev.varve.cli.internal.files.FileOptions;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Dates snapshots by their paths: by the file's name or, failing that, by the nearest folders. A
 * time of day is read whole, and a name is refused if something that looks like a time is left
 * over.
 */
public final class SnapshotNames {
  private static final String YEAR = "(?<year>(?:19|2\\d)\\d\\d)";
  private static final String MONTH_NAME =
      "(?<![a-z])(?<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
          + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])";

  /** With the year last, the groups month and day may be the other way round. */
  private static final Pattern YEAR_LAST =
      date(
          "(?<!\\d{4}[-_.])(?=\\d{8}(?!\\d)|\\d\\d?([-_. ])\\d\\d?\\1)(?<day>\\d\\d?+)[-_. ]?(?<month>\\d\\d?+)[-_. ]?YEAR(?!\\d)");

  /** Whole dates come before months. */
  private static final List<Pattern> DATES =
      List.of(
          date("YEAR(?<month>0[1-9]|1[0-2])(?<day>[0-3]\\d)(?=(?:\\d{4}|\\d{6}|\\d{9})?(?!\\d))"),
          date(
              "YEAR(?:([-_. /])|年|/month=)(?<month>\\d\\d?)(?:\\2|月|/day=)(?<day>\\d\\d?)(?!\\d)日?"),
          YEAR_LAST,
          date("YEAR[-_.](?<month>\\d\\d?)[-_./](?<day>\\d\\d?)(?!\\d)"),
          date("YEAR[-_. ]?MONTH[-_. ]?(?<day>\\d\\d?)(?!\\d)"),
          date("(?<![a-z])(?<day>\\d\\d?)(?:st|nd|rd|th)?[-_. ]?MONTH[-_., ]*YEAR(?!\\d)"),
          date("MONTH[-_. ]?(?<day>\\d\\d?)(?:st|nd|rd|th)?[-_., ]+YEAR(?!\\d)"),
          date("YEAR(?:[-_./]|/month=)(?<month>0[1-9]|1[0-2])(?<day>)(?![-_.]?\\d)"),
          date("YEAR年(?<month>\\d\\d?)月(?<day>)"));

  /** These may as well be an id or a subject, so they count only in a path with no other date. */
  private static final List<Pattern> LOOSE_MONTHS =
      List.of(
          date("(?=19|20)YEAR(?<month>0[1-9]|1[0-2])(?<day>)(?![-_.]?\\d)"),
          date("YEAR[-_. ]?MONTH(?<day>)"),
          date("MONTH[-_., ]*YEAR(?<day>)(?!\\d)"));

  private static final Pattern TIME =
      Pattern.compile(
          "(?i)[-_., /]*(?:(?:t|at|hour=)[-_ ]*)?"
              + "(?<hour>\\d\\d?(?=(?:\\d\\d){0,2}(?!\\d))|\\d\\d(?=\\d{7}(?!\\d)))"
              + "(?:[-_:.h時 ]?(?<minute>\\d\\d)"
              + "(?:[-_:.m分]?(?<second>\\d\\d)(?:(?:[.,]|[-_]?(?=\\d{3}(?:\\d{3})?(?!\\d)))(?<fraction>\\d{1,6}))?)?)?(?!\\d)"
              + "(?<unit>[hms時分秒](?![a-z]))?"
              + "(?:[-_. \u202F]?(?<half>[ap])(?:\\.?m(?![a-z])|(?<=\\d[ap])(?![a-z\\d])))?"
              + "(?<offset>[-_ ]?(?:utc|gmt|z)(?![a-z])(?![-+]\\d)|[-_ ]?(?:utc|gmt)?(?:\\+\\d\\d?(?:[-_:]?\\d\\d)?|-[01]\\d:?(?:00|30|45))(?!\\d))?");

  /** What is part of a time wherever it stands in a name. */
  private static final Pattern ANY_TIME =
      Pattern.compile(
          "(?i)\\d[-_. ]?[ap]\\.?m(?![a-z])|\\d[:h]\\d\\d|\\d時|午[前後]|(?<![a-z\\d.])(?:[01]\\d|2[0-3])[-_.][0-5]\\d(?!\\d)");

  /**
   * What is part of a time if it comes straight after the date, or after the time that was read.
   */
  private static final Pattern REST_OF_TIME =
      Pattern.compile(
          "(?i)[-_.:+ ]*(?:(?:\\d\\d|[1-9]\\d\\d|\\d{4}|\\d{6})(?!\\d)"
              + "|(?:[ap]\\.?m|noon|midnight|[ecmp][sd]?t|[cew]es?t|[abijk]st|ae[sd]t|msk|sgt|hkt|utc[-+]\\d+)(?![a-z]))");

  private final List<String> paths;
  private final FileOptions options;

  /** The names of one run, which between them may settle the order of day and month. */
  public SnapshotNames(List<String> paths, FileOptions options) {
    this.paths = paths;
    this.options = options;
  }

  private static Pattern date(String form) {
    return Pattern.compile(
        "(?i)(?<!\\d)" + form.replace("YEAR", YEAR).replace("MONTH", MONTH_NAME));
  }

  public TimeArgument timeOf(String path) {
    String whole = path.replace('\\', '/');
    Matcher date = findDate(whole);
    String before = whole.substring(whole.lastIndexOf('/', date.start()) + 1, date.start());
    String after = whole.substring(date.end());
    try {
      LocalDate day = day(date, date.pattern() == YEAR_LAST ? order(path, date) : DateOrder.DMY);
      Matcher time = TIME.matcher(after);
      boolean timed = !date.group("day").isEmpty() && time.lookingAt() && isClear(time);
      String rest = timed ? after.substring(time.end()) : after;
      if (REST_OF_TIME.matcher(rest).lookingAt() || ANY_TIME.matcher(before + "/" + rest).find()) {
        throw unclearTime(path);
      }
      return timed
          ? new TimeArgument(day.atTime(clock(time, path)), offset(time))
          : new TimeArgument(day.atStartOfDay(), null);
    } catch (DateTimeException e) {
      throw new BadInput("%s in the name %s is not a date.", date.group(), path);
    }
  }

  private static Matcher findDate(String path) {
    return findDate(path, DATES)
        .or(() -> findDate(path, LOOSE_MONTHS))
        .orElseThrow(
            () ->
                new BadInput(
                    "--snapshots dates a file by its name, but there is no date in '%s'. Name it like"
                        + " customers-2026-01-31.csv.",
                    path));
  }

  /** The one date in the shortest end of the path that has any. */
  private static Optional<Matcher> findDate(String path, List<Pattern> forms) {
    for (int start = path.length(); start > 0; ) {
      start = path.lastIndexOf('/', start - 2) + 1;
      for (Pattern form : forms) {
        Matcher date = form.matcher(path).region(start, path.length());
        if (date.find()) {
          String others = path.substring(start, date.start()) + "/" + path.substring(date.end());
          if (Stream.of(form, DATES.get(0), DATES.get(1))
              .anyMatch(any -> any.matcher(others).find())) {
            throw new BadInput(
                "The name %s holds more than one date. Leave only the snapshot's.", path);
          }
          return Optional.of(date);
        }
      }
    }
    return Optional.empty();
  }

  private DateOrder order(String path, Matcher date) {
    Optional<DateOrder> stated =
        options.readOptions(path, paths).dateOrder().filter(order -> order != DateOrder.YMD);
    if (stated.isPresent()) {
      return stated.get();
    }
    List<Matcher> all =
        paths.stream()
            .map(other -> findDate(other.replace('\\', '/')))
            .filter(other -> other.pattern() == YEAR_LAST)
            .toList();
    boolean dayFirst = all.stream().allMatch(other -> number(other, "month") <= 12);
    boolean monthFirst = all.stream().allMatch(other -> number(other, "day") <= 12);
    // No country's custom puts the month first in a date with dots.
    if (dayFirst
        && (!monthFirst
            || date.group().contains(".")
            || number(date, "day") == number(date, "month"))) {
      return DateOrder.DMY;
    }
    if (monthFirst && !dayFirst) {
      return DateOrder.MDY;
    }
    throw dayFirst
        ? new BadInput(
            "The date in the name %s could be day first or month first. Set --date-order dmy or --date-order mdy.",
            path)
        : new BadInput(
            "The dates in %s and the other names are not all day first or all month first. Write them like 2026-01-31.",
            path);
  }

  private static LocalDate day(Matcher date, DateOrder order) {
    String month = date.group("month");
    int day = date.group("day").isEmpty() ? 1 : number(date, "day");
    if (Character.isLetter(month.charAt(0))) {
      return LocalDate.of(number(date, "year"), DateText.month(month), day);
    }
    return order == DateOrder.MDY
        ? LocalDate.of(number(date, "year"), day, number(date, "month"))
        : LocalDate.of(number(date, "year"), number(date, "month"), day);
  }

  /** A bare 10 or 930 may number a part or a copy. */
  private static boolean isClear(Matcher time) {
    if (time.group("half") != null || time.group("unit") != null) {
      return true;
    }
    return time.group("minute") == null
        ? time.group().matches("(?i).*(t|hour=)\\d\\d.*")
        : time.group("hour").length() == 2 || time.end("hour") < time.start("minute");
  }

  private static LocalTime clock(Matcher time, String path) {
    int hour = number(time, "hour");
    String half = time.group("half");
    if (hour > (half == null ? 23 : 12)
        || number(time, "minute") > 59
        || number(time, "second") > 59) {
      throw unclearTime(path);
    }
    int nanos =
        Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(time.group("fraction")), 9, '0'));
    hour = half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    return LocalTime.of(hour, number(time, "minute"), number(time, "second"), nanos);
  }

  private static @Nullable ZoneOffset offset(Matcher time) {
    String offset = time.group("offset");
    if (offset == null) {
      return null;
    }
    String signed =
        offset
            .replaceFirst("(?i)^[-_ ]?(utc|gmt|z)|^[-_ ](?=[-+])", "")
            .replaceAll("(?<=\\d)[-_:]", "");
    return signed.isEmpty() ? ZoneOffset.UTC : ZoneOffset.of(signed);
  }

  private static int number(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  private static BadInput unclearTime(String path) {
    return new BadInput(
        "The time in the name %s cannot be read in full. Put a 24-hour time straight after the date, as in"
            + " 2026-01-31T2215 or 2026-01-31T2215+0100, or take out what looks like one.",
        path);
  }
}
