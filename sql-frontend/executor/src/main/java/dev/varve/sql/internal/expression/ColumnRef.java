package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;

/** A column of the input. */
public record ColumnRef(int index, String name, SqlType type) implements Expression {
  @Override
  public Column evaluate(RowBatch input, Execution run) {
    return input.column(index);
  }

  @Override
  public String toString() {
    return name;
  }
}
