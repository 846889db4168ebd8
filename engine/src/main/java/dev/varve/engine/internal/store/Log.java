package dev.varve.engine.internal.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The retained versions of one table, oldest first. Trimming always leaves the latest. */
final class Log {
  private final List<@Nullable LogEntry> versions = new ArrayList<>(4);

  /** The places before this one are trimmed, and are closed up once they are half of all. */
  private int first;

  synchronized void append(LogEntry version) {
    versions.add(version);
  }

  synchronized LogEntry oldest() {
    return get(first);
  }

  synchronized LogEntry latest() {
    return get(versions.size() - 1);
  }

  /** The version in force after a commit, or the oldest if that is later. */
  synchronized LogEntry atOrOldest(long commit) {
    return get(Math.max(first, indexAt(commit)));
  }

  /** The versions in force after two commits, and those between them. */
  synchronized List<LogEntry> span(long from, long to) {
    int start = indexAt(from);
    if (start < first) {
      throw new NotRetainedException(from, get(first).commit());
    }
    int end = Math.max(start, indexAt(to));
    List<LogEntry> span = new ArrayList<>(end - start + 1);
    for (int index = start; index <= end; index++) {
      span.add(get(index));
    }
    return span;
  }

  synchronized List<LogEntry> all() {
    return span(oldest().commit(), Long.MAX_VALUE);
  }

  /** Stores the latest state anew if that frees enough. Needs the store's monitor. */
  void compact() {
    LogEntry latest = latest();
    TableState state;
    try {
      state = latest.state().compact();
    } catch (OutOfMemoryError e) {
      return; // The copy is optional, and the commit before it must not seem to have failed.
    }
    if (state == latest.state()) {
      return;
    }
    LogEntry compacted =
        new LogEntry(latest.commit(), latest.time(), state, latest.layout(), List.of(), true);
    synchronized (this) {
      // No change starts or ends between two compactions, which rollbacks can cause without end.
      if (latest.compacted()) {
        versions.set(versions.size() - 1, compacted);
      } else {
        versions.add(compacted);
      }
    }
  }

  /** Drops the versions that were replaced no later than both the commit and the time. */
  synchronized void trim(long commit, Instant time) {
    while (first + 1 < versions.size()
        && get(first + 1).commit() <= commit
        && !get(first + 1).time().isAfter(time)) {
      versions.set(first++, null);
    }
    if (first * 2 >= versions.size()) {
      versions.subList(0, first).clear();
      first = 0;
    }
  }

  /** The place of the last version of that commit or an earlier one. */
  private int indexAt(long commit) {
    int low = first;
    int high = versions.size();
    if (get(high - 1).commit() <= commit) {
      return high - 1;
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (get(middle).commit() <= commit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  private LogEntry get(int index) {
    return Objects.requireNonNull(versions.get(index));
  }
}
