package dev.varve.engine.internal.store;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Orders the commits of a set of tables, and trims their logs.
 *
 * <p>One monitor covers publishing a commit and choosing the commit that a statement reads, so a
 * statement sees a commit in all its tables or in none. Reading and writing rows happen outside it.
 */
public final class Store {
  private static final int MIN_COMMITS_BETWEEN_SWEEPS = 64;

  private final InstantSource clock;
  private final Object monitor = new Object();
  private final WriteLock.Keeper locks = new WriteLock.Keeper(monitor);
  private final CommitTimes times = new CommitTimes();
  private final Set<Table> tables = Collections.newSetFromMap(new WeakHashMap<>());

  /** In order of their start, so the first reads the oldest commit. */
  private final Set<Transaction> open = new LinkedHashSet<>();

  private Commit latest = new Commit(0, Instant.MIN);
  private int commitsSinceSweep;

  /** A store whose commit times are the clock's readings, in whole milliseconds. */
  public Store(InstantSource clock) {
    this.clock = clock;
  }

  /** Opens a transaction, and its first statement. Until it ends it holds back trimming. */
  public Transaction begin() {
    synchronized (monitor) {
      Transaction transaction = new Transaction(this, latest.number());
      open.add(transaction);
      return transaction;
    }
  }

  /** The number of the last commit, or 0 before the first. */
  public long latestCommit() {
    synchronized (monitor) {
      return latest.number();
    }
  }

  /** The last commit at or before a time. It is 0 if there is none, or no table retains it. */
  public long lastCommitAt(Instant time) {
    synchronized (monitor) {
      return times.lastAt(time);
    }
  }

  /** Like {@link #lastCommitAt}, without the commits at that very time. */
  public long lastCommitBefore(Instant time) {
    return lastCommitAt(time.minusNanos(1));
  }

  /** Runs a short action between commits: it sees all of a commit's bookkeeping, or none. */
  public <T> T betweenCommits(Supplier<T> action) {
    synchronized (monitor) {
      return action.get();
    }
  }

  /**
   * Drops from every log what has expired. Commits do this too: at once for the tables that they
   * write, and now and then for the rest.
   */
  public void trim() {
    synchronized (monitor) {
      Instant now = now();
      Duration longest = Duration.ZERO;
      for (Table table : tables) {
        table.trim(oldestRead(), now);
        longest = Comparators.max(longest, table.retention());
      }
      times.trim(now.minus(longest));
      commitsSinceSweep = 0;
    }
  }

  void lock(WriteLock lock, Transaction taker, LockWait wait) {
    locks.acquire(lock, taker, wait);
  }

  /** Publishes all the drafts or none, and ends the transaction either way. */
  Commit commit(
      Transaction transaction, Map<Table, Draft> drafts, List<Consumer<Commit>> bookkeeping) {
    synchronized (monitor) {
      try {
        Commit commit = new Commit(latest.number() + 1, now());
        List<LogEntry> versions = new ArrayList<>(drafts.size());
        drafts.forEach((table, draft) -> versions.add(draft.toVersion(table, commit)));
        int next = 0;
        for (Table table : drafts.keySet()) {
          table.log().append(versions.get(next++));
          tables.add(table);
        }
        latest = commit;
        times.add(commit);
        commitsSinceSweep++;
        bookkeeping.forEach(action -> action.accept(commit));
        return commit;
      } finally {
        end(transaction);
      }
    }
  }

  /** Frees the transaction's locks, and the memory that its writes made useless. */
  void end(Transaction transaction) {
    synchronized (monitor) {
      open.remove(transaction);
      locks.release(transaction.locks());
      tidy(transaction.touched());
      if (commitsSinceSweep >= MIN_COMMITS_BETWEEN_SWEEPS && commitsSinceSweep >= tables.size()) {
        trim();
      }
    }
  }

  private void tidy(Collection<Table> touched) {
    for (Table table : touched) {
      if (tables.contains(table)) {
        // The holder of a lock names rows by handles, which a compaction would change.
        if (locks.isFree(table.lock())) {
          table.log().compact();
        }
        table.trim(oldestRead(), now());
      }
    }
  }

  private long oldestRead() {
    return open.isEmpty() ? latest.number() : open.iterator().next().startCommit();
  }

  private Instant now() {
    return Comparators.max(clock.instant().truncatedTo(ChronoUnit.MILLIS), latest.time());
  }
}
