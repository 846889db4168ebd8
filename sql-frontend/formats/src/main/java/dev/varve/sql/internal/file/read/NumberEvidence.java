package dev.varve.sql.internal.file.read;

import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.scan.Sample;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column's values show when they are read as numbers, with either decimal mark. */
final class NumberEvidence {
  /** Would read as a number, but numbers are not written so: 001, +81312345678, 12E3. */
  private static final Pattern CODE = Pattern.compile("-?0\\d.*|\\+.*|\\d+[eE]\\d+");

  /** The values under one decimal mark. */
  static final class Reading {
    private @Nullable Sample misfit;
    private boolean fitDoubles = true;
    private boolean whole = true;
    private int wholeDigits;
    private int leastScale = Integer.MAX_VALUE;
    private int mostScale;
    private int mostScaleEndingInZero;

    private void add(BigDecimal value) {
      int scale = Math.max(0, value.scale());
      wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
      fitDoubles &= value.precision() <= 17 && Math.abs(value.precision() - value.scale()) < 308;
      leastScale = Math.min(leastScale, scale);
      mostScale = Math.max(mostScale, scale);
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
      return mostScaleEndingInZero > leastScale;
    }
  }

  private final Reading point = new Reading();
  private final Reading comma = new Reading();
  private @Nullable Sample firstWithComma;
  private @Nullable Sample firstWithPoint;
  private boolean plainIntegers = true;
  private boolean codes;
  private boolean exponents;

  void add(String text, long line) {
    if (!point.fits() && !comma.fits()) {
      return;
    }
    if (!DecimalMark.isPlainInteger(text)) {
      plainIntegers = false;
      boolean exponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
      boolean mayBeCode = exponent || text.charAt(0) < '1';
      codes |= mayBeCode && CODE.matcher(text).matches();
      exponents |= exponent;
      if (firstWithComma == null && text.indexOf(',') >= 0) {
        firstWithComma = new Sample(text, line);
      }
      if (firstWithPoint == null && text.indexOf('.') >= 0) {
        firstWithPoint = new Sample(text, line);
      }
    }
    add(DecimalMark.POINT, text, line);
    add(DecimalMark.COMMA, text, line);
  }

  private void add(DecimalMark mark, String text, long line) {
    Reading reading = under(mark);
    if (reading.fits()) {
      BigDecimal value = mark.parse(text);
      if (value == null) {
        reading.misfit = new Sample(text, line);
      } else {
        reading.add(value);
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
    return !codes && under(mark).fits() && point.fits() != comma.fits() && firstWith(mark) != null;
  }

  boolean arePlainIntegers() {
    return plainIntegers;
  }

  /** Whether these are integers as a data frame with gaps saves them: each ends in .0. */
  boolean arePaddedIntegers() {
    return point.fits() && point.whole && point.leastScale == 1 && point.mostScale == 1;
  }

  boolean hasCodes() {
    return codes;
  }

  boolean hasExponents() {
    return exponents;
  }
}
