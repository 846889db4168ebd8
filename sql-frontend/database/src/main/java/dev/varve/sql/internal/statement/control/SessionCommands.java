package dev.varve.sql.internal.statement.control;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.SchemaName;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.SessionControl;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.Variables;
import dev.varve.sql.internal.session.read.Names;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Name;
import dev.varve.sql.internal.syntax.Option;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Registers queries, EXPLAIN, RESULT_SCAN and the statements about the session. */
public final class SessionCommands {
  private SessionCommands() {}

  public static void register(Commands commands) {
    commands.add(Statement.Query.class, StatementKind.SELECT, new QueryCommand());
    commands.add(Statement.Explain.class, StatementKind.EXPLAIN, SessionCommands::explain);
    commands.add(Control.Begin.class, StatementKind.TRANSACTION, SessionCommands::begin);
    commands.add(Control.Commit.class, StatementKind.TRANSACTION, call(SessionControl::commit));
    commands.add(Control.Rollback.class, StatementKind.TRANSACTION, call(SessionControl::rollback));
    commands.add(Control.SetVariables.class, StatementKind.COMMAND, new SetVariables());
    commands.add(Control.UnsetVariables.class, StatementKind.COMMAND, SessionCommands::unset);
    commands.add(Control.Use.class, StatementKind.USE, SessionCommands::use);
    commands.add(Control.AlterSession.class, StatementKind.ALTER_SESSION, SessionCommands::alter);
    commands.addTableFunction("RESULT_SCAN", ResultScan::call);
  }

  private static <S extends Statement> Command<S> call(Consumer<SessionControl> action) {
    return (statement, context) -> {
      action.accept(context.control());
      return Output.DONE;
    };
  }

  private static Output begin(Control.Begin begin, StatementContext context) {
    context.control().begin(begin.name());
    return Output.DONE;
  }

  private static Output explain(Statement.Explain explain, StatementContext context) {
    return new ListingColumns<String>()
        .text("plan", line -> line)
        .of(context.explain(explain.statement()));
  }

  private static Output unset(Control.UnsetVariables unset, StatementContext context) {
    Variables variables = context.session().variables();
    for (Name name : unset.names()) {
      try {
        variables.get(name.text());
      } catch (SqlError e) {
        throw e.at(name.position());
      }
    }
    unset.names().forEach(name -> variables.unset(name.text()));
    return Output.DONE;
  }

  private static Output use(Control.Use use, StatementContext context) {
    SessionControl session = context.control();
    Names names = context.names();
    QualifiedName name = names.written(use.name());
    try {
      switch (use.target()) {
        case DATABASE -> session.useDatabase(names.complete(ObjectKind.DATABASE, name).last());
        case SCHEMA -> session.useSchema(SchemaName.of(names.complete(ObjectKind.SCHEMA, name)));
        case WAREHOUSE -> session.useWarehouse(name.last());
        case ROLE -> session.useRole(name.last());
      }
    } catch (SqlError e) {
      throw e.at(use.name().position());
    }
    return Output.DONE;
  }

  private static Output alter(Control.AlterSession alter, StatementContext context) {
    Map<String, @Nullable String> changes = new LinkedHashMap<>();
    for (Option option : alter.set().list()) {
      String value = option.text();
      check(option.name(), value, option.position(), context);
      changes.put(option.name(), value);
    }
    for (Name name : alter.unset()) {
      check(name.text(), null, name.position(), context);
      changes.put(name.text(), null);
    }
    context.control().set(changes);
    return Output.DONE;
  }

  private static void check(
      String parameter, @Nullable String value, Position position, StatementContext context) {
    try {
      context.settings().with(parameter, value);
    } catch (SqlError e) {
      throw e.at(position);
    }
  }
}
