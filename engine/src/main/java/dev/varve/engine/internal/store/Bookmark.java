package dev.varve.engine.internal.store;

/** Keeps a table's log from a commit onward, past the retention period, until it is released. */
public final class Bookmark {
  private final long commit;
  private volatile long releasedAt = Long.MAX_VALUE;

  Bookmark(long commit) {
    this.commit = commit;
  }

  /** Gives the log up as of a commit. Transactions that began before that one can still read it. */
  public void release(long asOf) {
    releasedAt = asOf;
  }

  long commit() {
    return commit;
  }

  boolean isSpent(long oldestRead) {
    return releasedAt <= oldestRead;
  }
}
