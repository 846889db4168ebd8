package dev.varve.sql.internal.scheduler.option;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.varve.sql.internal.error.SqlError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the five fields of a cron expression. */
enum CronField {
  MINUTE("minute", 0, 59, ""),
  HOUR("hour", 0, 23, ""),
  DAY("day of the month", 1, 31, ""),
  MONTH("month", 1, 12, "JAN FEB MAR APR MAY JUN JUL AUG SEP OCT NOV DEC"),
  WEEKDAY("day of the week", 0, 6, "SUN MON TUE WED THU FRI SAT");

  /** The bit for the last day of a month; for the last of a weekday, add the weekday's number. */
  static final int LAST = 32;

  private static final Pattern RANGE =
      Pattern.compile("(?:\\*|(\\w+)(?:-(\\w+))?)(?:/([1-9][0-9]?))?");

  private final String noun;
  private final int least;
  private final int greatest;
  private final String names;

  CronField(String noun, int least, int greatest, String names) {
    this.noun = noun;
    this.least = least;
    this.greatest = greatest;
    this.names = names;
  }

  /** A bit for each value that the upper-case text allows. */
  long parse(String text) {
    long bits = 0;
    for (String item : Splitter.on(',').split(text)) {
      if (this == DAY && item.equals("L")) {
        bits |= 1L << LAST;
      } else if (this == WEEKDAY && item.equals("L")) {
        bits |= 1L << greatest;
      } else if (this == WEEKDAY && item.endsWith("L")) {
        bits |= 1L << (LAST + value(item.substring(0, item.length() - 1), item));
      } else {
        bits |= range(item);
      }
    }
    return bits;
  }

  private long range(String item) {
    Matcher range = RANGE.matcher(item);
    if (!range.matches()) {
      throw invalid(item);
    }
    boolean all = range.group(1) == null;
    boolean stepped = range.group(3) != null;
    int first = all ? least : value(range.group(1), item);
    int last =
        range.group(2) != null ? value(range.group(2), item) : all || stepped ? greatest : first;
    if (last < first) {
      throw invalid(item);
    }
    int step = stepped ? Integer.parseInt(range.group(3)) : 1;
    long bits = 0;
    for (int value = first; value <= last; value += step) {
      bits |= 1L << value;
    }
    return bits;
  }

  private int value(String word, String item) {
    Integer number = Ints.tryParse(word);
    int value =
        number != null
            ? number
            : least + Splitter.on(' ').omitEmptyStrings().splitToList(names).indexOf(word);
    if (value < least || value > greatest) {
      throw invalid(item);
    }
    return value;
  }

  private SqlError invalid(String item) {
    return INVALID_OPTION.error(
        "'%s' is not a %s in a cron schedule. Use %d to %d, a list, a rising range or a step.",
        item, noun, least, greatest);
  }
}
