package dev.varve.testkit.internal.bench;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.internal.judge.Fault;
import dev.varve.testkit.internal.judge.HistoryComparator;
import dev.varve.testkit.internal.judge.LoadWindow;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.run.PipelineRun;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.StepRun;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.script.InvalidInput;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Times one batch of a fixed size on a table that already holds many changes. Only the step is
 * timed, and the target is checked against the engine afterwards, since a wrong answer is no
 * result.
 */
public final class Benchmark {
  /** A table of so many changes has this many times fewer keys. */
  public static final int VERSIONS_A_KEY = BenchFeed.VERSIONS;

  private static final int FEWEST_TIMED_BATCHES = 3;
  private static final int MOST_TIMED_BATCHES = 15;
  private static final Duration TIME_FOR_A_SIZE = Duration.ofSeconds(2);
  private static final Duration WARM_UP = Duration.ofMillis(1500);

  /** The median times of a batch, after so many changes. */
  public record Measurement(int storedChanges, Duration pipeline, Duration applyChanges) {}

  /** The pipeline failed or gave wrong rows, so its time means nothing. */
  public static final class WrongResult extends Exception {
    private static final long serialVersionUID = 1L;

    private WrongResult(String message) {
      super(message);
    }
  }

  private final Rig pipeline;
  private final Rig baseline;
  private final int batchSize;

  public Benchmark(Rig pipeline, int batchSize) {
    if (pipeline.sources().isSeveral()) {
      throw new InvalidInput("Only a pipeline with one source can be timed.");
    }
    this.pipeline = pipeline;
    this.baseline = Baseline.beside(pipeline);
    this.batchSize = batchSize;
  }

  /** Runs both sides until the JVM has compiled them, or the first size would look the slowest. */
  public void warmUp(int storedChanges) throws WrongResult {
    long end = System.nanoTime() + WARM_UP.toNanos();
    do {
      measure(storedChanges);
    } while (System.nanoTime() < end);
  }

  public Measurement measure(int storedChanges) throws WrongResult {
    try {
      return new Measurement(
          storedChanges, medianTime(pipeline, storedChanges), medianTime(baseline, storedChanges));
    } catch (SQLException e) {
      throw new InvalidInput(String.valueOf(e.getMessage()), e);
    }
  }

  private Duration medianTime(Rig rig, int storedChanges) throws SQLException, WrongResult {
    BenchFeed workload = new BenchFeed(rig.rules(), storedChanges, batchSize);
    List<Duration> times = new ArrayList<>();
    try (PipelineRun run = new PipelineRun(rig)) {
      for (List<Change> batch : workload.history()) {
        time(run, batch);
      }
      Duration total = Duration.ZERO;
      while (times.size() < FEWEST_TIMED_BATCHES
          || (times.size() < MOST_TIMED_BATCHES && total.compareTo(TIME_FOR_A_SIZE) < 0)) {
        times.add(time(run, workload.nextBatch()));
        total = total.plus(times.get(times.size() - 1));
      }
      List<LoadWindow> batches = LoadWindow.of(run.rounds());
      List<TargetRow> rows = run.targetRows();
      rows.removeIf(row -> rig.rules().reservedKeys().contains(row.key()));
      Optional<Fault> fault =
          new HistoryComparator(rig, batches).judge(new Oracle(rig).rows(batches, false), rows);
      if (fault.isPresent()) {
        throw new WrongResult(rig.target().name() + " is wrong: " + fault.get().sentence());
      }
    }
    Collections.sort(times);
    return times.get(times.size() / 2);
  }

  private static Duration time(PipelineRun run, List<Change> batch)
      throws SQLException, WrongResult {
    if (!run.deliver(batch)) {
      throw new InvalidInput("The source refused a batch of the benchmark's feed.");
    }
    long start = System.nanoTime();
    Optional<StepFailure> failure = run.step(new StepRun());
    Duration time = Duration.ofNanos(System.nanoTime() - start);
    if (failure.isPresent() && failure.get().isBeyondVarve()) {
      throw failure.get().asMistake();
    }
    if (failure.isPresent()) {
      throw new WrongResult("The step failed: " + failure.get().message());
    }
    return time;
  }
}
