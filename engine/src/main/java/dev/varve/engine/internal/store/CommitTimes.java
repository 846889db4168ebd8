package dev.varve.engine.internal.store;

import java.time.Instant;
import java.util.Map;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/** The last commit at each reading of the clock. */
record CommitTimes(PSortedMap<Long, Long> byMillis) {
  static final CommitTimes NONE = new CommitTimes(TreePMap.empty());

  CommitTimes plus(Commit commit) {
    return new CommitTimes(byMillis.plus(commit.time().toEpochMilli(), commit.number()));
  }

  /** The last commit at or before the time, or 0 if none is known. */
  long lastAt(Instant time) {
    Map.Entry<Long, Long> found = byMillis.floorEntry(time.toEpochMilli());
    return found == null ? 0 : found.getValue();
  }

  /** Without what is not needed to answer for this time and later ones. */
  CommitTimes since(Instant time) {
    Long first = byMillis.floorKey(time.toEpochMilli());
    return first == null ? this : new CommitTimes(byMillis.tailMap(first, true));
  }
}
