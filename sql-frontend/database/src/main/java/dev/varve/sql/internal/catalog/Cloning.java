package dev.varve.sql.internal.catalog;

import dev.varve.engine.internal.store.Root;
import java.time.Instant;
import java.util.Map;

/**
 * One CLONE statement, which may copy a whole schema.
 *
 * @param newIds for the id of each object that is cloned, its clone's id
 * @param commit the commit at which the logs of the cloned tables start
 * @param original the catalog and the tables from which the clones are made
 */
public record Cloning(
    Map<Long, Long> newIds, long commit, Instant time, Root<Catalog> original, Counters counters) {
  /** What a clone should refer to, where its original referred to the object of this id. */
  public long idOf(long original) {
    return newIds.getOrDefault(original, original);
  }
}
