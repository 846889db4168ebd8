package dev.varve.sql.internal.api;

import dev.varve.sql.internal.dynamic.DynamicTableCommands;
import dev.varve.sql.internal.scheduler.pipe.PipeCommands;
import dev.varve.sql.internal.scheduler.task.TaskCommands;
import dev.varve.sql.internal.scripting.ScriptCommands;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import dev.varve.sql.internal.snapshot.SnapshotCommands;
import dev.varve.sql.internal.snapshot.audit.AuditCommands;
import dev.varve.sql.internal.statement.control.SessionCommands;
import dev.varve.sql.internal.statement.copy.CopyCommands;
import dev.varve.sql.internal.statement.ddl.DdlCommands;
import dev.varve.sql.internal.statement.dml.DmlCommands;
import dev.varve.sql.internal.statement.show.ShowCommands;
import dev.varve.sql.internal.statement.stage.StageCommands;
import dev.varve.sql.internal.statement.stage.load.StageCopyCommands;

/** Opens instances. A client then calls {@link Instance#openSession}. */
public final class Instances {
  private static final Commands COMMANDS = allCommands();

  private Instances() {}

  /** A fresh instance that holds only the empty schema VARVE.PUBLIC. */
  public static Instance open(DatabaseClock clock) {
    return new Instance(COMMANDS, clock, ScheduledWork::new);
  }

  private static Commands allCommands() {
    Commands commands = new Commands();
    SessionCommands.register(commands);
    DdlCommands.register(commands);
    ShowCommands.register(commands);
    DmlCommands.register(commands);
    ScriptCommands.register(commands);

    DynamicTableCommands.register(commands);
    TaskCommands.register(commands);
    SnapshotCommands.register(commands);
    AuditCommands.register(commands);
    CopyCommands.register(commands);
    StageCommands.register(commands);
    StageCopyCommands.register(commands);
    PipeCommands.register(commands);
    return commands;
  }
}
