package dev.varve.testkit.internal.run;

import com.google.common.collect.HashMultiset;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.description.Load;
import dev.varve.testkit.internal.table.TableName;
import dev.varve.testkit.internal.table.Write;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** A job on a database of its own, with the sources that feed it. */
public final class Loader implements AutoCloseable {
  private final PipelineJob job;
  private final Sources sources;
  private final ScratchDatabase sandbox;
  private final List<SourceFeeder> feeders;

  /** A key that keeps snapshots from being empty. It comes only then, since it may hide a fault. */
  private final List<Change> anchor;

  private boolean anchored;

  public Loader(PipelineJob job, Sources sources, List<Change> anchor) {
    this.job = job;
    this.sources = sources;
    this.sandbox = job.fresh().get();
    this.feeders = sources.tables().stream().map(SourceFeeder::new).toList();
    this.anchor = anchor;
  }

  /** A fork. */
  Loader(Loader other) {
    this.job = other.job;
    this.sources = other.sources;
    this.sandbox = other.sandbox.fork();
    this.feeders = other.feeders.stream().map(SourceFeeder::new).toList();
    this.anchor = other.anchor;
    this.anchored = other.anchored;
  }

  /**
   * Moves the clock, and puts a batch into the sources.
   *
   * @return the writes that it took; empty if a constraint of a source refuses the batch
   */
  public Optional<List<Write>> deliver(List<Change> batch, LocalDateTime now) throws SQLException {
    return deliver(batch, now, Quirk.NONE);
  }

  Optional<List<Write>> deliver(List<Change> batch, LocalDateTime now, Quirk quirk)
      throws SQLException {
    if (sandbox.isOnVarve()) {
      sandbox.moveClock(now, job.movesClock());
    }
    List<Change> changes = new ArrayList<>(batch);
    if (!anchored && !anchor.isEmpty() && leavesASnapshotEmpty(batch)) {
      anchor.forEach(one -> changes.add(new Change(one.key(), now, one.values(), false)));
      anchored = true;
    }
    List<Write> writes = new ArrayList<>();
    try {
      for (int i = 0; i < feeders.size(); i++) {
        List<Change> part = sources.partOf(changes, sources.tables().get(i));
        writes.addAll(feeders.get(i).deliver(sandbox.connection(), part, now, quirk));
      }
      return Optional.of(writes);
    } catch (SQLException e) {
      if (StepFailure.isRefusal(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private boolean leavesASnapshotEmpty(List<Change> batch) {
    return IntStream.range(0, feeders.size())
        .anyMatch(
            i ->
                feeders
                    .get(i)
                    .isEmptySnapshotAfter(sources.partOf(batch, sources.tables().get(i))));
  }

  public Optional<StepFailure> step(StepRun run) {
    return run.run(job, sandbox);
  }

  public ScratchDatabase sandbox() {
    return sandbox;
  }

  /** All that later runs can depend on, apart from the clock. It has equals and hashCode. */
  List<Object> state() throws SQLException {
    List<Object> state = new ArrayList<>();
    feeders.forEach(feeder -> state.add(feeder.memory()));
    for (TableName relation : job.relations()) {
      boolean overwritten =
          sources.tables().stream()
              .anyMatch(one -> one.load() == Load.REPLACE && one.name().equals(relation));
      if (!overwritten) {
        state.add(HashMultiset.create(relation.read(sandbox.connection()).rows()));
      }
    }
    return state;
  }

  @Override
  public void close() {
    sandbox.close();
  }
}
