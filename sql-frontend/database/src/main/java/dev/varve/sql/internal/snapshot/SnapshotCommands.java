package dev.varve.sql.internal.snapshot;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Snapshot;

/** Registers this package's statements. */
public final class SnapshotCommands {
  private SnapshotCommands() {}

  public static void register(Commands commands) {
    commands.add(Snapshot.Create.class, StatementKind.DDL, SnapshotDefinitions::create);
    commands.add(Snapshot.SetOptions.class, StatementKind.DDL, SnapshotDefinitions::setOptions);
    commands.add(
        Snapshot.SetColumnType.class, StatementKind.DDL, SnapshotDefinitions::setColumnType);
    commands.add(Snapshot.Run.class, StatementKind.DDL, RunSnapshot::run);
    commands.add(Snapshot.RollbackTo.class, StatementKind.DDL, RollBack::run);
    commands.add(Snapshot.Adopt.class, StatementKind.DDL, Adoption::run);
    commands.addListing(ObjectKind.SNAPSHOT, TableDefinition.class, context -> listing());
    commands.addRecreation(
        ObjectKind.SNAPSHOT, TableDefinition.class, SnapshotCommands::recreation);
  }

  private static ListingColumns<SchemaObject<TableDefinition>> listing() {
    return new ListingColumns<SchemaObject<TableDefinition>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema())
        .text("strategy", one -> roleOf(one).options().strategy().name())
        .text("hard_deletes", one -> roleOf(one).options().hardDeletes().name())
        .text("text", one -> roleOf(one).query().text());
  }

  private static String recreation(
      SchemaObject<TableDefinition> snapshot, String name, StatementContext context) {
    SnapshotRole role = roleOf(snapshot);
    return "create or replace snapshot %s with (%s) as %s"
        .formatted(
            name, DdlText.options(role.options().written(), " ").strip(), role.query().text());
  }

  private static SnapshotRole roleOf(SchemaObject<TableDefinition> snapshot) {
    return (SnapshotRole) snapshot.definition().role();
  }
}
