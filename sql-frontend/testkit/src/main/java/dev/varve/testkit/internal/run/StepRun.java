package dev.varve.testkit.internal.run;

import dev.varve.sql.internal.api.ClientSession;
import dev.varve.sql.internal.api.Database;
import dev.varve.sql.internal.api.StatementInterceptor;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.sql.internal.api.lineage.Outline.Action;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.internal.description.Step;
import dev.varve.testkit.internal.script.SqlScript;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One run of a step, under a warehouse's conditions: time passes between statements, and the run
 * may die after any of them.
 */
public final class StepRun implements StatementInterceptor {
  /** Is told of each statement that has run, and of where it was written. */
  public interface Watcher {
    void ran(Outline statement, String place, ClientSession session);
  }

  /** So many ticks last a second, and the rest a millisecond, so that a loop takes no hours. */
  private static final int LONG_TICKS = 200;

  private boolean ticks;
  private int lifetime = Integer.MAX_VALUE;
  private @Nullable Watcher watcher;
  private Predicate<Outline> skipped = statement -> false;
  private Map<Outline, String> places = Map.of();
  private SqlScript.Part part = SqlScript.Part.generated("");
  private String lastPlace = "";
  private int ticked;
  private int commits;
  private boolean watching;
  private @Nullable SqlError lastError;

  /** Lets the clock move on before and after each statement. */
  public StepRun ticking(boolean value) {
    ticks = value;
    return this;
  }

  /** Lets the run die once so many statements have left no transaction open. */
  public StepRun dyingAfter(int count) {
    lifetime = count;
    return this;
  }

  public StepRun watchedBy(@Nullable Watcher value) {
    watcher = value;
    return this;
  }

  /** Runs a job's step. Its own death is no failure. */
  public Optional<StepFailure> run(PipelineJob job, ScratchDatabase sandbox) {
    return run(job.step(), job.skipped()::contains, job.places(), sandbox);
  }

  /** Runs a step without some of its statements, given where they were written. */
  public Optional<StepFailure> run(
      Step step, Predicate<Outline> skipped, Map<Outline, String> places, ScratchDatabase sandbox) {
    this.skipped = skipped;
    this.places = places;
    if (sandbox.isOnVarve()) {
      sandbox.session().database().intercept(this);
    }
    Optional<StepFailure> failure = Optional.empty();
    try {
      runParts(step, sandbox.connection());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The step was interrupted", e);
    } catch (Exception | AssertionError e) {
      failure = Optional.of(new StepFailure(e));
    } finally {
      if (sandbox.isOnVarve()) {
        sandbox.session().database().intercept(null);
      }
    }
    if (sandbox.isOnVarve() && (hasDied() || failure.isPresent())) {
      sandbox.session().rollback();
    }
    Optional<StepFailure> own = hasDied() ? Optional.empty() : failure;
    // The step may have swallowed an error that is beyond Varve, or thrown another in its place.
    return own.filter(StepFailure::isBeyondVarve)
        .or(() -> lastError().filter(StepFailure::isBeyondVarve))
        .or(() -> own);
  }

  private void runParts(Step step, Connection connection) throws Exception {
    if (step.script().isEmpty()) {
      step.run(connection);
      return;
    }
    for (SqlScript.Part next : step.script().get().parts()) {
      part = next;
      next.run(connection);
    }
  }

  /** How many statements left no transaction open. The run can die after each. */
  public int commits() {
    return commits;
  }

  public boolean hasDied() {
    return commits >= lifetime;
  }

  /** Where the last of those statements was written; empty if that is not known. */
  public String lastCommitPlace() {
    return lastPlace;
  }

  /** The error of the last statement that failed, even if a handler caught it. */
  public Optional<StepFailure> lastError() {
    return Optional.ofNullable(lastError)
        .map(
            error ->
                new StepFailure(new SQLException(error.code() + ": " + error.detail(), error)));
  }

  @Override
  public void intercept(Outline statement, ClientSession session, Runnable execution) {
    if (watching) {
      execution.run();
      return;
    }
    if (hasDied()) {
      throw ErrorCode.CANCELLED.error("The run has died.");
    }
    if (skipped.test(statement) || statement.action() == Action.FILES) {
      return;
    }
    tick(session);
    int before = commits;
    try {
      execution.run();
    } catch (SqlError e) {
      lastError = lastError().filter(StepFailure::isBeyondVarve).isPresent() ? lastError : e;
      throw e;
    }
    tick(session);
    // EXECUTE TASK has already been counted, by the statements of the tasks.
    if (statement.action() != Action.READ && commits == before && !session.inTransaction()) {
      commits++;
      lastPlace = placeOf(statement);
    }
    if (watcher != null) {
      watching = true;
      try {
        watcher.ran(statement, placeOf(statement), session);
      } finally {
        watching = false;
      }
    }
  }

  private String placeOf(Outline statement) {
    return places.getOrDefault(statement, part.file().isEmpty() ? "" : part.place());
  }

  private void tick(ClientSession session) {
    if (ticks) {
      Database database = session.database();
      database.moveClock(database.now().plusMillis(++ticked <= LONG_TICKS ? 1000 : 1));
    }
  }
}
