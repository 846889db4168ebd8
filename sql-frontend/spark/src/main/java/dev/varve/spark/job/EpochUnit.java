package dev.varve.spark.job;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a number counts since 1970, where it stands for a time. */
enum EpochUnit {
  SECONDS(0),
  MILLISECONDS(3),
  MICROSECONDS(6),
  NANOSECONDS(9);

  private static final BigDecimal YEAR_10000 = BigDecimal.valueOf(253_402_300_800L);

  private final int digits;

  EpochUnit(int digits) {
    this.digits = digits;
  }

  /** The instant, or null if it is out of range or finer than a nanosecond. */
  @Nullable Instant instant(BigDecimal count) {
    BigDecimal seconds = count.movePointLeft(digits);
    if (seconds.abs().compareTo(YEAR_10000) >= 0 || seconds.stripTrailingZeros().scale() > 9) {
      return null;
    }
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Instant.ofEpochSecond(
        whole.longValue(), seconds.subtract(whole).movePointRight(9).intValue());
  }
}
