package dev.varve.sql.internal.scheduler.task;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;

/** Registers the statements that define and list tasks. */
public final class TaskCommands {
  private TaskCommands() {}

  public static void register(Commands commands) {
    commands.add(Schedule.CreateTask.class, StatementKind.DDL, CreateTask::run);
    commands.add(Schedule.AlterTask.class, StatementKind.DDL, AlterTask::run);
    commands.add(Schedule.ResumeGraph.class, StatementKind.DDL, AlterTask::resumeGraph);

    commands.addListing(ObjectKind.TASK, Task.class, TaskListing::show);
    commands.addRecreation(ObjectKind.TASK, Task.class, TaskListing::recreation);
  }
}
