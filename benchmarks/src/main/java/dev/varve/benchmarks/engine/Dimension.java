package dev.varve.benchmarks.engine;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What every contender can do. */
interface Dimension {
  /** Gives the key a value from an instant until its next change. */
  void observe(Long key, Instant at, Long value);

  /** Gives the key a value over a period, splitting what was there. */
  void put(Long key, Instant from, Instant to, Long value);

  @Nullable Long valueAt(Long key, Instant at);
}
