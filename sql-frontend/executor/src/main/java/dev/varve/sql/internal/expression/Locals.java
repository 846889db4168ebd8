package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;

/** Evaluates values once for a body that reads them by name, as that of a function does. */
public record Locals(Correlation frame, List<Expression> values, Expression body)
    implements Expression {

  /** One of the values of the nearest enclosing frame of that identity. */
  public record Local(Correlation frame, int index, String name, SqlType type)
      implements Expression {
    @Override
    public Column evaluate(RowBatch input, Execution run) {
      return input.column(run.bound(frame).width() + index);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /** Evaluates a body whose locals are columns after the input's, so that they follow its rows. */
  static Column evaluate(
      Expression body, Correlation frame, RowBatch input, Execution run, Column... values) {
    return body.evaluate(
        input.beside(RowBatch.of(input.size(), values)),
        run.bind(frame, input).startingAt(run.firstRow()));
  }

  @Override
  public SqlType type() {
    return body.type();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    return evaluate(body, frame, input, run, Expression.evaluateAll(values, input, run));
  }

  @Override
  public String toString() {
    return "(" + body + " FOR " + Expression.list(values) + ")";
  }
}
