package dev.varve.sql.internal.file.notation;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The two ways to write a number: 1,234.5 and 1.234,5. */
public enum DecimalMark {
  POINT(".", ","),
  COMMA(",", ".");

  private static final int LONGEST_NUMBER = 400;
  private static final int LONG_DIGITS = 18;

  private final String symbol;
  private final Pattern number;

  DecimalMark(String symbol, String thousands) {
    this.symbol = symbol;
    // Groups split by plain spaces need a fraction: without one they may be a telephone number.
    this.number =
        Pattern.compile(
            ("(?<sign>[-+\u2212]?)(?<whole>\\d*"
                    + "|[1-9]\\d{0,2}(?:[THOUSANDS\u00A0\u202F'\u2019]\\d{3})++"
                    + "|[1-9]\\d{0,2}(?: \\d{3})++(?=[MARK]))"
                    + "(?:[MARK](?<fraction>\\d+))?(?<exponent>[eE][-+]?\\d{1,3})?")
                .replace("THOUSANDS", thousands)
                .replace("MARK", symbol));
  }

  public String symbol() {
    return symbol;
  }

  /** The number, with as many decimals as were written, or null if the text is none. */
  public @Nullable BigDecimal parse(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = digitsEnd(text, start);
    if (point > start && text.length() <= LONG_DIGITS) {
      if (point == text.length()) {
        return BigDecimal.valueOf(Long.parseLong(text));
      }
      if (text.startsWith(symbol, point)
          && point + 1 < text.length()
          && digitsEnd(text, point + 1) == text.length()) {
        return new BigDecimal(text.replace(',', '.'));
      }
    }
    return parseInGeneral(text);
  }

  private @Nullable BigDecimal parseInGeneral(String text) {
    Matcher parts = number.matcher(text);
    if (text.length() > LONGEST_NUMBER || !parts.matches()) {
      return null;
    }
    String whole = parts.group("whole");
    String fraction = parts.group("fraction");
    String exponent = parts.group("exponent");
    if (whole.isEmpty() && fraction == null) {
      return null;
    }
    StringBuilder plain = new StringBuilder(text.length());
    if (!parts.group("sign").isEmpty() && text.charAt(0) != '+') {
      plain.append('-');
    }
    whole.chars().filter(c -> c >= '0' && c <= '9').forEach(plain::appendCodePoint);
    plain.append(fraction == null ? "" : "." + fraction).append(exponent == null ? "" : exponent);
    return new BigDecimal(plain.toString());
  }

  /** Whether the text is a number under either mark. */
  public static boolean isNumber(String text) {
    return POINT.parse(text) != null || COMMA.parse(text) != null;
  }

  /** Whether the text is a {@code long} of at most 18 digits, just as it would be printed. */
  public static boolean isPlainInteger(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    int digits = text.length() - start;
    return digits > 0
        && digits <= LONG_DIGITS
        && (text.charAt(start) != '0' || text.length() == 1)
        && digitsEnd(text, start) == text.length();
  }

  /** Where the ASCII digits that start at a place end. */
  static int digitsEnd(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
