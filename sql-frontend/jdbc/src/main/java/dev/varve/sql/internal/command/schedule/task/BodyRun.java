package dev.varve.sql.internal.command.schedule.task;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.command.schedule.timer.Scheduler;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.result.StatementKind;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One task's condition and statements, run in a session of their own. A statement that meets a lock
 * is tried again later; inside a transaction, so are those since its BEGIN, because a run that is
 * set aside must hold no locks.
 */
final class BodyRun {
  private final SchemaObject<Task> task;
  private final Session worker;
  private final List<Statement> statements;
  private boolean conditionHeld;
  private int next;
  private boolean repeatable;

  BodyRun(SchemaObject<Task> task, Instance instance, Instant time) {
    this.task = task;
    Task definition = task.definition();
    statements = flatten(definition.body().statement()).toList();
    worker = instance.openWorker(task.schema(), definition.files(), time);
    definition.options().parameters().forEach(worker::set);
    worker.set("LOCK_TIMEOUT", "0");
    String warehouse = definition.options().text("WAREHOUSE");
    if (warehouse != null) {
      worker.useWarehouse(warehouse);
    }
  }

  private static Stream<Statement> flatten(Statement statement) {
    return statement instanceof Statement.Block block
        ? block.statements().stream().flatMap(BodyRun::flatten)
        : Stream.of(statement);
  }

  /** How the run ended, or empty if it has to go on later. */
  Optional<TaskRun.Outcome> proceed() {
    worker.cancelWith(Scheduler.of(worker.instance()).cancellation());
    try {
      conditionHeld = conditionHeld || condition();
      if (conditionHeld) {
        runStatements();
      }
      // COPY touches files, and the statements about schedules leave records of their own.
      repeatable =
          worker.readsOnlyTables()
              && (!conditionHeld
                  || statements.stream()
                      .noneMatch(s -> s instanceof Copy || s instanceof Schedule));
      return end(conditionHeld ? TaskRun.State.SUCCEEDED : TaskRun.State.SKIPPED, null);
    } catch (SqlError e) {
      if (e.code() == LOCK_TIMEOUT || Thread.currentThread().isInterrupted()) {
        worker.rollback();
        return Optional.empty();
      }
      return end(TaskRun.State.FAILED, e.inside(task.toString()));
    }
  }

  boolean isRepeatable() {
    return repeatable;
  }

  private boolean condition() {
    Fragment when = task.definition().when();
    return when == null
        || worker.transact(
            StatementKind.SELECT,
            context -> Boolean.TRUE.equals(context.evaluate(when.node()).value()));
  }

  private void runStatements() {
    for (int index = next; index < statements.size(); index++) {
      Statement statement = statements.get(index);
      try {
        worker.execute(statement);
      } finally {
        // A definition commits the open transaction even if it then fails.
        next = worker.inTransaction() ? next : index;
      }
      next = worker.inTransaction() ? next : index + 1;
    }
    if (worker.inTransaction()) {
      throw ACTIVE_TRANSACTION.error(
          "A transaction was left open, and is rolled back. End it with COMMIT.");
    }
  }

  private Optional<TaskRun.Outcome> end(TaskRun.State state, @Nullable SqlError error) {
    String queryId = worker.lastQueryId(-1);
    worker.close();
    return Optional.of(new TaskRun.Outcome(state, queryId, error));
  }
}
