package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.scheduler.timer.Job;
import dev.varve.sql.internal.scheduler.timer.RunLog;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Starts the runs of an instance's task graphs. Only the scheduler's holder may start one. */
public final class TaskRunner implements Job.Source {
  private final Instance instance;
  private final Scheduler scheduler;
  private final RunLog<TaskRun> log = new RunLog<>();

  /** The roots whose runs are on the stack: a task may execute another. */
  private final Set<Long> executing = new HashSet<>();

  private final List<GraphRun> waiting = new ArrayList<>();

  /** By the id of the root. The log would forget one after a week. */
  private final Map<Long, GraphRun.Group> lastSuccesses = new ConcurrentHashMap<>();

  private long groups;

  public TaskRunner(Instance instance, Scheduler scheduler) {
    this.instance = instance;
    this.scheduler = scheduler;
  }

  /** Adds the commands that run tasks or read their history. */
  public void register(Commands commands) {
    commands.add(
        Schedule.ExecuteTask.class,
        StatementKind.COMMAND,
        (execute, context) -> ExecuteTask.run(execute, this, context));
    commands.addTableFunction(
        TaskHistory.FUNCTION,
        (positional, named, context) -> TaskHistory.read(log, positional, named, context));
  }

  /** Takes over the history of the original of a fork. */
  public void copyFrom(TaskRunner original) {
    log.copyFrom(original.log);
    lastSuccesses.putAll(original.lastSuccesses);
    groups = original.groups;
  }

  @Override
  public ObjectKind kind() {
    return ObjectKind.TASK;
  }

  @Override
  public Map<Long, Job> jobs(Catalog catalog) {
    Map<Long, Job> jobs = new LinkedHashMap<>();
    for (SchemaObject<?> object : catalog.objects(ObjectKind.TASK)) {
      Task task = (Task) object.definition();
      Instant resumed = task.state().resumed();
      if (resumed != null && task.links().isRoot()) {
        jobs.put(
            object.id(), new TaskJob(object.id(), task.options().cadence(resumed), task, this));
      }
    }
    return jobs;
  }

  Instance instance() {
    return instance;
  }

  Scheduler scheduler() {
    return scheduler;
  }

  RunLog<TaskRun> log() {
    return log;
  }

  GraphRun.Group newGroup(Instant scheduled) {
    return new GraphRun.Group(new UUID(1, ++groups), scheduled);
  }

  GraphRun.@Nullable Group lastSuccess(long root) {
    return lastSuccesses.get(root);
  }

  void noteSuccess(long root, GraphRun.Group run) {
    lastSuccesses.put(root, run);
  }

  boolean isRunning(long root) {
    return waiting.stream().anyMatch(run -> run.root() == root);
  }

  /** Runs a graph as far as it can go. What is left goes on before later statements. */
  GraphRun start(long root, TaskGraphs graphs, TaskRun.Cause cause, Instant time) {
    if (executing.contains(root)) {
      throw NOT_SUPPORTED.error(
          "Executing %s from within its own run is not supported.", graphs.get(root));
    }
    GraphRun run = new GraphRun(this, graphs, root, cause, time);
    waiting.add(run);
    if (!proceed(run, time)) {
      scheduler.resumeLater(now -> proceed(run, now));
    }
    return run;
  }

  /** The runs of one graph take turns. */
  private boolean proceed(GraphRun run, Instant now) {
    if (Iterables.find(waiting, other -> other.root() == run.root()) != run) {
      return false;
    }
    executing.add(run.root());
    try {
      run.proceed(now);
    } finally {
      executing.remove(run.root());
      waiting.removeIf(GraphRun::isFinished);
    }
    return run.isFinished();
  }
}
