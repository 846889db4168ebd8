package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.scheduler.timer.Cadence;
import dev.varve.sql.internal.scheduler.timer.Job;
import dev.varve.sql.internal.scheduler.timer.Turn;
import java.time.Instant;
import java.util.List;

/** The scheduled refreshes of a table, and with it of those upstream. */
record RefreshJob(long id, Cadence cadence, Refresher refresher) implements Job {
  @Override
  public Turn run(Instant tick) {
    List<RefreshRun> runs =
        new Chain(refresher, RefreshRun.Trigger.SCHEDULED, tick).refresh(List.of(id));
    RefreshHistory history = refresher.history();
    return runs.stream().allMatch(RefreshRun::foundNoData)
        ? Turn.idle(skipped -> runs.forEach(run -> history.repeat(run, skipped)))
        : Turn.WORKED;
  }
}
