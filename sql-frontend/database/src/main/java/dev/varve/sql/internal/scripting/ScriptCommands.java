package dev.varve.sql.internal.scripting;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Scripting;

/** Registers scripting blocks, CALL, and the statements about procedures. */
public final class ScriptCommands {
  private ScriptCommands() {}

  public static void register(Commands commands) {
    Scripts scripts = new Scripts();
    commands.addRoutine(Scripting.Anonymous.class, scripts);
    commands.addRoutine(Scripting.Call.class, scripts);
    commands.add(Scripting.CreateProcedure.class, StatementKind.DDL, Procedures::create);
    commands.add(Scripting.DropProcedure.class, StatementKind.DDL, Procedures::drop);
    commands.addListing(ObjectKind.PROCEDURE, Procedure.class, Procedures::show);
  }
}
