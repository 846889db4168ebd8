package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DateOrder;
import dev.varve.sql.internal.file.notation.DateText;
import dev.varve.sql.internal.file.notation.TimeUnit;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one file's dates and times. For a text that is none, it finds the option that reads it. */
final class TimeReader {
  /** Formats that exports use, and that are not read unasked. */
  private static final List<String> LIKELY_FORMATS =
      List.of(
          "YYYYMMDDHH24MI",
          "YYYYMMDDHH24MISSFF3",
          "YYYYMMDD HH24:MI:SS",
          "YYYYMMDD\"T\"HH24MISS",
          "DD-MON-YY HH12.MI.SS.FF AM",
          "DD-MON-YYYY HH12.MI.SS.FF AM",
          "DD-MON-YY HH24.MI.SS.FF",
          "YYYY-MM-DD-HH24.MI.SS.FF",
          "DDMONYYYY:HH24:MI:SS",
          "DDMONYYYY",
          "YYYY-MM");

  private static final Pattern COMPACT =
      Pattern.compile("((?:19|2\\d|99)\\d\\d)(\\d\\d)(\\d\\d)(?:(\\d\\d)(\\d\\d)(\\d\\d))?");

  private final ReadOptions options;
  private final Optional<DateTimeFormat> format;
  private final DateOrder order;
  private final Optional<TimeUnit> unit;
  private final Function<DateText, Optional<LocalDate>> century;
  private final String orText;

  /**
   * A reader for one column.
   *
   * @param century gives the day that a two-digit year means, where that is certain
   * @param orText further advice, or nothing where the column must hold times
   */
  TimeReader(
      ReadOptions options,
      DateOrder order,
      Optional<TimeUnit> unit,
      Function<DateText, Optional<LocalDate>> century,
      String orText) {
    this.options = options;
    this.format = options.timestampFormat();
    this.order = order;
    this.unit = unit;
    this.century = century;
    this.orText = orText;
  }

  DateText read(String text) {
    DateText date = format.isEmpty() ? null : DateText.parse(text, format.get());
    date = date == null && unit.isPresent() ? counted(text, unit.get()) : date;
    date = date == null ? DateText.parse(text, order) : date;
    date = date == null && unit.isEmpty() ? compact(text) : date;
    if (date == null) {
      throw noTime(text);
    }
    if (!date.shortYear()) {
      return date;
    }
    Optional<LocalDate> day = century.apply(date);
    if (day.isEmpty() && !options.has(ReadOption.DATE_ORDER)) {
      throw refusal(
          text,
          "has a two-digit year. Set %s to read such years as 1970 to 2069"
              .formatted(options.spell(ReadOption.DATE_ORDER, order.label())));
    }
    return new DateText(day.orElse(date.date()), date.time(), date.offset());
  }

  /** The time that a number counts, unless it plainly counts something else. */
  private static @Nullable DateText counted(String text, TimeUnit unit) {
    DateText time = unit.time(text);
    int year = time == null ? 0 : time.date().getYear();
    boolean odd = year == 1970 || (year > 2200 && year < 9999);
    return odd
            && (compact(text) != null
                || likelyUnit(text)
                    .filter(other -> other != unit && other != TimeUnit.SPREADSHEET)
                    .isPresent())
        ? null
        : time;
  }

  /** A date without separators, with or without its seconds. */
  private static @Nullable DateText compact(String text) {
    Matcher parts = COMPACT.matcher(text);
    return parts.matches()
        ? DateText.parse(
            parts.replaceFirst(text.length() > 8 ? "$1-$2-$3 $4:$5:$6" : "$1-$2-$3"), DateOrder.YMD)
        : null;
  }

  /** The unit in which a number is a time of our age. */
  private static Optional<TimeUnit> likelyUnit(String text) {
    return Arrays.stream(TimeUnit.values())
        .filter(
            unit -> {
              DateText time = unit.time(text);
              int least = unit == TimeUnit.SPREADSHEET ? 1927 : 1980;
              return time != null
                  && time.date().getYear() >= least
                  && time.date().getYear() <= 2100;
            })
        .findFirst();
  }

  private SqlError noTime(String text) {
    if (unit.isPresent() && compact(text) != null) {
      return refusal(
          text,
          "is a date without separators. Leave out "
              + options.spell(ReadOption.TIME_UNIT, unit.get().label()));
    }
    if (CellKind.of(text).family() == CellKind.DATE) {
      return refusal(text, "is not a date in the order " + order + ", as the others are. Mend it");
    }
    Optional<String> remedy =
        likelyUnit(text)
            .map(likely -> options.spell(ReadOption.TIME_UNIT, likely.label()))
            .or(
                () ->
                    LIKELY_FORMATS.stream()
                        .filter(likely -> DateText.parse(text, DateTimeFormat.of(likely)) != null)
                        .findFirst()
                        .map(likely -> options.spell(ReadOption.TIMESTAMP_FORMAT, likely)));
    return refusal(
        text,
        remedy
            .map(
                option -> "is not a date or time as it stands. Say how to read it, as in " + option)
            .orElse(
                "is not a date or time, such as 2026-01-31 09:30:00"
                    + (CellKind.hasDigit(text)
                        ? ". Mend it, or give its format as in "
                            + options.spell(ReadOption.TIMESTAMP_FORMAT, "YYYY.DD.MM HH24:MI")
                        : "")));
  }

  private SqlError refusal(String text, String problem) {
    return BAD_FILE.error(
        "%s %s%s", Sample.quoted(text), problem, orText.isEmpty() ? "." : ", " + orText);
  }
}
