package dev.varve.sql.internal.type.datetime;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.text.CompiledTexts;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A format model such as {@code YYYY-MM-DD"T"HH24:MI:SS.FF3}, which both prints and reads. */
public final class DateTimeFormat {
  private static final CompiledTexts<DateTimeFormat> COMPILED =
      new CompiledTexts<>(DateTimeFormat::new);

  /** An element with the digits that it prints, or a literal with its text. */
  record Token(Element element, int width, String literal) {}

  private final List<Token> tokens = new ArrayList<>();

  DateTimeFormat(String format) {
    for (int index = 0; index < format.length(); ) {
      index = format.charAt(index) == '"' ? addQuoted(format, index) : addUnquoted(format, index);
    }
  }

  public static DateTimeFormat of(String format) {
    return COMPILED.get(format);
  }

  /**
   * What the text says, or null if it does not have this format.
   *
   * @param centuryStart the earliest year that two digits can mean
   */
  public @Nullable WrittenTime parse(String text, int centuryStart) {
    return new DateTimeScanner(text, centuryStart).scan(tokens);
  }

  public String print(ZonedDateTime time) {
    StringBuilder text = new StringBuilder(32);
    for (Token token : tokens) {
      text.append(print(token, time));
    }
    return text.toString();
  }

  private static String print(Token token, ZonedDateTime time) {
    int width = token.width();
    int offsetMinutes = time.getOffset().getTotalSeconds() / 60;
    return switch (token.element()) {
      case YEAR, ISO_YEAR -> (time.getYear() < 0 ? "-" : "") + digits(time.getYear(), width);
      case YEAR_OF_CENTURY, BRIEF_YEAR -> digits(time.getYear() % 100, width);
      case MONTH_NAME -> EnglishNames.full(time.getMonth());
      case SHORT_MONTH_NAME -> EnglishNames.abbreviated(time.getMonth());
      case MONTH, BRIEF_MONTH -> digits(time.getMonthValue(), width);
      case DAY, BRIEF_DAY -> digits(time.getDayOfMonth(), width);
      case DAY_NAME -> EnglishNames.abbreviated(time.getDayOfWeek());
      case HOUR, PLAIN_HOUR, BRIEF_HOUR, BRIEF_PLAIN_HOUR -> digits(time.getHour(), width);
      case CLOCK_HOUR, BRIEF_CLOCK_HOUR -> digits((time.getHour() + 11) % 12 + 1, width);
      case MINUTE, BRIEF_MINUTE -> digits(time.getMinute(), width);
      case SECOND, BRIEF_SECOND -> digits(time.getSecond(), width);
      case FRACTION -> digits(time.getNano(), 9).substring(0, width);
      case AM, PM -> time.getHour() < 12 ? "AM" : "PM";
      case BRIEF_MERIDIEM -> time.getHour() < 12 ? "A" : "P";
      case OFFSET_WITH_COLON -> offset(offsetMinutes, ":" + digits(offsetMinutes % 60, 2));
      case OFFSET -> offset(offsetMinutes, digits(offsetMinutes % 60, 2));
      case OFFSET_HOUR -> offset(offsetMinutes, "");
      case OFFSET_MINUTE -> digits(offsetMinutes % 60, 2);
      case LITERAL -> token.literal();
    };
  }

  private static String offset(int minutes, String afterHours) {
    return minutes == 0 ? "Z" : (minutes < 0 ? "-" : "+") + digits(minutes / 60, 2) + afterHours;
  }

  private static String digits(int number, int width) {
    String digits = Integer.toString(Math.abs(number));
    return digits.length() >= width ? digits : "0".repeat(width - digits.length()) + digits;
  }

  private int addQuoted(String format, int start) {
    int end = format.indexOf('"', start + 1);
    if (end < 0) {
      throw INVALID_ARGUMENT.error(
          "The format %s has an unclosed double quote.", CodePoints.quoted(format));
    }
    tokens.add(new Token(Element.LITERAL, 0, format.substring(start + 1, end)));
    return end + 1;
  }

  /**
   * Adds one word, or one other character. In a word that is not made up of elements, such as
   * {@code hours} or {@code EST}, the letters of brief elements stand for themselves.
   */
  private int addUnquoted(String format, int start) {
    List<Token> word = new ArrayList<>();
    boolean prose = false;
    int index = start;
    do {
      refuseUndocumented(format, index);
      Token token = tokenAt(format, index);
      prose |= token.element() == Element.LITERAL && !isTimeSeparator(format, index);
      word.add(token);
      index += token.literal().length();
    } while (isLetter(format, start) && isLetter(format, index));
    for (Token token : word) {
      tokens.add(
          prose && token.element().isBrief()
              ? new Token(Element.LITERAL, 0, token.literal())
              : token);
    }
    return index;
  }

  /** The T of an ISO timestamp, as in DDTH24, but not the one in Month or DDth. */
  private static boolean isTimeSeparator(String format, int index) {
    return format.regionMatches(true, index, "TH", 0, 2)
        && Element.at(format, index + 1) != Element.BRIEF_PLAIN_HOUR;
  }

  private static Token tokenAt(String format, int index) {
    Element element = Element.at(format, index);
    int end = index + Math.max(1, element.spelling.length());
    int width = element.width;
    if (element == Element.FRACTION
        && end < format.length()
        && DateTimeScanner.isDigit(format.charAt(end))) {
      width = format.charAt(end++) - '0';
    }
    return new Token(element, width, format.substring(index, end));
  }

  /** Snowflake gives these a meaning without documenting it, so they must not pass as literals. */
  private static void refuseUndocumented(String format, int index) {
    boolean percent = format.charAt(index) == '%' && isLetter(format, index + 1);
    if (percent || format.regionMatches(true, index, "TZD", 0, 3)) {
      throw NOT_SUPPORTED.error(
          "The format element %s is not supported.",
          format.substring(index, index + (percent ? 2 : 3)));
    }
  }

  private static boolean isLetter(String format, int index) {
    return index < format.length() && Ascii.isUpperCase(Ascii.toUpperCase(format.charAt(index)));
  }
}
