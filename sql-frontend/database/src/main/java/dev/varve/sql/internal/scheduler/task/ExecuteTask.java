package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.TIMED_OUT;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** EXECUTE TASK. The graph runs at once; AWAIT also reports a failure, and waits for locks. */
final class ExecuteTask {
  private static final Duration POLL = Duration.ofMillis(10);

  private ExecuteTask() {}

  static Output run(Schedule.ExecuteTask execute, TaskRunner runner, StatementContext context) {
    TaskGraphs graphs = new TaskGraphs(context.catalog());
    SchemaObject<Task> root =
        graphs.get(context.names().require(ObjectKind.TASK, execute.name()).id());
    if (!root.definition().links().isRoot()) {
      throw INVALID_STATE
          .error(
              "Only a root task can be executed, and %s is not one. Its root is %s.",
              root.name(), graphs.rootsOf(root.id()).get(0).name())
          .at(execute.name().position());
    }
    graphs.checkOneRoot(root);
    Scheduler scheduler = runner.scheduler();
    GraphRun run =
        scheduler.exclusively(
            context,
            () -> runner.start(root.id(), graphs, TaskRun.Cause.EXECUTE_TASK, context.now()));
    if (run.isFinished() && run.failure().isPresent()) {
      context.environment().checkInterrupted();
    }
    if (!execute.await()) {
      return Output.status("Task " + root.name().last() + " is scheduled to run immediately.");
    }
    await(run, root, scheduler, context);
    Optional<SqlError> failure = run.failure();
    if (failure.isPresent()) {
      throw failure.get();
    }
    return Output.status("Task " + root.name().last() + " completed.");
  }

  private static void await(
      GraphRun run, SchemaObject<Task> root, Scheduler scheduler, StatementContext context) {
    long deadline = System.nanoTime() + context.settings().lockTimeout().toNanos();
    while (!run.isFinished()) {
      context.environment().checkInterrupted();
      if (System.nanoTime() - deadline >= 0) {
        throw TIMED_OUT.error(
            "The run of %s is waiting for the lock of an open transaction. It will go on when that"
                + " transaction ends.",
            root);
      }
      LockSupport.parkNanos(POLL.toNanos());
      scheduler.catchUp();
    }
  }
}
