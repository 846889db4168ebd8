package dev.varve.engine.internal.store;

import java.time.Instant;
import java.util.Arrays;

/** The last commit at each reading of the clock, in two sorted arrays. */
final class CommitTimes {
  private long[] millis = new long[8];
  private long[] commits = new long[8];
  private int first;
  private int end;

  void add(Commit commit) {
    long time = commit.time().toEpochMilli();
    if (end == first || millis[end - 1] != time) {
      if (end == millis.length) {
        int capacity = Math.max(8, (end - first) * 2);
        millis = Arrays.copyOfRange(millis, first, first + capacity);
        commits = Arrays.copyOfRange(commits, first, first + capacity);
        end -= first;
        first = 0;
      }
      millis[end++] = time;
    }
    commits[end - 1] = commit.number();
  }

  /** The last commit at or before the time, or 0 if none is known. */
  long lastAt(Instant time) {
    int index = indexAt(time);
    return index < first ? 0 : commits[index];
  }

  /** Forgets all that is not needed to answer for this time and later ones. */
  void trim(Instant time) {
    first = Math.max(first, indexAt(time));
  }

  private int indexAt(Instant time) {
    int found = Arrays.binarySearch(millis, first, end, time.toEpochMilli());
    return found >= 0 ? found : -found - 2;
  }
}
