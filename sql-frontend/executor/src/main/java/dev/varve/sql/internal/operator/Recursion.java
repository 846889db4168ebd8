package dev.varve.sql.internal.operator;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recursive CTE: the anchor's rows, then those of each step from the rows of the one before. */
public record Recursion(
    String name, Operator anchor, Correlation previous, Operator step, SourceLocation site)
    implements Operator {
  private static final int MAX_STEPS = 100_000;
  private static final int MAX_ROWS = 10_000_000;

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    List<RowBatch> levels = new ArrayList<>();
    long size = 0;
    RowBatch level = anchor.run(run).materialize();
    while (!level.isEmpty()) {
      levels.add(level);
      size += level.size();
      if (levels.size() > MAX_STEPS || size > MAX_ROWS) {
        throw site.locate(
            LIMIT_EXCEEDED.error(
                "The recursive CTE %s has not ended within %,d steps and %,d rows. Check its stop"
                    + " condition, and its data for a cycle.",
                name, MAX_STEPS, MAX_ROWS));
      }
      run.environment().checkInterrupted();
      level = step.run(run.bind(previous, level)).materialize();
    }
    return BatchStreams.of(RowBatch.concat(level.width(), levels).materialize());
  }

  @Override
  public long estimate(Execution run) {
    return anchor.estimate(run);
  }

  @Override
  public String describe() {
    return "Recursion";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(anchor, step);
  }
}
