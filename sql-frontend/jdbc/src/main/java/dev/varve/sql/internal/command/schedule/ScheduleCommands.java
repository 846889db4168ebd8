package dev.varve.sql.internal.command.schedule;

import dev.varve.sql.internal.command.schedule.dynamic.DynamicTableCommands;
import dev.varve.sql.internal.command.schedule.task.TaskCommands;
import dev.varve.sql.internal.command.schedule.timer.Scheduler;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.result.StatementKind;
import dev.varve.sql.internal.syntax.statement.Control;

/** Registers this package's statements, and has what fell due run before every other. */
public final class ScheduleCommands {
  private ScheduleCommands() {}

  public static void register(Commands commands) {
    commands.add(Control.SetClock.class, StatementKind.COMMAND, AlterClock::set);
    commands.add(Control.AdvanceClock.class, StatementKind.COMMAND, AlterClock::advance);
    DynamicTableCommands.register(commands);
    TaskCommands.register(commands);
    commands.beforeEachStatement(instance -> Scheduler.of(instance).catchUp());
  }
}
