package dev.varve.engine.internal.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a table's log: states as of a commit, and the changes between two.
 *
 * <p>"As of" a commit means just after it. Whatever the commit, states and changes come with the
 * table's present fields. A commit that the log no longer reaches, or one before the table's
 * creation, gives a {@link NotRetainedException}.
 */
public final class TablePast {
  private final Log log;

  /** The reader's own, which is ahead of the log's while it has altered fields uncommitted. */
  private final Layout ownLayout;

  TablePast(Log log, Layout ownLayout) {
    this.log = log;
    this.ownLayout = ownLayout;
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

  /** Whether rows were written after {@code from}, up to and including {@code to}. */
  public boolean writtenBetween(long from, long to) {
    return log.span(from, to).stream().skip(1).anyMatch(version -> !version.writes().isEmpty());
  }

  public TableState stateAsOf(long commit) {
    return log.span(commit, commit).get(0).stateIn(layout());
  }

  /** The state as of a commit, but with the fields that the table had then. */
  public TableState originalStateAsOf(long commit) {
    return log.span(commit, commit).get(0).state();
  }

  /** The fewest records that lead from the state as of {@code from} to that as of {@code to}. */
  public Changes netChanges(long from, long to) {
    List<LogEntry> span = log.span(from, to);
    Layout layout = layout();
    List<Delta> deltas = new ArrayList<>();
    LogEntry start = span.get(0);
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
    List<LogEntry> span = log.span(from, to);
    Layout layout = layout();
    List<Images> inserted = new ArrayList<>();
    inserted.add(difference(span.get(0), span.get(0), layout).added());
    for (LogEntry version : span.subList(1, span.size())) {
      for (LogEntry.Write write : version.writes()) {
        Images images = Changes.inserted(write.after().differenceFrom(write.before()));
        inserted.add(layout.upgrade(images, write.layout()));
      }
    }
    return Changes.inserts(Images.concat(inserted));
  }

  private Layout layout() {
    return log.latest().layout().orLater(ownLayout);
  }

  private static Delta difference(LogEntry earlier, LogEntry later, Layout layout) {
    // Only states of one kind can be compared. Other alterations are cheaper on the few images.
    Layout restarted = layout.atRestart();
    Layout before = earlier.layout().orLater(restarted);
    Layout after = later.layout().orLater(restarted);
    Delta delta = later.stateIn(after).differenceFrom(earlier.stateIn(before));
    return new Delta(layout.upgrade(delta.removed(), before), layout.upgrade(delta.added(), after));
  }
}
