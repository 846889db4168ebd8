package dev.varve.sql.internal.javascript;

import dev.varve.sql.internal.type.Formats;
import java.time.Instant;

/** What a script takes from the statement that runs it, in place of the machine's. */
public interface Surroundings {
  /** The time zone and the formats. */
  Formats formats();

  /** What {@code Date} reads. */
  Instant now();

  /** Starts {@code Math.random}. */
  long seed();

  /** Throws if the statement should stop. Another thread calls it. */
  void checkCancelled();
}
