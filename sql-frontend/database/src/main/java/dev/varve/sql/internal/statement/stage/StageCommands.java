package dev.varve.sql.internal.statement.stage;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Staging;

/** Registers the statements about stages, file formats and integrations. */
public final class StageCommands {
  private StageCommands() {}

  public static void register(Commands commands) {
    commands.add(Staging.CreateStage.class, StatementKind.DDL, StageDdl::create);
    commands.add(Staging.AlterStage.class, StatementKind.DDL, StageDdl::alter);
    commands.add(Staging.DescribeStage.class, StatementKind.DESCRIBE, StageDdl::describe);
    commands.addListing(ObjectKind.STAGE, StageDefinition.class, StageDdl::show);
    commands.addSystemView("STAGES", StageDdl::view);

    commands.add(Staging.CreateFileFormat.class, StatementKind.DDL, FileFormatDdl::create);
    commands.add(Staging.AlterFileFormat.class, StatementKind.DDL, FileFormatDdl::alter);
    commands.add(Staging.DescribeFileFormat.class, StatementKind.DESCRIBE, FileFormatDdl::describe);
    commands.addListing(ObjectKind.FILE_FORMAT, FileFormatDefinition.class, FileFormatDdl::show);
    commands.addRecreation(
        ObjectKind.FILE_FORMAT, FileFormatDefinition.class, FileFormatDdl::recreation);

    commands.add(Staging.CreateIntegration.class, StatementKind.DDL, Integrations::create);
    commands.add(Staging.AlterIntegration.class, StatementKind.DDL, Integrations::alter);
    commands.add(Staging.DropIntegration.class, StatementKind.DDL, Integrations::drop);
    commands.add(Staging.DescribeIntegration.class, StatementKind.DESCRIBE, Integrations::describe);
    commands.add(Staging.ShowIntegrations.class, StatementKind.SHOW, Integrations::show);

    // These give rows, and neither open nor end a transaction.
    commands.add(Staging.ListFiles.class, StatementKind.SHOW, FileCommands::list);
    commands.add(Staging.RemoveFiles.class, StatementKind.SHOW, FileCommands::remove);
    commands.add(Staging.Put.class, StatementKind.SHOW, FileCommands::put);
    commands.add(Staging.Get.class, StatementKind.SHOW, FileCommands::get);
    commands.add(Staging.Mount.class, StatementKind.COMMAND, Mounts::mount);
    commands.add(Staging.Unmount.class, StatementKind.COMMAND, Mounts::unmount);

    commands.addTableFunction(Staging.SCAN, StageScan::read);
    commands.addTableFunction(InferSchema.FUNCTION, InferSchema::read);
    commands.add(Staging.CreateFromTemplate.class, StatementKind.DDL, TableTemplate::create);
  }
}
