package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;

/** The negation of a condition. */
public record Not(Expression condition) implements Expression {
  @Override
  public SqlType type() {
    return SqlType.BOOLEAN;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column operand = condition.evaluate(input, run);
    long[] truth = new long[input.size()];
    for (int row = 0; row < truth.length; row++) {
      long value = operand.narrow(row);
      truth[row] = value == Truth.UNKNOWN ? value : Truth.of(value == Truth.FALSE);
    }
    return Column.wrap(truth);
  }

  @Override
  public String toString() {
    return "NOT (" + condition + ")";
  }
}
