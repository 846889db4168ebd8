package dev.varve.sql.internal.session;

import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.read.ComputedTables;
import dev.varve.sql.internal.session.read.StatementScope;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Runs the table functions and system views of {@link Commands} for one session. */
final class RegisteredTables implements ComputedTables {
  private final Session session;
  private final Commands commands;

  RegisteredTables(Session session) {
    this.session = session;
    this.commands = session.commands();
  }

  @Override
  public Output call(
      QualifiedName function,
      List<Value> positional,
      Map<String, Value> named,
      StatementScope scope) {
    return commands
        .tableFunction(function)
        .call(positional, named, new StatementContext(session, scope));
  }

  @Override
  public Set<String> systemViews() {
    return commands.systemViews().keySet();
  }

  @Override
  public Output read(String systemView, Container database, StatementScope scope) {
    return Objects.requireNonNull(commands.systemViews().get(systemView))
        .read(database, new StatementContext(session, scope));
  }
}
