package dev.varve.testkit.internal.judge;

import dev.varve.testkit.feed.Feed;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.PipelineRun.Round;
import dev.varve.testkit.internal.run.StepFailure;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import java.util.List;
import java.util.Optional;

/**
 * A feed whose last batch breaks a pipeline, with all that was seen at the time. The explanation
 * rests on that one run, so it is true of a flaky pipeline too.
 *
 * @param error what the step threw, in which case there are no actual rows
 * @param expected for a rerun that changed the target, the rows before it
 */
public record Failure(
    Feed feed,
    Disturbance disturbance,
    Fault fault,
    Optional<StepFailure> error,
    List<TargetRow> expected,
    List<TargetRow> actual,
    List<Round> rounds) {

  public int size() {
    return feed.changes().size();
  }

  /** Whether the rows before the last batch say what a type 1 table's previous values must be. */
  public boolean showsEveryStep(TargetTable target) {
    return Bookkeeping.showsEveryStep(target, feed);
  }

  /** Whether the last batch holds rows of one key, which no time puts in order. */
  public boolean isOfTimelessBurst() {
    return disturbance.law() == Input.BURSTS;
  }

  /** Whether the last run had no new change, and did not follow a crash. */
  public boolean isOfRerun() {
    return rounds.get(rounds.size() - 1).changes().isEmpty() && disturbance.law() != Input.RETRY;
  }
}
