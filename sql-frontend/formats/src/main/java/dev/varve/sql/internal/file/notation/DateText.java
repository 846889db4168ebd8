package dev.varve.sql.internal.file.notation;

import static dev.varve.sql.internal.file.notation.DecimalMark.digitsEnd;
import static java.util.Objects.requireNonNullElse;

import com.google.common.math.IntMath;
import dev.varve.sql.internal.type.datetime.DateTimeFormat;
import dev.varve.sql.internal.type.datetime.WrittenTime;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A date as it was written, with its time of day and its offset if it had them.
 *
 * @param shortYear whether the year had two digits, so that its century is an assumption
 */
public record DateText(
    LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset, boolean shortYear) {
  /** A two-digit year lies in the hundred years from this one, as in Snowflake. */
  public static final int CENTURY_START = 1970;

  private static final String WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th)?";
  private static final String TIME =
      "(?:(?:[Tt]|,? +)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
          + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
          + "(?:[ \u202F]?(?<half>[AaPp])[Mm])?"
          + "(?: ?(?<offset>[Zz]|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?))?)?";

  /** With dots, month and day have two digits: 2024.1.2 is the number of a release. */
  private static final Pattern YEAR_FIRST =
      Pattern.compile(
          "(?<year>\\d{4})(?=-\\d+-|/\\d+/|\\.\\d\\d\\.\\d\\d|年\\d+月)."
              + "(?<month>\\d\\d?).(?<day>\\d\\d?)日?"
              + TIME);

  private static final Pattern NUMBERS =
      Pattern.compile("(?<a>\\d\\d?)([-/.])(?<b>\\d\\d?)\\2(?<c>\\d{4}|\\d\\d)" + TIME);
  private static final Pattern DAY_AND_NAME =
      Pattern.compile(
          WEEKDAY + DAY + "[-/ ](?<month>[A-Za-z]{3,9})\\.?[-/ ](?<year>\\d{4}|\\d\\d)" + TIME);
  private static final Pattern NAME_AND_DAY =
      Pattern.compile(
          WEEKDAY + "(?<month>[A-Za-z]{3,9})\\.? " + DAY + ",? (?<year>\\d{4}|\\d\\d)" + TIME);

  private static final String ISO_DATE = "0000-00-00";
  private static final String ISO_TIME = "0000-00-00T00:00:00";

  public DateText(LocalDate date, @Nullable LocalTime time, @Nullable ZoneOffset offset) {
    this(date, time, offset, false);
  }

  /** The date and time on the wall clock. */
  public LocalDateTime local() {
    return date.atTime(requireNonNullElse(time, LocalTime.MIDNIGHT));
  }

  /** The time in a stated format, or null if the text does not have it. */
  public static @Nullable DateText parse(String text, DateTimeFormat format) {
    WrittenTime written = format.parse(text, CENTURY_START);
    if (written == null) {
      return null;
    }
    LocalTime time = written.local().toLocalTime();
    boolean dateOnly = time.equals(LocalTime.MIDNIGHT) && written.offset() == null;
    return new DateText(written.local().toLocalDate(), dateOnly ? null : time, written.offset());
  }

  /** The date, or null if the text is none when read in this order. */
  public static @Nullable DateText parse(String text, DateOrder order) {
    try {
      DateText iso = parseIso(text);
      return iso != null ? iso : parseOther(text, order);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The time of day that stands alone in a text, or null if there is none. */
  public static @Nullable LocalTime clock(String text) {
    boolean likely = text.startsWith(":", 1) || text.startsWith(":", 2);
    DateText time = likely ? parse("2000-01-01 " + text, DateOrder.YMD) : null;
    return time == null ? null : time.time;
  }

  /** Whether the text starts with a year, so that every order reads it alike. */
  public static boolean startsWithYear(String text) {
    return digitsEnd(text, 0) == 4;
  }

  /** The usual ISO forms, many times faster than by a pattern. Null for any other. */
  private static @Nullable DateText parseIso(String text) {
    boolean dateOnly = text.length() == ISO_DATE.length();
    if (!hasShape(text, 0, dateOnly ? ISO_DATE : ISO_TIME)) {
      return null;
    }
    LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
    if (dateOnly) {
      return new DateText(date, null, null);
    }
    int end = ISO_TIME.length();
    int nanos = 0;
    if (hasShape(text, end, ".0")) {
      int first = end + 1;
      end = Math.min(digitsEnd(text, first), first + 9);
      nanos = digits(text, first, end) * IntMath.pow(10, first + 9 - end);
    }
    String zone = text.substring(end);
    if (!zone.isEmpty()
        && !zone.equals("Z")
        && !(zone.length() == 6 && hasShape(zone, 0, "+00:00"))) {
      return null;
    }
    LocalTime time =
        LocalTime.of(digits(text, 11, 13), digits(text, 14, 16), digits(text, 17, 19), nanos);
    return new DateText(date, time, zone.isEmpty() ? null : offset(zone));
  }

  /** In a shape, 0 stands for any digit, + for either sign and T also for a space. */
  private static boolean hasShape(String text, int start, String shape) {
    boolean fits = text.length() >= start + shape.length();
    for (int i = 0; fits && i < shape.length(); i++) {
      char c = text.charAt(start + i);
      fits =
          switch (shape.charAt(i)) {
            case '0' -> c >= '0' && c <= '9';
            case '+' -> c == '+' || c == '-';
            case 'T' -> c == 'T' || c == ' ';
            default -> c == shape.charAt(i);
          };
    }
    return fits;
  }

  private static @Nullable DateText parseOther(String text, DateOrder order) {
    Matcher parts = NUMBERS.matcher(text);
    if (parts.matches()) {
      return switch (order) {
        case DMY -> assemble(parts, "c", "b", "a");
        case MDY -> assemble(parts, "c", "a", "b");
        case YMD -> assemble(parts, "a", "b", "c");
      };
    }
    boolean matches =
        parts.usePattern(YEAR_FIRST).matches()
            || parts.usePattern(DAY_AND_NAME).matches()
            || parts.usePattern(NAME_AND_DAY).matches();
    return matches ? assemble(parts, "year", "month", "day") : null;
  }

  private static @Nullable DateText assemble(
      Matcher parts, String yearGroup, String monthGroup, String dayGroup) {
    int year = number(parts, yearGroup);
    boolean shortYear = parts.group(yearGroup).length() < 4;
    if (shortYear) {
      if (parts.group(yearGroup).length() < 2) {
        return null;
      }
      year = CENTURY_START + Math.floorMod(year - CENTURY_START, 100);
    }
    int month = month(parts.group(monthGroup));
    int day = number(parts, dayGroup);
    // Trying the wrong order is common, and too slow by an exception.
    if (month > 12 || day > 31) {
      return null;
    }
    LocalDate date = LocalDate.of(year, month, day);
    if (parts.group("hour") == null) {
      return new DateText(date, null, null, shortYear);
    }
    int hour = number(parts, "hour");
    String half = parts.group("half");
    if (half != null) {
      if (hour > 12) {
        return null;
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = parts.group("fraction");
    int nanos = fraction == null ? 0 : digits(fraction + "00000000", 0, 9);
    LocalTime time = LocalTime.of(hour, number(parts, "minute"), number(parts, "second"), nanos);
    return new DateText(date, time, offset(parts.group("offset")), shortYear);
  }

  /** The month's number, or 0 if there is no such month. */
  public static int month(String text) {
    if (Character.isDigit(text.charAt(0))) {
      return Integer.parseInt(text);
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(text.toUpperCase(Locale.ROOT))) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static @Nullable ZoneOffset offset(@Nullable String text) {
    if (text == null) {
      return null;
    }
    return Character.isLetter(text.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(text);
  }

  private static int number(Matcher parts, String group) {
    String text = parts.group(group);
    return text == null ? 0 : Integer.parseInt(text);
  }

  private static int digits(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
