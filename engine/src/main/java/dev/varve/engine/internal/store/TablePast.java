package dev.varve.engine.internal.store;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.log.Journal;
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
    return log.lastCommit().number();
  }

  /** The time of {@link #latestCommit}. */
  public Instant latestCommitTime() {
    return log.lastCommit().time();
  }

  /** The first commit as of which the table can still be read. */
  public long oldestCommit() {
    return log.oldestCommit();
  }

  /** Whether rows were written after {@code from}, up to and including {@code to}. */
  public boolean writtenBetween(long from, long to) {
    return log.between(from, to).anyMatch(Log::isWrite);
  }

  public TableState stateAsOf(long commit) {
    return log.asOf(commit).stateIn(layout());
  }

  /** The state as of a commit, but with the fields that the table had then. */
  public TableState originalStateAsOf(long commit) {
    return log.asOf(commit).state();
  }

  /** The fewest records that lead from the state as of {@code from} to that as of {@code to}. */
  public Changes netChanges(long from, long to) {
    Revision end = log.asOf(Math.max(from, to));
    Revision start = log.asOf(from);
    Layout layout = layout();
    List<Delta> deltas = new ArrayList<>();
    // States share no structure across a compaction, so each side of one is compared by itself.
    for (Journal.Entry<LogCheckpoint> entry :
        log.between(from, to).filter(Log::isCompaction).toList()) {
      deltas.add(difference(start, requireNonNull(entry.checkpoint()).before(), layout));
      start = log.asOf(entry.key());
    }
    deltas.add(difference(start, end, layout));
    return Changes.net(Changes.compose(deltas));
  }

  /** Each row inserted after {@code from}, up to and including {@code to}, as first inserted. */
  public Changes appendOnlyChanges(long from, long to) {
    Revision after = log.asOf(Math.max(from, to));
    Layout layout = layout();
    List<Images> inserted = new ArrayList<>();
    inserted.add(difference(after, after, layout).added());
    for (Journal.Entry<LogCheckpoint> entry : Lists.reverse(log.between(from, to).toList())) {
      Revision before =
          entry.patch() != null
              ? after.undo(List.of(entry.patch()))
              : requireNonNull(entry.checkpoint()).before();
      if (Log.isWrite(entry)) {
        Images images = Changes.inserted(after.state().differenceFrom(before.state()));
        inserted.add(layout.upgrade(images, after.layout()));
      }
      after = before;
    }
    return Changes.inserts(Images.concat(Lists.reverse(inserted)));
  }

  private Layout layout() {
    return log.latest().layout().orLater(ownLayout);
  }

  private static Delta difference(Revision earlier, Revision later, Layout layout) {
    // Only states of one kind can be compared. Other alterations are cheaper on the few images.
    Layout restarted = layout.atRestart();
    Layout before = earlier.layout().orLater(restarted);
    Layout after = later.layout().orLater(restarted);
    Delta delta = later.stateIn(after).differenceFrom(earlier.stateIn(before));
    return new Delta(layout.upgrade(delta.removed(), before), layout.upgrade(delta.added(), after));
  }
}
