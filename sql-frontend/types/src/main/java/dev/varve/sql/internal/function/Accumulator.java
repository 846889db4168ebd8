package dev.varve.sql.internal.function;

import dev.varve.engine.internal.column.Column;
import org.jspecify.annotations.Nullable;

/** The state of an aggregate for one group. */
public interface Accumulator {
  /** Takes in one row. The accumulator itself skips the nulls that its function ignores. */
  void add(Column[] arguments, int row);

  /** Takes in the first so many rows. A copy of this loop in a class is compiled for that class. */
  default void addAll(Column[] arguments, int rows) {
    for (int row = 0; row < rows; row++) {
      add(arguments, row);
    }
  }

  /** The cell for the rows so far. More rows may be added afterwards. */
  @Nullable Object result();
}
