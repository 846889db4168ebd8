package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.session.Instance;
import java.util.Set;

/**
 * Remembers which tables of the latest catalog are suspended. The scheduler asks about every table
 * after every refresh, and walking a long chain for each would cost its length cubed per tick.
 */
final class Suspensions {
  private Catalog known = Catalog.EMPTY;
  private Set<Long> suspended = Set.of();

  static Suspensions of(Instance instance) {
    return instance.attachment(Suspensions.class, unused -> new Suspensions());
  }

  /** Whether a table is suspended, or waits for one that is. Call it holding the scheduler. */
  boolean holdUp(long table, Catalog catalog) {
    if (catalog != known) {
      suspended = DependencyGraph.asLastRefreshed(catalog).suspended();
      known = catalog;
    }
    return suspended.contains(table);
  }
}
