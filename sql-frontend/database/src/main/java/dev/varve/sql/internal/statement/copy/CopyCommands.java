package dev.varve.sql.internal.statement.copy;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.Copy;

/** Registers the statements and table functions that read and write files. */
public final class CopyCommands {
  private CopyCommands() {}

  public static void register(Commands commands) {
    commands.add(Copy.Load.class, StatementKind.OTHER_DML, new LoadCommand());
    commands.add(Copy.Unload.class, StatementKind.OTHER_DML, new UnloadCommand());
    commands.addTableFunction("READ_CSV", new ReadFunction("csv"));
    commands.addTableFunction("READ_JSON", new ReadFunction("json"));
    commands.addTableFunction("READ_PARQUET", new ReadFunction("parquet"));
    commands.addTableFunction("READ_XLSX", new ReadFunction("xlsx"));
  }
}
