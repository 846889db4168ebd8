package dev.varve.sql.internal.command.snapshot;

import dev.varve.sql.internal.session.Commands;

/** Registers this package's statements. */
public final class SnapshotCommands {
  private SnapshotCommands() {}

  public static void register(Commands commands) {}
}
