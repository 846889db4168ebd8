package dev.varve.sql.internal.scheduler.timer;

import java.time.Instant;
import java.util.stream.Stream;

/** A stretch of a cadence, from one of its ticks up to but not including another. */
public record Ticks(Cadence cadence, Instant first, Instant end) {
  Stream<Instant> stream() {
    return Stream.iterate(first, end::isAfter, cadence::after);
  }
}
