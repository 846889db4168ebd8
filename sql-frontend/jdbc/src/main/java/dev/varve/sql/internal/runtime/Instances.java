package dev.varve.sql.internal.runtime;

import dev.varve.sql.internal.command.audit.AuditCommands;
import dev.varve.sql.internal.command.control.SessionCommands;
import dev.varve.sql.internal.command.copy.CopyCommands;
import dev.varve.sql.internal.command.ddl.DdlCommands;
import dev.varve.sql.internal.command.dml.DmlCommands;
import dev.varve.sql.internal.command.schedule.ScheduleCommands;
import dev.varve.sql.internal.command.script.ScriptCommands;
import dev.varve.sql.internal.command.show.ShowCommands;
import dev.varve.sql.internal.command.snapshot.SnapshotCommands;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.shared.DatabaseClock;

/** Opens instances. A client then calls {@link Instance#openSession}. */
public final class Instances {
  private static final Commands COMMANDS = allCommands();

  private Instances() {}

  /** A fresh instance that holds only the empty schema VARVE.PUBLIC. */
  public static Instance open(DatabaseClock clock) {
    return new Instance(COMMANDS, clock);
  }

  private static Commands allCommands() {
    Commands commands = new Commands();
    SessionCommands.register(commands);
    DdlCommands.register(commands);
    ShowCommands.register(commands);
    DmlCommands.register(commands);
    ScriptCommands.register(commands);
    ScheduleCommands.register(commands);
    SnapshotCommands.register(commands);
    AuditCommands.register(commands);
    CopyCommands.register(commands);
    return commands;
  }
}
