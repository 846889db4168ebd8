package dev.varve.sql.internal.command.dml;

import dev.varve.sql.internal.session.Commands;

/** Registers this package's statements. */
public final class DmlCommands {
  private DmlCommands() {}

  public static void register(Commands commands) {}
}
