package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.scripting.Scripts;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.syntax.Fragment;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One task's condition and statements, run in a session of their own. A statement that meets a lock
 * is tried again later; inside a transaction, so are those since its BEGIN, because a run that is
 * set aside must hold no locks.
 */
final class BodyRun {
  private final RunningTask running;
  private final SchemaObject<Task> task;
  private final Scheduler scheduler;
  private final Session worker;
  private final ResumableSteps steps;
  private boolean repeatable;

  BodyRun(RunningTask running, TaskRunner runner, Instant time) {
    this.scheduler = runner.scheduler();
    this.running = running;
    this.task = running.task();
    Task definition = task.definition();
    worker = runner.instance().openWorker(task.schema(), definition.files(), time);
    worker.setTask(running);
    steps = new ResumableSteps(worker.steps());
    definition.options().parameters().forEach(worker::set);
    worker.set("LOCK_TIMEOUT", "0");
    String warehouse = definition.options().text("WAREHOUSE");
    if (warehouse != null) {
      worker.useWarehouse(warehouse);
    }
  }

  /** How the run ended, or empty if it has to go on later. */
  Optional<TaskRun.Outcome> proceed() {
    Runnable byClient = scheduler.cancellation();
    Cancellation timeout = new Cancellation(worker.settings().statementTimeout());
    worker.cancelWith(
        () -> {
          byClient.run();
          timeout.check();
        });
    try {
      boolean held = condition();
      if (held) {
        runBody();
      }
      repeatable =
          worker.readsOnlyTables() && steps.touchedOnlyTables() && !running.hasReadItsRun();
      return end(held ? TaskRun.State.SUCCEEDED : TaskRun.State.SKIPPED, null);
    } catch (ResumableSteps.SetAside e) {
      worker.rollback();
      steps.rewind();
      return Optional.empty();
    } catch (SqlError e) {
      return end(TaskRun.State.FAILED, e.inside(task.toString()));
    }
  }

  boolean isRepeatable() {
    return repeatable;
  }

  private boolean condition() {
    Fragment when = task.definition().when();
    return when == null
        || steps.answer(
            () ->
                worker.transact(
                    StatementKind.SELECT,
                    context -> Boolean.TRUE.equals(context.evaluate(when.node()).value())));
  }

  private void runBody() {
    new Scripts().run(task.definition().body().statement(), List.of(), steps);
    if (worker.inTransaction()) {
      throw Scripts.transactionLeftOpen();
    }
  }

  private Optional<TaskRun.Outcome> end(TaskRun.State state, @Nullable SqlError error) {
    String queryId = worker.lastQueryId(-1);
    worker.close();
    return Optional.of(new TaskRun.Outcome(state, queryId, running.returnValue(), error));
  }
}
