package dev.varve.sql.internal.plan;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.binder.scope.Planning;
import dev.varve.sql.internal.execution.Environment;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.function.Consumer;

/** A compiled expression that stands outside a query, such as a default or a CHECK. */
public final class ExpressionPlan {
  private final Expression expression;
  private final List<Consumer<Execution>> openers;
  private final Volatility volatility;

  ExpressionPlan(Expression expression, Planning planning) {
    this.expression = expression;
    this.openers = List.copyOf(planning.openers());
    this.volatility = planning.volatility();
  }

  public SqlType type() {
    return expression.type();
  }

  /** That of the most volatile function that it calls. */
  public Volatility volatility() {
    return volatility;
  }

  /** Its value for each of the rows, which have the fields that it was planned for. */
  public Column evaluate(RowBatch rows, Environment environment) {
    Execution run = new Execution(environment);
    openers.forEach(opener -> opener.accept(run));
    return expression.evaluate(rows, run);
  }
}
