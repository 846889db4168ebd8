package dev.varve.engine;

import static dev.varve.engine.internal.timeline.Timeline.OPEN;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A period of valid time: the instants {@code t} with {@code from <= t < to}. It is never empty, it
 * may have no end, and its bounds are whole microseconds.
 */
public final class Interval {
  final long fromMicros;
  final long toMicros;

  Interval(long fromMicros, long toMicros) {
    this.fromMicros = fromMicros;
    this.toMicros = toMicros;
  }

  /**
   * The period that includes {@code from} and ends just before {@code to}.
   *
   * @throws IllegalArgumentException if it would be empty, or a bound is finer than a microsecond
   */
  public static Interval between(Instant from, Instant to) {
    if (!from.isBefore(to)) {
      throw new IllegalArgumentException(
          "A period must end after it starts: [%s, %s)".formatted(from, to));
    }
    return new Interval(Micros.exact(from), Micros.exact(to));
  }

  /**
   * The period that includes {@code from} and has no end.
   *
   * @throws IllegalArgumentException if the bound is finer than a microsecond
   */
  public static Interval since(Instant from) {
    return new Interval(Micros.exact(from), OPEN);
  }

  /** The first instant. */
  public Instant from() {
    return Micros.toInstant(fromMicros);
  }

  /** The first instant after the period, or empty if it has no end. */
  public Optional<Instant> to() {
    return toMicros == OPEN ? Optional.empty() : Optional.of(Micros.toInstant(toMicros));
  }

  /** Whether the instant lies in this period. */
  public boolean contains(Instant instant) {
    long micros = Micros.floor(instant);
    return fromMicros <= micros && (micros < toMicros || toMicros == OPEN);
  }

  /** The instants in both periods, which must overlap. */
  Interval intersection(Interval other) {
    return new Interval(Math.max(fromMicros, other.fromMicros), Math.min(toMicros, other.toMicros));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Interval that
        && fromMicros == that.fromMicros
        && toMicros == that.toMicros;
  }

  @Override
  public int hashCode() {
    return 31 * Long.hashCode(fromMicros) + Long.hashCode(toMicros);
  }

  @Override
  public String toString() {
    return "[" + from() + ", " + to().map(Instant::toString).orElse("open") + ")";
  }
}
