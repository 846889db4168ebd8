package dev.varve.sql.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.function.ScalarCall;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** A call of a scalar function or an arithmetic operator. */
public record Call(
    String name, ScalarCall function, List<Expression> arguments, SourceLocation site)
    implements Expression {

  @Override
  public SqlType type() {
    return function.result();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column[] columns = Expression.evaluateAll(arguments, input, run);
    run.environment().checkInterrupted();
    return site.guard(
        () -> function.evaluate(columns, input.size(), run.firstRow(), run.environment()));
  }

  @Override
  public String toString() {
    return Character.isLetter(name.charAt(0))
        ? name + "(" + Expression.list(arguments) + ")"
        : arguments.stream().map(Expression::toString).collect(joining(" " + name + " ", "(", ")"));
  }
}
