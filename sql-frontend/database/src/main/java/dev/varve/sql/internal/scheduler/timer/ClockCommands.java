package dev.varve.sql.internal.scheduler.timer;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.Control;

/** Registers ALTER CLOCK, and runs the work that is due before each statement. */
public final class ClockCommands {
  private ClockCommands() {}

  public static void register(Commands commands) {
    commands.add(Control.SetClock.class, StatementKind.COMMAND, AlterClock::set);
    commands.add(Control.AdvanceClock.class, StatementKind.COMMAND, AlterClock::advance);
    commands.beforeEachStatement(instance -> Scheduler.of(instance).catchUp());
  }
}
