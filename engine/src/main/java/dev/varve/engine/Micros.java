package dev.varve.engine;

import dev.varve.engine.internal.timeline.Timeline;
import java.time.Instant;

/** Instants as a timeline holds them: microseconds since the epoch. */
final class Micros {
  private static final long PER_SECOND = 1_000_000;
  private static final int NANOS = 1_000;

  /** About 292,000 years. It keeps every instant clear of {@link Timeline#OPEN}. */
  private static final long MAX_SECONDS = Long.MAX_VALUE / PER_SECOND - 1;

  private Micros() {}

  /** For an instant that will be stored, and so must lose nothing. */
  static long exact(Instant instant) {
    if (instant.getNano() % NANOS != 0) {
      throw new IllegalArgumentException(
          "Valid time is exact to the microsecond, but %s is finer. Use truncatedTo(MICROS)."
              .formatted(instant));
    }
    if (Math.abs(instant.getEpochSecond()) > MAX_SECONDS) {
      throw new IllegalArgumentException(
          "Valid time lies within 292,000 years of 1970, but %s does not.".formatted(instant));
    }
    return floor(instant);
  }

  /** For an instant that is only looked up: the same version holds at both. */
  static long floor(Instant instant) {
    long seconds = instant.getEpochSecond();
    if (Math.abs(seconds) > MAX_SECONDS) {
      return seconds < 0 ? Long.MIN_VALUE : Timeline.OPEN;
    }
    return seconds * PER_SECOND + instant.getNano() / NANOS;
  }

  static Instant toInstant(long micros) {
    return Instant.ofEpochSecond(
        Math.floorDiv(micros, PER_SECOND), Math.floorMod(micros, PER_SECOND) * NANOS);
  }
}
