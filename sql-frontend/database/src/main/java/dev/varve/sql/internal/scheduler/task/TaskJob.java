package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.scheduler.timer.Cadence;
import dev.varve.sql.internal.scheduler.timer.Job;
import dev.varve.sql.internal.scheduler.timer.Turn;
import java.time.Instant;
import java.util.List;

/** The recurring run of a started root's graph. */
record TaskJob(long id, Cadence cadence, Task root, TaskRunner runner) implements Job {
  @Override
  public Turn run(Instant tick) {

    Checkpoint before = new Checkpoint(runner.instance().root());
    TaskGraphs graphs = new TaskGraphs(before.catalog());
    if (runner.isRunning(id) || graphs.find(id).isEmpty()) {
      return Turn.idle(skipped -> {});
    }
    boolean triggered = root.isTriggered();
    GraphRun run =
        runner.start(id, graphs, triggered ? TaskRun.Cause.TRIGGER : TaskRun.Cause.SCHEDULE, tick);
    boolean idle = run.isRepeatable() && before.isSameAs(runner.instance().root());
    List<TaskRun> records = run.records();
    if (triggered && !(idle && records.isEmpty())) {
      return new Turn(root.options().triggerInterval(), null);
    }
    return idle
        ? Turn.idle(skipped -> records.forEach(record -> runner.log().repeat(record, skipped)))
        : Turn.WORKED;
  }
}
