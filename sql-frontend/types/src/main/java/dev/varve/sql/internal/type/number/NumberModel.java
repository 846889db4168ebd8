package dev.varve.sql.internal.type.number;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One numeric format model, such as {@code "EUR "FM9,990.00MI} or {@code TM9}, taken apart.
 *
 * @param prefix literal text before the number
 * @param compact whether FM drops the spaces that align numbers
 * @param sign S, MI or empty
 * @param blankZero whether B hides a whole part of zero
 * @param whole the places before the point: 0, 9, X, x and commas
 * @param fraction the places after the point; null if there is no point
 * @param exponent two or more Es in either case, or empty
 * @param minimal TM, TM9 or TME in either case, or empty if the places are fixed
 */
record NumberModel(
    String prefix,
    boolean compact,
    String sign,
    boolean signTrails,
    boolean dollar,
    boolean blankZero,
    String whole,
    @Nullable String fraction,
    String exponent,
    String minimal,
    boolean percent,
    String suffix) {

  private static final Pattern LITERAL = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|([-;:=/() ])|_");
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<flags>(?:FM|MI|[SB$])*+)"
              + "(?:(?<minimal>TM[9E]?)|(?<whole>[09X][09X,G]*+)?(?:[.D](?<fraction>[09]*+))?(?<exponent>E{2,7})?)"
              + "(?<percent>%)?(?<sign>S|MI)?",
          Pattern.CASE_INSENSITIVE);

  static NumberModel of(String format) {
    StringBuilder prefix = new StringBuilder();
    boolean compact = format.regionMatches(true, 0, "FM", 0, 2);
    Matcher number =
        NUMBER.matcher(format).region(literals(format, compact ? 2 : 0, prefix), format.length());
    StringBuilder suffix = new StringBuilder();
    int end = number.lookingAt() ? literals(format, number.end(), suffix) : number.regionStart();
    if (end < format.length()) {
      throw NOT_SUPPORTED.error(
          "The number format %s has an element that is not supported, or is out of place, at %s.",
          CodePoints.quoted(format), CodePoints.quoted(format.substring(end)));
    }
    String whole = group(number, "whole").replace('G', ',').replace('g', ',');
    String minimal = group(number, "minimal");
    if (whole.isEmpty() && minimal.isEmpty() && group(number, "fraction").isEmpty()) {
      throw INVALID_ARGUMENT.error(
          "The number format %s has no place for a digit.", CodePoints.quoted(format));
    }
    String flags = Ascii.toUpperCase(group(number, "flags"));
    String trailingSign = Ascii.toUpperCase(group(number, "sign"));
    String sign = flags.contains("MI") ? "MI" : flags.contains("S") ? "S" : trailingSign;
    return new NumberModel(
        prefix.toString(),
        compact || flags.contains("FM"),
        sign,
        !trailingSign.isEmpty(),
        flags.contains("$"),
        flags.contains("B"),
        whole,
        number.group("fraction"),
        group(number, "exponent"),
        minimal,
        number.group("percent") != null,
        suffix.toString());
  }

  boolean isHexadecimal() {
    return whole.contains("X") || whole.contains("x");
  }

  int wholeDigits() {
    return whole.replace(",", "").length();
  }

  /** The digits before the point that are shown even if they are leading zeros. */
  int forcedWholeDigits() {
    int zero = whole.indexOf('0');
    return zero < 0 ? 0 : whole.substring(zero).replace(",", "").length();
  }

  /** Collects the literals that start at {@code start}, and returns where they end. */
  private static int literals(String format, int start, StringBuilder text) {
    Matcher literal = LITERAL.matcher(format);
    int end = start;
    while (literal.region(end, format.length()).lookingAt()) {
      text.append(
          literal.group(1) != null
              ? literal.group(1).replace("\"\"", "\"")
              : Objects.toString(literal.group(2), ""));
      end = literal.end();
    }
    return end;
  }

  private static String group(Matcher matcher, String name) {
    return Objects.toString(matcher.group(name), "");
  }
}
