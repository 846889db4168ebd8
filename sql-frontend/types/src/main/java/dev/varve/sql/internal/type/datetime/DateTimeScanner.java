package dev.varve.sql.internal.type.datetime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.varve.sql.internal.type.datetime.DateTimeFormat.Token;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one text by one format. A number may have fewer digits than its element, letter case is
 * ignored, and spaces may be added but not left out. Missing fields are those of 1970-01-01 00:00.
 */
final class DateTimeScanner {
  private final String text;
  private final int centuryStart;
  private int index;
  private boolean failed;

  private int year = 1970;
  private int month = 1;
  private int day = 1;
  private int hour;
  private int minute;
  private int second;
  private int nano;
  private boolean clockHour;
  private @Nullable Boolean afternoon;
  private int offsetSign;
  private int offsetMinutes;

  DateTimeScanner(String text, int centuryStart) {
    this.text = text.strip();
    this.centuryStart = centuryStart;
  }

  static boolean isDigit(char character) {
    return character >= '0' && character <= '9';
  }

  @Nullable WrittenTime scan(List<Token> tokens) {
    for (int i = 0; i < tokens.size() && !failed; i++) {
      boolean beforeFraction =
          i + 1 < tokens.size() && tokens.get(i + 1).element() == Element.FRACTION;
      if (beforeFraction && tokens.get(i).literal().equals(".") && !text.startsWith(".", index)) {
        i++; // Whole seconds need neither the point nor a fraction.
      } else {
        scan(tokens.get(i));
      }
    }
    return failed || index < text.length() ? null : result();
  }

  private void scan(Token token) {
    if (token.element() != Element.LITERAL) {
      skipSpaces();
    }
    switch (token.element()) {
      case YEAR -> year = number(4, 0, 9999);
      case ISO_YEAR -> year = (accept("-") ? -1 : 1) * number(4, 0, 9999);
      case YEAR_OF_CENTURY, BRIEF_YEAR ->
          year = centuryStart + Math.floorMod(number(2, 0, 99) - centuryStart, 100);
      case MONTH_NAME, SHORT_MONTH_NAME -> month = name(Month.values());
      case MONTH, BRIEF_MONTH -> month = number(2, 1, 12);
      case DAY, BRIEF_DAY -> day = number(2, 1, 31);
      case DAY_NAME -> name(DayOfWeek.values());
      case HOUR, PLAIN_HOUR, BRIEF_HOUR, BRIEF_PLAIN_HOUR -> hour = number(2, 0, 23);
      case CLOCK_HOUR, BRIEF_CLOCK_HOUR -> {
        hour = number(2, 1, 12);
        clockHour = true;
      }
      case MINUTE, BRIEF_MINUTE -> minute = number(2, 0, 59);
      case SECOND, BRIEF_SECOND -> second = number(2, 0, 59);
      case FRACTION -> fraction(token.width());
      case AM, PM -> meridiem("AM", "PM");
      case BRIEF_MERIDIEM -> meridiem("A", "P");
      case OFFSET_WITH_COLON -> offset(":");
      case OFFSET -> offset("");
      case OFFSET_HOUR -> offset(null);
      case OFFSET_MINUTE -> offsetMinutes += number(2, 0, 59);
      case LITERAL -> literal(token.literal());
    }
  }

  private @Nullable WrittenTime result() {
    int hourOfDay = hour;
    if (afternoon != null || clockHour) {
      hourOfDay = hour % 12 + (Boolean.TRUE.equals(afternoon) ? 12 : 0);
      if (hour > 12 && hourOfDay != hour) {
        return null;
      }
    }
    if (day > Month.of(month).length(Year.isLeap(year)) || offsetMinutes > 18 * 60) {
      return null;
    }
    return new WrittenTime(
        LocalDateTime.of(year, month, day, hourOfDay, minute, second, nano),
        offsetSign == 0 ? null : ZoneOffset.ofTotalSeconds(offsetSign * offsetMinutes * 60));
  }

  private int number(int mostDigits, int least, int most) {
    int start = index;
    int number = 0;
    while (index < text.length() && index - start < mostDigits && isDigit(text.charAt(index))) {
      number = number * 10 + text.charAt(index++) - '0';
    }
    failed |= index == start || number < least || number > most;
    return number;
  }

  private void fraction(int mostDigits) {
    int start = index;
    nano = mostDigits == 0 ? 0 : number(mostDigits, 0, Integer.MAX_VALUE);
    for (int digits = index - start; digits < 9; digits++) {
      nano *= 10;
    }
  }

  /**
   * The place, counted from 1, of the month or weekday that is named in full or by three letters.
   */
  @CanIgnoreReturnValue
  private int name(Enum<?>[] candidates) {
    for (int i = 0; i < candidates.length; i++) {
      if (accept(candidates[i].name()) || accept(candidates[i].name().substring(0, 3))) {
        return i + 1;
      }
    }
    failed = true;
    return 1;
  }

  private void meridiem(String before, String after) {
    afternoon = accept(after);
    failed |= !afternoon && !accept(before);
  }

  /** Reads Z, or the hours and, unless the separator is null, the minutes. */
  private void offset(@Nullable String separator) {
    offsetSign = 1;
    if (accept("Z")) {
      return;
    }
    if (accept("-")) {
      offsetSign = -1;
    } else if (!accept("+")) {
      failed |= index > 0 && isDigit(text.charAt(index - 1)); // Only a sign parts two numbers.
    }
    offsetMinutes = number(2, 0, 18) * 60;
    if (separator != null) {
      failed |= !accept(separator);
      offsetMinutes += number(2, 0, 59);
    }
  }

  private void literal(String literal) {
    if (literal.equals(" ")) {
      boolean afterSpace = index == 0 || text.charAt(index - 1) == ' ';
      failed |= !accept(" ") && !afterSpace && index < text.length();
    } else {
      failed |= !accept(literal);
    }
  }

  private void skipSpaces() {
    while (text.startsWith(" ", index)) {
      index++;
    }
  }

  private boolean accept(String expected) {
    boolean found = text.regionMatches(true, index, expected, 0, expected.length());
    index += found ? expected.length() : 0;
    return found;
  }
}
