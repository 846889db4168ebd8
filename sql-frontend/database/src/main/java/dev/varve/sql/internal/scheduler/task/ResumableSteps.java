package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.Steps;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Copy;
import dev.varve.sql.internal.syntax.statement.Schedule;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lets a body that met a lock go on later, with no thread waiting for it. The body starts again,
 * and is given the answers that it had before, up to the last point at which no transaction was
 * open. From there it runs again, in the session as it was at that point.
 */
final class ResumableSteps implements Steps {
  /** Unwinds a body that has to go on later. It is no SqlError, so no handler catches it. */
  static final class SetAside extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SetAside() {
      super(null, null, false, false);
    }
  }

  private final Steps steps;

  /** What each step gave, or the error that it threw. */
  private final List<Object> answers = new ArrayList<>();

  /** How many of the answers a rollback would leave true. */
  private int committed;

  /** Puts the session back as it was after those answers. */
  private Runnable restoreSession;

  private boolean replaying;
  private int next;
  private boolean onlyTables = true;

  ResumableSteps(Steps steps) {
    this.steps = steps;
    this.restoreSession = steps.session().restorer();
  }

  /** Prepares for the body to start again, after its open transaction was rolled back. */
  void rewind() {
    answers.subList(committed, answers.size()).clear();
    next = 0;
    replaying = true;
  }

  /**
   * False after COPY, which touches files, or a statement about schedules, which leaves records.
   */
  boolean touchedOnlyTables() {
    return onlyTables;
  }

  @Override
  public Session session() {
    return steps.session();
  }

  @Override
  public Result execute(Statement statement, List<Value> parameters) {
    onlyTables &= !(statement instanceof Copy || statement instanceof Schedule);
    return answer(() -> steps.execute(statement, parameters));
  }

  @Override
  public Function<Output, Result> startRoutine() {
    Function<Output, Result> end = answer(steps::startRoutine);
    return output -> answer(() -> end.apply(output));
  }

  @Override
  public void checkCancelled() {
    steps.checkCancelled();
  }

  @Override
  public <T> T inspect(List<Value> parameters, Function<StatementContext, T> body) {
    return answer(() -> steps.inspect(parameters, body));
  }

  /** What a step gave the last time, or else gives now. */
  @SuppressWarnings("unchecked") // The same steps come in the same order.
  <T> T answer(Supplier<T> step) {
    if (next == answers.size()) {
      answers.add(attempt(step));
    }
    Object answer = answers.get(next++);
    if (answer instanceof SqlError error) {
      throw error;
    }
    return (T) answer;
  }

  private Object attempt(Supplier<?> step) {
    if (replaying) {
      replaying = false;
      restoreSession.run();
    }
    Runnable beforeStep = session().restorer();
    noteCommitted(beforeStep);
    try {
      return step.get();
    } catch (SqlError e) {
      if (e.code() != LOCK_TIMEOUT && !Thread.currentThread().isInterrupted()) {
        return e;
      }
      // A definition commits the open transaction even if it then fails.
      noteCommitted(beforeStep);
      throw new SetAside();
    }
  }

  private void noteCommitted(Runnable restorer) {
    if (!session().inTransaction()) {
      restoreSession = restorer;
      committed = answers.size();
    }
  }
}
