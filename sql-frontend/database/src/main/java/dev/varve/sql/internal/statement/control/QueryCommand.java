package dev.varve.sql.internal.statement.control;

import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.session.Command;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import java.util.List;

/** SELECT. */
final class QueryCommand implements Command<Statement.Query> {
  @Override
  public Output run(Statement.Query statement, StatementContext context) {
    Plan plan = context.plan(statement.query());
    return Output.of(plan.resultFields(), plan.run(context.environment()));
  }

  @Override
  public List<Field> describe(Statement.Query statement, StatementContext context) {
    return context.plan(statement.query()).resultFields();
  }

  @Override
  public List<String> explain(Statement.Query statement, StatementContext context) {
    return context.plan(statement.query()).explain();
  }
}
