package dev.varve.sql.internal.scheduler.timer;

import dev.varve.sql.internal.catalog.Catalog;
import java.time.Instant;
import java.util.Map;

/** Work that recurs. */
public interface Job {
  Cadence cadence();

  /** Does the work that is due at a tick. If the work fails, that is recorded and not thrown. */
  Turn run(Instant tick);

  /** Finds the jobs of one kind. */
  interface Source {
    /** By the id of their object, in order of creation. Suspended objects have none. */
    Map<Long, Job> jobs(Catalog catalog);
  }
}
