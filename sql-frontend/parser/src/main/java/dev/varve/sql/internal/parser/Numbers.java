package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads number literals. One is exact if it fits a NUMBER, however it is written. */
final class Numbers {
  private static final int MAX_DIGITS = 38;
  private static final int MAX_SCALE = 37;
  private static final int MAX_LENGTH = 1_000;

  private Numbers() {}

  /** The value of a literal, which a FLOAT can hold. */
  static BigDecimal decimal(String text, Position position) {
    try {
      if (text.length() <= MAX_LENGTH) {
        BigDecimal number = new BigDecimal(text);
        boolean tame = Math.abs((long) number.scale()) <= 2 * MAX_LENGTH;
        if (tame && (exact(number) != null || Double.isFinite(number.doubleValue()))) {
          return number;
        }
      }
    } catch (NumberFormatException e) {
      throw outOfRange(position).causedBy(e);
    }
    throw outOfRange(position);
  }

  /** The number with a scale that is not negative, or null if it does not fit a NUMBER. */
  static @Nullable BigDecimal exact(BigDecimal number) {
    int scale = Math.max(number.scale(), 0);
    boolean fits = scale <= MAX_SCALE && number.precision() - number.scale() + scale <= MAX_DIGITS;
    return fits ? number.setScale(scale) : null;
  }

  private static SqlError outOfRange(Position position) {
    return ErrorCode.OUT_OF_RANGE
        .error("This number fits neither a NUMBER nor a FLOAT.")
        .at(position);
  }
}
