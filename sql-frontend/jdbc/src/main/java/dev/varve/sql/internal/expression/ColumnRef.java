package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;

/** A column of the input. */
public record ColumnRef(int index, String name, SqlType type) implements Expression {
  @Override
  public Column evaluate(Rows input, Execution run) {
    return input.column(index);
  }

  @Override
  public String toString() {
    return name;
  }
}
