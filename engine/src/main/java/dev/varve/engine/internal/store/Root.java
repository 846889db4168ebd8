package dev.varve.engine.internal.store;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import org.pcollections.PMap;

/**
 * All that a store holds at one moment: the directory, each table's log and the times of commits.
 * It is immutable, so a reader needs no lock and a fork copies one reference.
 */
public final class Root<D> {

  final CommitTimes times;
  final PMap<Table, Log> logs;
  private final D directory;

  Root(CommitTimes times, PMap<Table, Log> logs, D directory) {

    this.times = times;
    this.logs = logs;
    this.directory = directory;
  }

  public D directory() {
    return directory;
  }

  /** The number of the last commit, or 0 before the first. */
  public long commit() {
    return times.last().number();
  }

  /** The last commit at or before a time. It is 0 if there is none, or no table retains it. */
  public long lastCommitAt(Instant time) {
    return times.lastAt(time);
  }

  /** Like {@link #lastCommitAt}, without the commits at that very time. */
  public long lastCommitBefore(Instant time) {
    return lastCommitAt(time.minusNanos(1));
  }

  /** The log of a committed table. */
  public TablePast past(Table table) {
    return new TablePast(log(table), Layout.ORIGINAL);
  }

  Log log(Table table) {
    return requireNonNull(logs.get(table), "The table is uncommitted or dropped");
  }

  Root<D> withLog(Table table, Log log) {
    return new Root<>(times, logs.plus(table, log), directory);
  }

  Root<D> without(Table table) {
    return new Root<>(times, logs.minus(table), directory);
  }

  Root<D> withDirectory(D value) {
    return new Root<>(times, logs, value);
  }

  Root<D> withTimes(CommitTimes value) {
    return new Root<>(value, logs, directory);
  }
}
