package dev.varve.sql.internal.operator.window;

import dev.varve.engine.internal.column.Column;

/** A function whose value for a row depends on the other rows of its partition. */
public interface WindowFunction {
  /** The value for each row, in the order of the input. */
  Column compute(Partitions partitions);
}
