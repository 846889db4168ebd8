package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;

/** Whether a value is null. */
public record IsNull(Expression operand) implements Expression {
  @Override
  public SqlType type() {
    return SqlType.BOOLEAN;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column cells = operand.evaluate(input, run);
    long[] truth = new long[input.size()];
    for (int row = 0; row < truth.length; row++) {
      truth[row] = Truth.of(cells.isNull(row));
    }
    return Column.wrap(truth);
  }

  @Override
  public int[] select(RowBatch input, Execution run) {
    return operand.evaluate(input, run).nullRows();
  }

  @Override
  public String toString() {
    return operand + " IS NULL";
  }
}
