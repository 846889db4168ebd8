package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step of a plan. */
public interface Operator {
  /**
   * The operator's rows.
   *
   * @param wanted if given, rows without one of these keys may be left out
   */
  RowBatch run(Execution run, @Nullable RuntimeFilter wanted);

  default RowBatch run(Execution run) {
    return run(run, null);
  }

  /** A cheap guess at the number of rows, which decides only which side of a join runs first. */
  long estimate(Execution run);

  /** The indexes that a hint on these columns would reach, each as a table with its columns. */
  default Set<String> indexes(int[] columns) {
    return Set.of();
  }

  /** One line for EXPLAIN. */
  String describe();

  List<Operator> inputs();
}
