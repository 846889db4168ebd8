package dev.varve.sql.internal.statement.dml;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.statement.dml.apply.ApplyChanges;
import dev.varve.sql.internal.statement.dml.apply.ApplySnapshot;
import dev.varve.sql.internal.statement.dml.insert.Insert;
import dev.varve.sql.internal.statement.dml.insert.MultiTableInsert;
import dev.varve.sql.internal.statement.dml.match.MatchedWrite;
import dev.varve.sql.internal.statement.dml.table.PreparedWrite;
import dev.varve.sql.internal.syntax.statement.Apply;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.MultiInsert;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import java.util.function.BiFunction;

/** Registers INSERT, UPDATE, DELETE, MERGE, TRUNCATE and APPLY. */
public final class DmlCommands {
  private DmlCommands() {}

  public static void register(Commands commands) {
    commands.add(Dml.Insert.class, StatementKind.INSERT, command(Insert::of));
    commands.add(Dml.InsertValues.class, StatementKind.INSERT, command(Insert::ofLiterals));
    commands.add(MultiInsert.class, StatementKind.INSERT, command(MultiTableInsert::new));
    commands.add(Dml.Update.class, StatementKind.UPDATE, command(MatchedWrite::update));
    commands.add(Dml.Delete.class, StatementKind.DELETE, command(MatchedWrite::delete));
    commands.add(Dml.Merge.class, StatementKind.MERGE, command(MatchedWrite::merge));
    commands.add(Dml.Truncate.class, StatementKind.OTHER_DML, command(Truncate::new));
    commands.add(Apply.Changes.class, StatementKind.OTHER_DML, command(ApplyChanges::new));
    commands.add(Apply.FullSnapshot.class, StatementKind.OTHER_DML, command(ApplySnapshot::new));
  }

  private static <S extends Statement> Command<S> command(
      BiFunction<S, StatementContext, PreparedWrite> prepare) {
    return new Command<>() {
      @Override
      public Output run(S statement, StatementContext context) {
        return prepare.apply(statement, context).run();
      }

      @Override
      public List<Field> describe(S statement, StatementContext context) {
        return prepare.apply(statement, context).fields();
      }

      @Override
      public List<String> explain(S statement, StatementContext context) {
        return prepare.apply(statement, context).explain();
      }
    };
  }
}
