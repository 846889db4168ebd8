package dev.varve.sql.internal.command.schedule;

import dev.varve.sql.internal.session.Commands;

/** Registers this package's statements. */
public final class ScheduleCommands {
  private ScheduleCommands() {}

  public static void register(Commands commands) {}
}
