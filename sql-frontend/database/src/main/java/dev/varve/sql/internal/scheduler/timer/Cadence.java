package dev.varve.sql.internal.scheduler.timer;

import java.time.Instant;

/** The instants at which something is due. It is a value: an equal one has the same ticks. */
public interface Cadence {
  /** The first tick after a time, or {@link Instant#MAX} if there is none. */
  Instant after(Instant time);

  /** The last tick no later than a limit, but no earlier than a given tick. */
  default Instant lastUpTo(Instant tick, Instant limit) {
    Instant last = tick;
    for (Instant next = after(last); !next.isAfter(limit); next = after(last)) {
      last = next;
    }
    return last;
  }
}
