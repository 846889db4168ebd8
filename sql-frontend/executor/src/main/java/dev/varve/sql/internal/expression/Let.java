package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;

/** Evaluates a value once for a body that uses it several times, as NULLIF and BETWEEN do. */
public record Let(Expression value, Expression body) implements Expression {
  /** The value of the nearest enclosing {@link Let}. */
  public record Reference(SqlType type) implements Expression {
    @Override
    public Column evaluate(RowBatch input, Execution run) {
      return input.column(input.width() - 1);
    }

    @Override
    public String toString() {
      return "_";
    }
  }

  @Override
  public SqlType type() {
    return body.type();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    return body.evaluate(input.beside(RowBatch.of(input.size(), value.evaluate(input, run))), run);
  }

  @Override
  public String toString() {
    return "(" + body + " FOR _ = " + value + ")";
  }
}
