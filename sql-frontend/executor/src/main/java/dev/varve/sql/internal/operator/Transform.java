package dev.varve.sql.internal.operator;

import dev.varve.sql.internal.execution.Execution;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An operator with one input, which passes a runtime filter down on the columns that it copies. */
public abstract class Transform implements Operator {
  protected final Operator input;

  protected Transform(Operator input) {
    this.input = input;
  }

  /**
   * The input's column on which a runtime filter on this column may act, or {@link
   * RuntimeFilter#NO_COLUMN}.
   */
  protected abstract int inputColumn(int column);

  protected final @Nullable RuntimeFilter toInput(@Nullable RuntimeFilter wanted) {
    return RuntimeFilter.through(wanted, this::inputColumn);
  }

  @Override
  public long estimate(Execution run) {
    return input.estimate(run);
  }

  @Override
  public final Set<String> indexes(int[] columns) {
    return RuntimeFilter.indexes(input, columns, this::inputColumn);
  }

  @Override
  public final List<Operator> inputs() {
    return List.of(input);
  }
}
