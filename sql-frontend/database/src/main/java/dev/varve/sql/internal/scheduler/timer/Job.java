package dev.varve.sql.internal.scheduler.timer;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.session.Instance;
import java.time.Instant;
import java.util.Optional;

/** Work that recurs. */
public interface Job {
  Cadence cadence();

  /** Does the work that is due at a tick. If the work fails, that is recorded and not thrown. */
  Turn run(Instant tick);

  /** A definition, or a table's role, that may have work to do by the clock. */
  interface Owner {
    /** The job of the object with this id, unless it is suspended or has no schedule. */
    Optional<Job> job(long id, Catalog catalog, Instance instance);
  }
}
