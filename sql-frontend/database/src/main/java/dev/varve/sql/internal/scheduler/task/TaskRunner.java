package dev.varve.sql.internal.scheduler.task;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.scheduler.timer.RunLog;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.session.Instance;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Starts the runs of an instance's task graphs. Only the scheduler's holder may start one. */
final class TaskRunner {
  private final Instance instance;
  private final RunLog<TaskRun> log = new RunLog<>();

  /** The roots whose runs are on the stack: a task may execute another. */
  private final Set<Long> executing = new HashSet<>();

  private final List<GraphRun> waiting = new ArrayList<>();

  private TaskRunner(Instance instance) {
    this.instance = instance;
  }

  static TaskRunner of(Instance instance) {
    return instance.attachment(TaskRunner.class, TaskRunner::new);
  }

  RunLog<TaskRun> log() {
    return log;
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
    GraphRun run = new GraphRun(instance, log, graphs, root, cause, time);
    waiting.add(run);
    if (!proceed(run, time)) {
      Scheduler.of(instance).resumeLater(now -> proceed(run, now));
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
