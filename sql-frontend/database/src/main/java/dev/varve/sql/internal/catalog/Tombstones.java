package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The definitions that were dropped or replaced lately, which a clone of the past includes. They
 * hold no rows: a table's are kept only while it can be undropped.
 *
 * @param recent oldest first
 * @param completeFrom the first commit after which no unexpired drop has been forgotten
 */
record Tombstones(PVector<Tombstone> recent, long completeFrom) {
  static final Tombstones NONE = new Tombstones(TreePVector.empty(), 0);

  private static final int MAX_COUNT = 1_000;

  /** A drop, its commit, and when no clone can reach back to before it any more. */
  record Tombstone(Dropped drop, long commit, Instant expires) {}

  Tombstones plus(Tombstone tombstone) {
    return recent.size() < MAX_COUNT
        ? new Tombstones(recent.plus(tombstone), completeFrom)
        : new Tombstones(recent.minus(0).plus(tombstone), recent.get(0).commit());
  }

  Tombstones renamed(UnaryOperator<Dropped> rename) {
    return with(
        recent.stream().map(one -> new Tombstone(rename.apply(one.drop), one.commit, one.expires)));
  }

  Tombstones withoutExpired(Instant now) {
    return with(recent.stream().filter(one -> !one.expires.isBefore(now)));
  }

  /** What was dropped out of a container after a commit, newest first. */
  List<Dropped> after(long commit, Container container) {
    if (commit < completeFrom) {
      throw HISTORY_UNAVAILABLE.error(
          "What %s held at that time is no longer known: more than %,d objects were dropped or"
              + " replaced since.",
          container.name(), MAX_COUNT);
    }
    return Lists.reverse(
        recent.stream()
            .filter(one -> one.commit > commit && one.drop.isFrom(container))
            .map(Tombstone::drop)
            .toList());
  }

  private Tombstones with(Stream<Tombstone> tombstones) {
    return new Tombstones(TreePVector.from(tombstones.toList()), completeFrom);
  }
}
