package dev.varve.sql.internal.file.read;

import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.raw.Sample;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** What a column's values show when they are read as numbers, with either decimal mark. */
final class NumberEvidence {
  /** The values under one decimal mark. */
  static final class Reading {
    private @Nullable Sample misfit;
    private boolean fitDoubles = true;
    private boolean whole = true;
    private int wholeDigits;
    private int mostDigits;
    private int leastScale = Integer.MAX_VALUE;
    private int mostScale;
    private int leastFraction = Integer.MAX_VALUE;
    private int mostScaleEndingInZero;

    private void add(BigDecimal value) {
      int scale = Math.max(0, value.scale());
      wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
      fitDoubles &= value.precision() <= 17 && Math.abs(value.precision() - value.scale()) < 308;
      mostDigits = Math.max(mostDigits, value.stripTrailingZeros().precision());
      leastScale = Math.min(leastScale, scale);
      mostScale = Math.max(mostScale, scale);
      leastFraction = scale == 0 ? leastFraction : Math.min(leastFraction, scale);
      whole = whole && (scale == 0 || value.stripTrailingZeros().scale() <= 0);
      if (scale > mostScaleEndingInZero && value.stripTrailingZeros().scale() < scale) {
        mostScaleEndingInZero = scale;
      }
    }

    boolean fits() {
      return misfit == null;
    }

    /** The line of the first value that is no number. */
    long fitsUntil() {
      return misfit == null ? Long.MAX_VALUE : misfit.line();
    }

    /** Whether no value has more digits, or a greater exponent, than a double holds. */
    boolean fitDoubles() {
      return fitDoubles;
    }

    /** The most significant digits among the examples, without final zeros. */
    int mostDigits() {
      return mostDigits;
    }

    int wholeDigits() {
      return wholeDigits;
    }

    int leastScale() {
      return leastScale;
    }

    int mostScale() {
      return mostScale;
    }

    /**
     * Whether a final zero tells something, as in 1.9 and 1.10. A program that prints numbers pads
     * all of them to the same length, or none.
     */
    boolean hasTellingZeros() {
      return mostScaleEndingInZero > leastFraction;
    }
  }

  private final Reading point = new Reading();
  private final Reading comma = new Reading();
  private @Nullable Sample firstWithComma;
  private @Nullable Sample firstWithPoint;
  private boolean plainIntegers = true;

  private boolean exponents;

  void add(Sample value) {
    String text = value.text();
    plainIntegers = plainIntegers && DecimalMark.isPlainInteger(text);
    exponents |= text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    firstWithComma = text.indexOf(',') < 0 ? firstWithComma : value.orEarlier(firstWithComma);
    firstWithPoint = text.indexOf('.') < 0 ? firstWithPoint : value.orEarlier(firstWithPoint);
    for (DecimalMark mark : DecimalMark.values()) {
      Reading reading = under(mark);
      BigDecimal number = mark.parse(text);
      if (number == null) {
        reading.misfit = value.orEarlier(reading.misfit);
      } else {
        reading.add(number);
      }
    }
  }

  Reading under(DecimalMark mark) {
    return mark == DecimalMark.POINT ? point : comma;
  }

  /** The first value that holds the mark's character, in whichever role. */
  @Nullable Sample firstWith(DecimalMark mark) {
    return mark == DecimalMark.POINT ? firstWithPoint : firstWithComma;
  }

  /** Whether the column shows this mark at work, and cannot be read with the other. */
  boolean proves(DecimalMark mark) {
    return under(mark).fits() && point.fits() != comma.fits() && firstWith(mark) != null;
  }

  /** Whether these are plain integers, or all end in .0 as a data frame with gaps saves them. */
  boolean areIntegers() {
    return plainIntegers
        || (point.fits() && point.whole && point.leastScale == 1 && point.mostScale == 1);
  }

  boolean hasFractions() {
    return firstWithComma != null || firstWithPoint != null;
  }

  boolean hasExponents() {
    return exponents;
  }
}
