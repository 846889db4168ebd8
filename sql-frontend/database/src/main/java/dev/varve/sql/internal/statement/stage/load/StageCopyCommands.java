package dev.varve.sql.internal.statement.stage.load;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.Copy;

/** Registers COPY from and to a stage, and the ways to look at past loads. */
public final class StageCopyCommands {
  private StageCopyCommands() {}

  public static void register(Commands commands) {
    commands.add(Copy.FromStage.class, StatementKind.OTHER_DML, new CopyFromStage());
    commands.add(Copy.ToStage.class, StatementKind.OTHER_DML, new CopyToStage());
    commands.addTableFunction(LoadListings.COPY_HISTORY, LoadListings::copyHistory);
    commands.addTableFunction(LoadListings.VALIDATE, LoadListings::validate);
    commands.addSystemView("LOAD_HISTORY", LoadListings::loadHistory);
  }
}
