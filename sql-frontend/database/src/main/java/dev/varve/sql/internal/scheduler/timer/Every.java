package dev.varve.sql.internal.scheduler.timer;

import java.time.Duration;
import java.time.Instant;

/** Ticks one period apart, the first of them one period after the start. */
public record Every(Duration period, Instant start) implements Cadence {
  @Override
  public Instant after(Instant time) {
    return lastUpTo(start, time).plus(period);
  }

  @Override
  public Instant lastUpTo(Instant tick, Instant limit) {
    long span = Math.max(0, limit.toEpochMilli() - tick.toEpochMilli());
    return tick.plusMillis(span - span % period.toMillis());
  }
}
