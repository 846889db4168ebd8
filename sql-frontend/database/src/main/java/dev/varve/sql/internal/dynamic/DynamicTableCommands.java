package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Schedule;

/** Registers the statements about dynamic tables that need no {@link Refresher}. */
public final class DynamicTableCommands {
  private DynamicTableCommands() {}

  public static void register(Commands commands) {

    commands.add(Schedule.AlterDynamicTable.class, StatementKind.DDL, AlterDynamicTable::run);

    commands.addListing(ObjectKind.DYNAMIC_TABLE, TableDefinition.class, DynamicTableListing::show);
    commands.addRecreation(
        ObjectKind.DYNAMIC_TABLE, TableDefinition.class, DynamicTableListing::recreation);
  }
}
