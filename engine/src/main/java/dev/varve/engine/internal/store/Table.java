package dev.varve.engine.internal.store;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The committed states of a plain or history table, made by {@link Transaction#create}. It has no
 * name, and is dropped by being forgotten. Any thread may read it.
 *
 * <p>"As of" a commit means just after it. Whatever the commit, states and changes come with the
 * table's present fields. A commit that the log no longer reaches, or one before the table's
 * creation, gives a {@link NotRetainedException}.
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

  public TableState stateAsOf(long commit) {
    return log.span(commit, commit).get(0).stateIn(layout());
  }

  /** Whether rows were written after {@code from}, up to and including {@code to}. */
  public boolean writtenBetween(long from, long to) {
    return log.span(from, to).stream().skip(1).anyMatch(version -> !version.writes().isEmpty());
  }

  /** The fewest records that lead from the state as of {@code from} to that as of {@code to}. */
  public Changes netChanges(long from, long to) {
    List<Version> span = log.span(from, to);
    Layout layout = layout();
    List<Delta> deltas = new ArrayList<>();
    Version start = span.get(0);
    // States share no structure across a compaction, so each side of one is compared by itself.
    for (int i = 1; i < span.size(); i++) {
      if (span.get(i).compacted()) {
        deltas.add(difference(start, span.get(i - 1), layout));
        start = span.get(i);
      }
    }
    deltas.add(difference(start, span.get(span.size() - 1), layout));
    return Changes.net(Changes.compose(deltas));
  }

  /** Each row inserted after {@code from}, up to and including {@code to}, as first inserted. */
  public Changes appendOnlyChanges(long from, long to) {
    List<Version> span = log.span(from, to);
    Layout layout = layout();
    List<Images> inserted = new ArrayList<>();
    inserted.add(difference(span.get(0), span.get(0), layout).added());
    for (Version version : span.subList(1, span.size())) {
      for (Version.Write write : version.writes()) {
        Images images = Changes.inserted(write.after().differenceFrom(write.before()));
        inserted.add(layout.upgrade(images, write.layout()));
      }
    }
    return Changes.inserts(Images.concat(inserted));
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
    Bookmark bookmark = new Bookmark(this, commit);
    bookmarks.add(bookmark);
    return bookmark;
  }

  /** Whether the log shows no row, in a state or in passing. */
  boolean isBlank() {
    return log.all().stream()
        .allMatch(version -> version.state().size() == 0 && version.writes().isEmpty());
  }

  void release(Bookmark bookmark) {
    bookmarks.remove(bookmark);
  }

  Log log() {
    return log;
  }

  WriteLock lock() {
    return lock;
  }

  private Layout layout() {
    return log.latest().layout();
  }

  /** Drops the states past retention that no bookmark needs, nor a reader of that commit. */
  void trim(long oldestRead, Instant now) {
    long needed = oldestRead;
    for (Bookmark bookmark : bookmarks) {
      needed = Math.min(needed, bookmark.commit());
    }
    log.trim(needed, now.minus(retention));
  }

  private static Delta difference(Version earlier, Version later, Layout layout) {
    // Only states of one kind can be compared. Other alterations are cheaper on the few images.
    Layout restarted = layout.atRestart();
    Layout before = earlier.layout().orLater(restarted);
    Layout after = later.layout().orLater(restarted);
    Delta delta = later.stateIn(after).differenceFrom(earlier.stateIn(before));
    return new Delta(layout.upgrade(delta.removed(), before), layout.upgrade(delta.added(), after));
  }
}
