package dev.varve.sql.internal.display;

import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Spells a time for a web page's script, whose numbers are too coarse to hold it. */
public final class EpochNanos {
  private static final BigInteger NANOS_A_SECOND = BigInteger.valueOf(1_000_000_000);

  private EpochNanos() {}

  /** The nanoseconds since 1970 in decimal, or null for no time. */
  public static @Nullable String text(@Nullable LocalDateTime time) {
    return time == null
        ? null
        : BigInteger.valueOf(time.toEpochSecond(ZoneOffset.UTC))
            .multiply(NANOS_A_SECOND)
            .add(BigInteger.valueOf(time.getLong(ChronoField.NANO_OF_SECOND)))
            .toString();
  }
}
