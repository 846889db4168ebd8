package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.internal.generate.FeedRules;
import dev.varve.testkit.internal.script.SqlScript;
import java.sql.SQLException;
import java.time.LocalDateTime;

/**
 * A pipeline that has been inspected, and is ready for any number of runs.
 *
 * @param suspensions what follows the set-up, so that the clock runs nothing by itself
 * @param start what the clock reads after the set-up
 * @param movesClock whether the step moves the clock, to let schedules run
 */
public record Rig(
    PipelineSpec spec,
    SqlScript suspensions,
    Step step,
    SourceTable source,
    TargetTable target,
    FeedRules rules,
    LocalDateTime start,
    boolean movesClock) {

  /** Checks a description against the database that its set-up makes. */
  public static Rig of(PipelineSpec spec) {
    try {
      return new PipelineInspector(spec).rig();
    } catch (SQLException e) {
      throw spec.places().mistake("source.table", String.valueOf(e.getMessage()));
    }
  }

  Rig withTimes(FeedRules.Times times) {
    return new Rig(
        spec, suspensions, step, source, target, rules.withTimes(times), start, movesClock);
  }

  public boolean isOnVarve() {
    return spec.database() == null;
  }
}
