package dev.varve.engine.internal.store;

/** Keeps a table's log from a commit onward, past the retention period, until it is released. */
public final class Bookmark {
  private final Table table;
  private volatile long commit;

  Bookmark(Table table, long commit) {
    this.table = table;
    this.commit = commit;
  }

  public long commit() {
    return commit;
  }

  public void moveTo(long commit) {
    this.commit = commit;
  }

  public void release() {
    table.release(this);
  }
}
