package dev.varve.sql.internal.scripting;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.RoutineOverloads;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Scripting;
import java.util.List;

/** Registers scripting blocks, CALL, and the statements about procedures and functions. */
public final class ScriptCommands {
  private ScriptCommands() {}

  public static void register(Commands commands) {
    Scripts scripts = new Scripts();
    commands.addRoutine(Scripting.Anonymous.class, scripts);
    commands.addRoutine(Scripting.Immediate.class, scripts);
    commands.addRoutine(Scripting.Call.class, scripts);
    commands.add(Scripting.CreateRoutine.class, StatementKind.DDL, RoutineDefinitions::create);
    commands.add(Scripting.DropRoutine.class, StatementKind.DDL, RoutineDefinitions::drop);
    commands.add(Scripting.RenameRoutine.class, StatementKind.DDL, RoutineDefinitions::rename);
    commands.add(Scripting.SetRights.class, StatementKind.DDL, RoutineDefinitions::setRights);
    commands.add(Scripting.AlterRoutine.class, StatementKind.DDL, RoutineDefinitions::alter);
    commands.add(
        Scripting.DescribeRoutine.class, StatementKind.DESCRIBE, RoutineListings::describe);
    for (ObjectKind kind : List.of(ObjectKind.PROCEDURE, ObjectKind.FUNCTION)) {
      commands.addListing(kind, (objects, context) -> RoutineListings.show(kind, objects));
      commands.addRecreation(kind, RoutineOverloads.class, RoutineListings::recreate);
    }
  }
}
