package dev.varve.sql.internal.scheduler.timer;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.Map;

/** Work that recurs. */
public interface Job {
  Cadence cadence();

  /** Does the work that is due at a tick. If the work fails, that is recorded and not thrown. */
  Turn run(Instant tick);

  /** Finds the jobs of one kind. */
  interface Source {
    /** The kind of the objects that have these jobs. Nothing else in a catalog affects them. */
    ObjectKind kind();

    /** By the id of their object, in order of creation. Suspended objects have none. */
    Map<Long, Job> jobs(Catalog catalog);
  }
}
