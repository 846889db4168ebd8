package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.order.TieBreaks;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A step of a plan. */
public interface Operator {
  /**
   * The operator's rows, a batch at a time. There is at least one batch, and any may be empty.
   *
   * @param wanted if given, rows without one of these keys may be left out
   */
  Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand);

  /** The rows from {@code from} up to, and without, {@code to}. It reads no more than it must. */
  default Iterator<RowBatch> range(Execution run, int from, int to) {
    return run.environment().reversesTies()
        ? BatchStreams.of(TieBreaks.reversedRange(run(run), List.of(), from, to, run))
        : BatchStreams.range(stream(run, null, Demand.SOME), from, to);
  }

  /** All the rows in one batch. */
  default RowBatch run(Execution run, @Nullable RuntimeFilter wanted) {
    return BatchStreams.concat(stream(run, wanted, Demand.WHOLE));
  }

  default RowBatch run(Execution run) {
    return run(run, null);
  }

  /** A cheap guess at the number of rows, which decides only which side of a join runs first. */
  long estimate(Execution run);

  /**
   * The indexes that a runtime filter on these columns would reach, each as a table with its
   * columns.
   */
  default Set<String> indexes(int[] columns) {
    return Set.of();
  }

  /** One line for EXPLAIN. */
  String describe();

  List<Operator> inputs();
}
