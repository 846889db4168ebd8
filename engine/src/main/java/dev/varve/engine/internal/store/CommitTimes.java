package dev.varve.engine.internal.store;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.log.Journal;
import dev.varve.engine.internal.log.Patch;
import java.time.Instant;
import java.util.Iterator;

/**
 * When each commit was made. It is immutable, and takes a few bytes for each reading of the clock.
 *
 * @param firstCommits by the reading in milliseconds, the first commit that was made at it
 * @param knownFrom the earliest reading that has not been forgotten
 */
record CommitTimes(Journal<Void> firstCommits, long knownFrom, Commit last) {
  static final CommitTimes NONE =
      new CommitTimes(Journal.empty(), Long.MAX_VALUE, new Commit(0, Instant.MIN));

  CommitTimes plus(Commit commit) {
    long millis = commit.time().toEpochMilli();
    return new CommitTimes(
        millis == firstCommits.lastKey()
            ? firstCommits
            : firstCommits.plus(millis, Patch.of(commit.number())),
        Math.min(knownFrom, millis),
        commit);
  }

  /** The last commit at or before the time, or 0 if none is known. */
  long lastAt(Instant time) {
    long millis = time.toEpochMilli();
    if (millis < knownFrom) {
      return 0;
    }
    Iterator<Journal.Entry<Void>> later = firstCommits.after(millis).iterator();
    return later.hasNext() ? requireNonNull(later.next().patch()).read().pop() - 1 : last.number();
  }

  /** Without what is not needed to answer for this time and later ones. */
  CommitTimes since(Instant time) {
    long floor = firstCommits.floorKey(time.toEpochMilli());
    return floor <= knownFrom ? this : new CommitTimes(firstCommits.since(floor - 1), floor, last);
  }
}
