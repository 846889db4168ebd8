package dev.varve.engine.internal.store;

import java.util.List;
import java.util.stream.IntStream;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/** The retained versions of one table, oldest first. Trimming always leaves the latest. */
final class Log {
  private final PVector<LogEntry> versions;
  private final LogEntry latest;
  private final Object owner;

  private Log(PVector<LogEntry> versions, LogEntry latest, Object owner) {
    this.versions = versions;
    this.latest = latest;
    this.owner = owner;
  }

  List<LogEntry> versions() {
    return versions;
  }

  LogEntry latest() {
    return latest;
  }

  /** Stands for the store that may append to the latest state's heap. */
  Object owner() {
    return owner;
  }

  static Log of(LogEntry first, Object owner) {
    return new Log(TreePVector.singleton(first), first, owner);
  }

  Log plus(LogEntry version, Object newOwner) {
    return new Log(versions.plus(version), version, newOwner);
  }

  LogEntry oldest() {
    return versions.get(0);
  }

  /** The versions in force after two commits, and those between them. */
  List<LogEntry> span(long from, long to) {
    int start = indexAt(from);
    if (start < 0) {
      throw new NotRetainedException(from, oldest().commit());
    }
    return IntStream.rangeClosed(start, Math.max(start, indexAt(to)))
        .mapToObj(versions::get)
        .toList();
  }

  /** Whether it shows no row, in a state or in passing. */
  boolean isBlank() {
    return versions.stream().allMatch(one -> one.state().size() == 0 && one.writes().isEmpty());
  }

  /** With the latest state stored anew, if that frees enough. */
  Log compact() {
    TableState state;
    try {
      state = latest.state().compact();
    } catch (OutOfMemoryError e) {
      return this; // The copy is optional, and the commit before it must not seem to have failed.
    }
    if (state == latest.state()) {
      return this;
    }
    LogEntry compacted =
        new LogEntry(latest.commit(), latest.time(), state, latest.layout(), List.of(), true);
    // No change starts or ends between two compactions, which rollbacks can cause without end.
    return latest.compacted()
        ? new Log(versions.with(versions.size() - 1, compacted), compacted, owner)
        : plus(compacted, owner);
  }

  /** Without the versions that were replaced no later than a commit. */
  Log since(long commit) {
    PVector<LogEntry> kept = versions;
    while (kept.size() > 1 && kept.get(1).commit() <= commit) {
      kept = kept.minus(0);
    }
    return kept == versions ? this : new Log(kept, latest, owner);
  }

  /** The place of the last version of that commit or an earlier one, or -1. */
  private int indexAt(long commit) {
    int low = 0;
    int high = versions.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (versions.get(middle).commit() <= commit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }
}
