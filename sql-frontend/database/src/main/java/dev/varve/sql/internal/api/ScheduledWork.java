package dev.varve.sql.internal.api;

import dev.varve.sql.internal.dynamic.Refresher;
import dev.varve.sql.internal.scheduler.pipe.PipeRunner;
import dev.varve.sql.internal.scheduler.task.TaskRunner;
import dev.varve.sql.internal.scheduler.timer.AlterClock;
import dev.varve.sql.internal.scheduler.timer.Scheduler;
import dev.varve.sql.internal.session.Background;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.Instance;
import java.util.function.Supplier;

/** An instance's scheduler, and the pipes, tasks and refreshes that it runs. */
final class ScheduledWork implements Background {
  private final Scheduler scheduler;
  private final PipeRunner pipes;
  private final TaskRunner tasks;
  private final Refresher refreshes;

  ScheduledWork(Instance instance) {
    scheduler = new Scheduler(instance);
    pipes = new PipeRunner(instance, scheduler);
    tasks = new TaskRunner(instance, scheduler);
    refreshes = new Refresher(instance, scheduler);
    // Of jobs that are due at the same time, each kind sees what the kinds before it have loaded.
    scheduler.add(pipes);
    scheduler.add(tasks);
    scheduler.add(refreshes);
  }

  @Override
  public void register(Commands commands) {
    AlterClock.register(commands, scheduler);
    pipes.register(commands);
    tasks.register(commands);
    refreshes.register(commands);
  }

  @Override
  public void catchUp() {
    scheduler.catchUp();
  }

  @Override
  public <T> T paused(Supplier<T> action) {
    return scheduler.exclusively(() -> {}, action);
  }

  @Override
  public Background copyFor(Instance fork) {
    ScheduledWork copy = new ScheduledWork(fork);
    copy.scheduler.copyFrom(scheduler);
    copy.tasks.copyFrom(tasks);
    copy.refreshes.copyFrom(refreshes);
    return copy;
  }
}
