package dev.varve.sql.internal.scheduler.timer;

import java.time.Instant;

/** A run that met a lock. It cannot wait, as the holder may be the client whose thread it is on. */
public interface Unfinished {
  /** Goes on as far as it can, and says whether it is now finished. */
  boolean proceed(Instant now);
}
