package dev.varve.sql.internal.type.datetime;

import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;

/** Numbers that count time since 1970 began in UTC. */
public final class Epochs {
  /**
   * The milliseconds in a year. A count below it is seconds; each factor of 1000 is a finer unit.
   */
  private static final BigDecimal FIRST_MILLISECOND_COUNT = BigDecimal.valueOf(31_536_000_000L);

  private static final int MOST_DIGITS_OF_SECONDS = 15;

  private Epochs() {}

  /** The instant of a count whose unit is told by its size. */
  public static Instant ofAnyUnit(BigDecimal count) {
    int scale = 0;
    while (scale < 9 && count.abs().movePointLeft(scale).compareTo(FIRST_MILLISECOND_COUNT) >= 0) {
      scale += 3;
    }
    return ofSeconds(count.movePointLeft(scale));
  }

  public static Instant ofSeconds(BigDecimal seconds) {
    if (seconds.precision() - seconds.scale() > MOST_DIGITS_OF_SECONDS) {
      throw OUT_OF_RANGE.error(
          "%s seconds from 1970 is too far for a timestamp.", seconds.toPlainString());
    }
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Instant.ofEpochSecond(
        whole.longValueExact(), seconds.subtract(whole).movePointRight(9).longValue());
  }

  /** The exact seconds of an instant. */
  public static BigDecimal seconds(Instant instant) {
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), 9));
  }
}
