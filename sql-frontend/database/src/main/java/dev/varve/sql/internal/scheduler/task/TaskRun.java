package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.timer.RunLog;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The record of one task's part in a run of its graph.
 *
 * @param time when the graph's run was due
 * @param completed later than that only if the run had to wait for a lock; null if it is yet to
 *     come
 */
record TaskRun(
    SchemaObject<Task> task,
    long root,
    Cause cause,
    Instant time,
    int attempt,
    @Nullable Instant completed,
    Outcome outcome)
    implements RunLog.Run<TaskRun> {

  enum Cause {
    SCHEDULE,
    EXECUTE_TASK,
    TRIGGER
  }

  enum State {
    SCHEDULED,
    SUCCEEDED,
    FAILED,
    SKIPPED
  }

  record Outcome(
      State state,
      @Nullable String queryId,
      @Nullable String returnValue,
      @Nullable SqlError error) {}

  /** The record of a root's next run. */
  static TaskRun scheduled(SchemaObject<Task> root, Instant time) {
    return new TaskRun(
        root,
        root.id(),
        Cause.SCHEDULE,
        time,
        1,
        null,
        new Outcome(State.SCHEDULED, null, null, null));
  }

  State state() {
    return outcome.state();
  }

  @Nullable SqlError error() {
    return outcome.error();
  }

  @Override
  public TaskRun repeatedAt(Instant tick) {
    return new TaskRun(task, root, cause, tick, attempt, tick, outcome);
  }
}
