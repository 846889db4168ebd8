package dev.varve.spark.job;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a cell's text looks like, on its own. */
enum Spelling {
  /** What programs write for a missing number, date or flag, such as {@code n/a}. */
  GAP,
  FLAG,
  /** Digits with perhaps a minus sign and a decimal point. */
  NUMBER,
  /** An {@link IsoTime}. */
  TIME,
  /** A number or date that {@code varve history} reads and the job does not, such as 1,234.5. */
  LOCALIZED,
  /** Any other text with a digit, such as 007 or 12B. */
  CODE,
  WORD;

  private static final Set<String> GAPS =
      Set.of(
          "",
          "\\n",
          "null",
          "(null)",
          "<null>",
          "none",
          "nil",
          "n/a",
          "n.a.",
          "na",
          "<na>",
          "#n/a",
          "#nv",
          "nan",
          "nat",
          "0000-00-00",
          "0000-00-00 00:00:00");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final int LONGEST_VALUE = 400;
  private static final int LONGEST_GAP = 19;

  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.\\d+)?");
  private static final Pattern NUMERIC_CODE = Pattern.compile("-?0\\d.*|\\+.*|\\d+[eE]\\d+");
  private static final Pattern ANY_NUMBER =
      Pattern.compile(number(".", ",") + "|" + number(",", "."));
  private static final Pattern ANY_DATE =
      Pattern.compile(
          ("(?i)(?:\\d{4}[-/.年]\\d\\d?[-/.月]\\d\\d?日?|\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}"
                  + "|\\d\\d?[-. ]*MONTH[-, ]+\\d{4}|MONTH \\d\\d?,? \\d{4})(?:[T, ]+\\d\\d?:.*)?")
              .replace("MONTH", "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"));

  static Spelling of(String text) {
    if (isGap(text)) {
      return GAP;
    }
    if (text.length() > LONGEST_VALUE || DIGIT.matchesNoneOf(text)) {
      return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false") ? FLAG : WORD;
    }
    if (PLAIN_NUMBER.matcher(text).matches()) {
      return NUMBER;
    }
    if (IsoTime.parse(text) != null) {
      return TIME;
    }
    boolean number = isAnyNumber(text) && !NUMERIC_CODE.matcher(text).matches();
    return number || ANY_DATE.matcher(text).matches() ? LOCALIZED : CODE;
  }

  static boolean isGap(String text) {
    return text.length() <= LONGEST_GAP && GAPS.contains(text.toLowerCase(Locale.ROOT));
  }

  /** Whether the text is a number in any country's spelling. */
  static boolean isAnyNumber(String text) {
    return text.length() <= LONGEST_VALUE && ANY_NUMBER.matcher(text).matches();
  }

  private static String number(String mark, String thousands) {
    return ("[-+\u2212]?(?=[MARK]?\\d)(?:\\d*|[1-9]\\d{0,2}(?:[THOUSANDS\u00A0\u202F'\u2019]\\d{3})++"
            + "|[1-9]\\d{0,2}(?: \\d{3})++(?=[MARK]))(?:[MARK]\\d+)?(?:[eE][-+]?\\d{1,3})?")
        .replace("THOUSANDS", thousands)
        .replace("MARK", mark);
  }
}
