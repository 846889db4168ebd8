package dev.varve.sql.internal.statement.ddl;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.Statement;

/** Registers the statements that create, change and drop objects. */
public final class DdlCommands {
  private DdlCommands() {}

  public static void register(Commands commands) {
    Recreations.register(commands);
    add(commands, Ddl.CreateDatabase.class, Containers::createDatabase);
    add(commands, Ddl.CreateSchema.class, Containers::createSchema);
    add(commands, Ddl.CreateTable.class, new CreateTable());
    add(commands, Ddl.CreateTableLike.class, Clones::createLike);
    add(commands, Ddl.Clone.class, Clones::create);
    add(commands, Ddl.CreateView.class, Views::create);
    add(commands, Ddl.SuspendView.class, MaterializedViews::suspend);
    add(commands, Ddl.CreatePolicy.class, Policies::create);
    add(commands, Ddl.SetPolicyBody.class, Policies::setBody);
    add(commands, Ddl.CreateStream.class, CreateStream::run);
    add(commands, Ddl.CreateSequence.class, Sequences::create);
    add(commands, Ddl.AlterTable.class, AlterTable::run);
    add(commands, Ddl.AlterOptions.class, Properties::alter);
    add(commands, Ddl.Comment.class, Properties::comment);
    add(commands, Ddl.Rename.class, Renames::rename);
    add(commands, Ddl.Swap.class, Renames::swap);
    add(commands, Ddl.Drop.class, Drops::drop);
    add(commands, Ddl.Undrop.class, Drops::undrop);
    add(commands, Statement.NoEffect.class, (statement, context) -> Output.DONE);
  }

  private static <S extends Statement> void add(
      Commands commands, Class<S> type, Command<S> command) {
    commands.add(type, StatementKind.DDL, command);
  }
}
