package dev.varve.sql.internal.command.show;

import dev.varve.sql.internal.session.Commands;

/** Registers this package's statements. */
public final class ShowCommands {
  private ShowCommands() {}

  public static void register(Commands commands) {}
}
