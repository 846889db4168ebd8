package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The committed states of a plain or history table, made by {@link Transaction#create}. It has no
 * name, and is dropped by being forgotten. Any thread may read it.
 */
public final class Table {
  private final Log log = new Log();
  private final WriteLock lock = new WriteLock();
  private final List<Bookmark> bookmarks = new CopyOnWriteArrayList<>();
  private volatile Duration retention = Duration.ofDays(1);

  Table() {}

  /** The state as of the last commit. */
  public TableState latest() {
    return log.latest().state();
  }

  /** The last commit that created, wrote or altered the table. */
  public long latestCommit() {
    return log.latest().commit();
  }

  /** The time of {@link #latestCommit}. */
  public Instant latestCommitTime() {
    return log.latest().time();
  }

  /** The first commit as of which the table can still be read. */
  public long oldestCommit() {
    return log.oldest().commit();
  }

  /** Its earlier states and its changes, with the fields that it has as of the last commit. */
  public TablePast past() {
    return new TablePast(log, Layout.ORIGINAL);
  }

  /** Whether rows were written after {@code from}, up to and including {@code to}. */
  public boolean writtenBetween(long from, long to) {
    return log.span(from, to).stream().skip(1).anyMatch(version -> !version.writes().isEmpty());
  }

  /** How long a state is kept after it was replaced. One day at first. */
  public Duration retention() {
    return retention;
  }

  public void setRetention(Duration retention) {
    checkArgument(!retention.isNegative(), "Retention cannot be negative: %s", retention);
    this.retention = retention;
  }

  /** Keeps the states as of this commit and later ones, whatever their age. */
  public Bookmark bookmark(long commit) {
    Bookmark bookmark = new Bookmark(commit);
    bookmarks.add(bookmark);
    return bookmark;
  }

  /** Whether the log shows no row, in a state or in passing. */
  boolean isBlank() {
    return log.all().stream()
        .allMatch(version -> version.state().size() == 0 && version.writes().isEmpty());
  }

  Log log() {
    return log;
  }

  WriteLock lock() {
    return lock;
  }

  /** Drops the states past retention that no bookmark needs, nor a reader of that commit. */
  void trim(long oldestRead, Instant now) {
    bookmarks.removeIf(bookmark -> bookmark.isSpent(oldestRead));
    long needed = oldestRead;
    for (Bookmark bookmark : bookmarks) {
      needed = Math.min(needed, bookmark.commit());
    }
    log.trim(needed, now.minus(retention));
  }
}
