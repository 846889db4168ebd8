package dev.varve.sql.internal.type.number;

import com.google.common.base.Ascii;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as text, where no format is given. */
public final class NumberText {
  /** Longer text is not tried as a number, since reading it takes quadratic time. */
  private static final int MAX_LENGTH = 2000;

  private NumberText() {}

  /** The number in decimal or scientific notation, or null if the text is not one. */
  public static @Nullable BigDecimal parse(String text) {
    String number = text.strip();
    if (number.isEmpty() || number.length() > MAX_LENGTH) {
      return null;
    }
    for (int i = 0; i < number.length(); i++) {
      if ("0123456789+-.eE".indexOf(number.charAt(i)) < 0) {
        return null;
      }
    }
    try {
      return new BigDecimal(number);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** Like {@link #parse}, but it also knows NaN and the infinities. */
  public static @Nullable Double parseFloat(String text) {
    return switch (Ascii.toLowerCase(text.strip())) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> parse(text) == null ? null : Double.valueOf(text.strip());
    };
  }

  /**
   * A FLOAT as Snowflake casts it to text, which loses digits: nine decimals, but no fewer than 10
   * significant digits and no more than 15, and an exponent below 1e-4 and from 1e15 up.
   */
  public static String print(double number) {
    if (!Double.isFinite(number)) {
      return Double.isNaN(number) ? "NaN" : number > 0 ? "inf" : "-inf";
    }
    BigDecimal exact = new BigDecimal(number);
    int digits = Math.max(10, Math.min(15, 10 + exponent(exact)));
    BigDecimal rounded =
        exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    int exponent = exponent(rounded);
    if (exponent >= -4 && exponent < 15) {
      return rounded.toPlainString();
    }
    return rounded.movePointLeft(exponent).stripTrailingZeros().toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }

  /** The power of ten of the first digit. */
  static int exponent(BigDecimal number) {
    return number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
  }
}
