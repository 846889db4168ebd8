package dev.varve.sql.internal.statement.show;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.read.ComputedTables;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.ObjectKind;

/** Registers SHOW, DESCRIBE, GET_DDL and the views of INFORMATION_SCHEMA. */
public final class ShowCommands {
  private ShowCommands() {}

  public static void register(Commands commands) {
    commands.add(Inspection.Show.class, StatementKind.SHOW, Show::run);
    commands.add(Inspection.Describe.class, StatementKind.DESCRIBE, Describe::object);
    commands.add(Inspection.DescribeResult.class, StatementKind.DESCRIBE, Describe::result);
    commands.addListing(ObjectKind.VIEW, ViewDefinition.class, Listings::views);
    commands.addListing(ObjectKind.STREAM, StreamDefinition.class, Listings::streams);
    commands.addListing(ObjectKind.SEQUENCE, SequenceDefinition.class, Listings::sequences);
    commands.addTableFunction(ComputedTables.GET_DDL, GetDdl::call);
    InformationSchema.views()
        .forEach(
            (name, view) ->
                commands.addSystemView(
                    name,
                    (database, context) ->
                        Layouts.arrange(
                            "INFORMATION_SCHEMA." + name, view.read(database, context))));
  }
}
