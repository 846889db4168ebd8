package dev.varve.engine.internal.store;

import com.google.common.collect.Streams;
import dev.varve.engine.internal.log.Journal;
import dev.varve.engine.internal.log.Rewinder;
import java.util.stream.Stream;

/**
 * The retained past of one table: its latest revision, and for each earlier write a patch that
 * undoes it. It is immutable.
 *
 * <p>A compaction or an alteration leaves a checkpoint. Since a table is compacted whenever half of
 * its heap is dead, the patches to undo for any past state are proportional to the table's size at
 * most.
 */
final class Log {
  private final long oldestCommit;
  private final Commit lastCommit;
  private final Revision latest;
  private final Journal<LogCheckpoint> journal;
  private final Object owner;
  private final Rewinder<Revision> rewinder;

  /** The log of a new table. */
  Log(Commit created, Revision first, Object owner) {
    this(created.number(), created, first, Journal.empty(), owner, new Rewinder<>(Revision::undo));
  }

  private Log(
      long oldestCommit,
      Commit lastCommit,
      Revision latest,
      Journal<LogCheckpoint> journal,
      Object owner,
      Rewinder<Revision> rewinder) {
    this.oldestCommit = oldestCommit;
    this.lastCommit = lastCommit;
    this.latest = latest;
    this.journal = journal;
    this.owner = owner;
    this.rewinder = rewinder;
  }

  long oldestCommit() {
    return oldestCommit;
  }

  Commit lastCommit() {
    return lastCommit;
  }

  Revision latest() {
    return latest;
  }

  /** Identifies the store that may append to the latest state's heap. */
  Object owner() {
    return owner;
  }

  /** This log with a transaction's writes appended. */
  Log plus(Draft draft, Commit commit, Object writer) {
    Draft current = draft.rebase(latest);
    Journal<LogCheckpoint> longer = current.appendTo(journal, commit.number());
    // A fork's commits have the same numbers as its parent's, so it cannot share rebuilt states.
    Rewinder<Revision> own = writer == owner ? rewinder : new Rewinder<>(Revision::undo);
    return new Log(oldestCommit, commit, current.revision(), longer, writer, own);
  }

  /** The revision in force just after a commit. */
  Revision asOf(long commit) {
    checkRetained(commit);
    return rewinder.asOf(commit, journal, latest, LogCheckpoint::before);
  }

  /** The entries of the commits after {@code from}, up to and including {@code to}. */
  Stream<Journal.Entry<LogCheckpoint>> between(long from, long to) {
    checkRetained(from);
    return Streams.stream(journal.after(from)).takeWhile(entry -> entry.key() <= to);
  }

  static boolean isWrite(Journal.Entry<LogCheckpoint> entry) {
    return entry.checkpoint() == null || entry.checkpoint().cause() == LogCheckpoint.Cause.WRITE;
  }

  static boolean isCompaction(Journal.Entry<LogCheckpoint> entry) {
    return entry.checkpoint() != null
        && entry.checkpoint().cause() == LogCheckpoint.Cause.COMPACTION;
  }

  /** Whether the table is empty and the retained log has no write. */
  boolean isBlank() {
    return latest.state().size() == 0
        && between(oldestCommit, Long.MAX_VALUE).noneMatch(Log::isWrite);
  }

  /** This log with its latest state compacted, if that frees enough memory. */
  Log compact() {
    TableState state = latest.state().compact();
    if (state == latest.state()) {
      return this;
    }
    // Rollbacks can cause any number of compactions in a row. Only the first needs a checkpoint.
    LogCheckpoint last = journal.lastCheckpoint();
    boolean needed =
        oldestCommit < lastCommit.number()
            && (last == null || last.cause() != LogCheckpoint.Cause.COMPACTION);
    Journal<LogCheckpoint> longer =
        needed
            ? journal.plusCheckpoint(
                lastCommit.number(), new LogCheckpoint(latest, LogCheckpoint.Cause.COMPACTION))
            : journal;
    return new Log(oldestCommit, lastCommit, latest.with(state), longer, owner, rewinder);
  }

  /** Without the revisions that were replaced no later than a commit. */
  Log since(long commit) {
    long oldest = commit <= oldestCommit ? oldestCommit : journal.floorKey(commit);
    return oldest <= oldestCommit
        ? this
        : new Log(oldest, lastCommit, latest, journal.since(oldest), owner, rewinder);
  }

  private void checkRetained(long commit) {
    if (commit < oldestCommit) {
      throw new NotRetainedException(commit, oldestCommit);
    }
  }
}
