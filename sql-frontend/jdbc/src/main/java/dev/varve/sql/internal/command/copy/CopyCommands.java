package dev.varve.sql.internal.command.copy;

import dev.varve.sql.internal.session.Commands;

/** Registers this package's statements. */
public final class CopyCommands {
  private CopyCommands() {}

  public static void register(Commands commands) {}
}
