package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.result.Output;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a graph, as it was defined when the run began. Its tasks run one at a time, each after
 * its predecessors, and the finalizer last. It stops where a task meets a lock, and can go on.
 */
final class GraphRun {
  private final TaskRunner runner;
  private final TaskGraphs graphs;
  private final SchemaObject<Task> root;
  private final List<SchemaObject<Task>> tasks;
  private final TaskRun.Cause cause;
  private final Group group;
  private final @Nullable Group lastSuccess;

  /** By the task's id. A retry forgets the failed ones, so that it starts from them. */
  private final Map<Long, TaskRun> ended = new LinkedHashMap<>();

  private int attempt = 1;
  private @Nullable BodyRun blocked;
  private boolean repeatable = true;
  private volatile boolean finished;

  /** A run with its retries, as SYSTEM$TASK_RUNTIME_INFO tells of it. */
  record Group(UUID id, Instant scheduled) {}

  GraphRun(
      TaskRunner runner, TaskGraphs graphs, long root, TaskRun.Cause cause, Instant scheduled) {
    this.runner = runner;
    this.graphs = graphs;
    this.root = graphs.get(root);
    this.tasks = graphs.graphOf(root);
    this.cause = cause;
    this.group = runner.newGroup(scheduled);
    this.lastSuccess = runner.lastSuccess(root);
  }

  long root() {
    return root.id();
  }

  SchemaObject<Task> rootTask() {
    return root;
  }

  Group group() {
    return group;
  }

  /** The graph's latest run that had succeeded when this one began. */
  @Nullable Group lastSuccess() {
    return lastSuccess;
  }

  /** How the tasks directly before one have ended in this run. */
  List<TaskRun> predecessors(SchemaObject<Task> task) {
    return task.definition().links().parents().stream()
        .flatMap(id -> Stream.ofNullable(ended.get(id)))
        .toList();
  }

  boolean hasSucceeded() {
    return is(root.id(), TaskRun.State.SUCCEEDED) && failure().isEmpty();
  }

  boolean isFinished() {
    return finished;
  }

  /** Whether it went well, and its course followed from nothing but tables and definitions. */
  boolean isRepeatable() {
    return finished && repeatable;
  }

  /** What the history shows of it. A trigger whose condition is false has not started a run. */
  List<TaskRun> records() {
    return ended.values().stream().filter(this::isShown).toList();
  }

  /** The error of the first task that failed. */
  Optional<SqlError> failure() {
    return ended.values().stream().map(TaskRun::error).filter(Objects::nonNull).findFirst();
  }

  void proceed(Instant now) {
    Optional<SchemaObject<Task>> next = nextTask();
    while (next.isPresent()) {
      BodyRun body =
          blocked != null ? blocked : new BodyRun(new RunningTask(next.get(), this), runner, now);
      Optional<TaskRun.Outcome> outcome = body.proceed();
      blocked = outcome.isEmpty() ? body : null;
      if (outcome.isEmpty()) {
        return;
      }
      repeatable &= body.isRepeatable();
      record(
          new TaskRun(
              next.get(), root.id(), cause, group.scheduled(), attempt, now, outcome.get()));
      next = nextTask();
    }
    if (hasSucceeded()) {
      runner.noteSuccess(root.id(), group);
    }
    try {
      countFailures(now);
    } finally {
      finished = true;
    }
  }

  private void record(TaskRun run) {
    ended.put(run.task().id(), run);
    if (isShown(run)) {
      runner.log().add(run);
    }
  }

  private boolean isShown(TaskRun run) {
    return cause != TaskRun.Cause.TRIGGER
        || run.task().id() != root.id()
        || run.state() != TaskRun.State.SKIPPED;
  }

  private Optional<SchemaObject<Task>> nextTask() {
    Optional<SchemaObject<Task>> ready = tasks.stream().filter(this::isReady).findFirst();
    Optional<SchemaObject<Task>> finalizer =
        graphs.finalizerOf(root.id()).filter(task -> task.definition().state().isStarted());
    boolean finalized = finalizer.isPresent() && ended.containsKey(finalizer.get().id());
    if (ready.isPresent() || finalized || is(root.id(), TaskRun.State.SKIPPED)) {
      return ready;
    }
    if (failure().isPresent() && attempt <= root.definition().options().retries()) {
      attempt++;
      ended.values().removeIf(run -> run.error() != null);
      return nextTask();
    }
    return finalizer;
  }

  /** A child needs one predecessor that takes part in the run, and all those to have succeeded. */
  private boolean isReady(SchemaObject<Task> task) {
    if (ended.containsKey(task.id()) || !takesPart(task.id())) {
      return false;
    }
    List<Long> awaited =
        task.definition().links().after().stream().filter(this::takesPart).toList();
    return task.id() == root.id()
        || (!awaited.isEmpty() && awaited.stream().allMatch(id -> is(id, TaskRun.State.SUCCEEDED)));
  }

  private boolean takesPart(long id) {
    return id == root.id() || graphs.get(id).definition().state().isStarted();
  }

  private boolean is(long id, TaskRun.State state) {
    TaskRun run = ended.get(id);
    return run != null && run.state() == state;
  }

  private void countFailures(Instant now) {
    boolean failed = failure().isPresent();
    boolean recovered =
        root.definition().state().failures() > 0 && is(root.id(), TaskRun.State.SUCCEEDED);
    if (failed || recovered) {
      UnaryOperator<Task> count =
          task -> task.withState(failed ? afterFailure(task, now) : task.state().withFailures(0));
      try (Session worker = runner.instance().openWorker(root.schema(), FileAccess.NONE, now)) {
        worker.transact(
            StatementKind.DDL,
            context -> {
              context.editor().alter(root.id(), Task.class, count);
              return Output.DONE;
            });
      }
    }
  }

  private static Task.State afterFailure(Task task, Instant now) {
    int failures = task.state().failures() + 1;
    long limit = task.options().maxFailures();
    return limit > 0 && failures >= limit
        ? task.state().suspend(now, Task.Suspension.Reason.SUSPENDED_DUE_TO_ERRORS)
        : task.state().withFailures(failures);
  }
}
