package dev.varve.testkit.internal.verify;

import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.internal.pipeline.PipelineRun;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.StepFailure;
import dev.varve.testkit.internal.pipeline.TargetRow;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One feed's run through a pipeline, judged after every batch.
 *
 * @param judged the batches that got a verdict. It stops short at a failure, and at a batch that
 *     proves nothing about the pipeline, such as one that the source's constraints refuse
 */
public record Trial(Feed judged, Optional<Failure> failure) {
  /** Snowflake's default. A feed that runs longer may itself have made the past expire. */
  private static final Duration RETENTION = Duration.ofDays(1);

  public static Trial run(Rig rig, Feed feed) {
    Oracle oracle = new Oracle(rig);
    HistoryComparator judge = new HistoryComparator(rig);
    List<List<Change>> judged = new ArrayList<>();
    try (PipelineRun run = new PipelineRun(rig)) {
      for (List<Change> batch : feed.batches()) {
        if (!run.deliver(batch)) {
          break;
        }
        Optional<StepFailure> error = run.step();
        List<TargetRow> actual = List.of();
        if (error.isEmpty()) {
          try {
            actual = run.targetRows();
          } catch (SQLException e) {
            error = Optional.of(new StepFailure(e)); // A view does its work when it is read.
          }
        }
        if (error.isPresent() && error.get().isBeyondVarve()) {
          throw error.get().asMistake();
        }
        if (error.isPresent() && error.get().isExpiry() && run.age().compareTo(RETENTION) >= 0) {
          break;
        }
        judged.add(batch);
        oracle.observe(batch);
        List<TargetRow> expected = oracle.rows();
        Optional<Fault> fault =
            error.isPresent()
                ? Optional.of(Fault.in(error.get().message()))
                : judge.judge(expected, actual);
        if (fault.isPresent()) {
          Feed prefix = new Feed(judged);
          Failure failure =
              new Failure(
                  prefix, fault.get(), error, expected, actual, run.deliveries(), run.layout());
          return new Trial(prefix, Optional.of(failure));
        }
      }
    } catch (SQLException e) {
      throw rig.spec()
          .places()
          .mistake("source.table", "Cannot deliver a batch: " + e.getMessage());
    }
    return new Trial(new Feed(judged), Optional.empty());
  }
}
