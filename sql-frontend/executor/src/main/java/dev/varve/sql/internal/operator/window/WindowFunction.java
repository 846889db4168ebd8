package dev.varve.sql.internal.operator.window;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.type.SqlType;

/** A function whose value for a row depends on the other rows of its partition. */
public interface WindowFunction {
  SqlType type();

  /** The value for each row, in the order of the input. */
  Column compute(Partitions partitions);
}
