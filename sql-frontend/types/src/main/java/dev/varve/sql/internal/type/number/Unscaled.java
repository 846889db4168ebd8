package dev.varve.sql.internal.type.number;

import static dev.varve.engine.internal.column.Column.NOT_NARROW;

/**
 * Arithmetic on the unscaled longs of fixed-point numbers. An operation whose result does not fit,
 * or whose operand is {@link Column#NOT_NARROW}, gives NOT_NARROW, which sends its caller to
 * BigDecimal.
 */
public final class Unscaled {
  /** The greatest power of ten that a long holds. */
  private static final int MAX_EXPONENT = 18;

  private static final long[] POWERS_OF_TEN = new long[MAX_EXPONENT + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i <= MAX_EXPONENT; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private Unscaled() {}

  public static long powerOfTen(int exponent) {
    return exponent <= MAX_EXPONENT ? POWERS_OF_TEN[exponent] : NOT_NARROW;
  }

  public static long add(long left, long right) {
    long sum = left + right;
    return left == NOT_NARROW || right == NOT_NARROW || ((left ^ sum) & (right ^ sum)) < 0
        ? NOT_NARROW
        : sum;
  }

  public static long multiply(long left, long right) {
    long product = left * right;
    return left == NOT_NARROW
            || right == NOT_NARROW
            || Math.multiplyHigh(left, right) != product >> 63
        ? NOT_NARROW
        : product;
  }

  /** The quotient, with halves rounded away from zero. A divisor of zero gives NOT_NARROW. */
  public static long divide(long dividend, long divisor) {
    if (dividend == NOT_NARROW || divisor == NOT_NARROW || divisor == 0) {
      return NOT_NARROW;
    }
    long remainder = Math.abs(dividend % divisor);
    boolean roundsAway = remainder >= Math.abs(divisor) - remainder;
    return dividend / divisor + (roundsAway ? Long.signum(dividend) * Long.signum(divisor) : 0);
  }

  /** The same number with more digits after the point or, rounded, with fewer. */
  public static long rescale(long value, int addedDigits) {
    if (addedDigits == 0) {
      return value;
    }
    return addedDigits > 0
        ? multiply(value, powerOfTen(addedDigits))
        : divide(value, powerOfTen(-addedDigits));
  }

  /** The value, if it has at most this many digits. */
  public static long within(long value, int precision) {
    return precision > MAX_EXPONENT || Math.abs(value) < POWERS_OF_TEN[precision]
        ? value
        : NOT_NARROW;
  }

  /** Reads an optional minus and up to 18 digits, of which at most {@code scale} follow a point. */
  public static long parse(String text, int scale) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = text.indexOf('.');
    int digits = text.length() - start - (point < 0 ? 0 : 1);
    int fraction = point < 0 ? 0 : text.length() - point - 1;
    if (digits < 1 || digits > MAX_EXPONENT || fraction > scale) {
      return NOT_NARROW;
    }
    long value = 0;
    for (int i = start; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (i != point) {
        return NOT_NARROW;
      }
    }
    return rescale(start == 0 ? value : -value, scale - fraction);
  }
}
