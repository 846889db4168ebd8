package dev.varve.sql.internal.operator.window;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.BatchStreams;
import dev.varve.sql.internal.operator.Demand;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.operator.Transform;
import dev.varve.sql.internal.order.SortKey;
import dev.varve.sql.internal.order.TieBreaks;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds a column to its input for each call of a window function. */
public final class Window extends Transform {
  /** The PARTITION BY and ORDER BY of a window. */
  public record Layout(List<Expression> partition, List<SortKey> order) {
    @Override
    public String toString() {
      String by = partition.isEmpty() ? "" : "PARTITION BY " + Expression.list(partition);
      return order.isEmpty() ? by : (by + " ORDER BY " + SortKey.list(order)).strip();
    }
  }

  /** A function over one of the layouts. */
  public record Call(String name, WindowFunction function, int layout) {}

  private final int inputWidth;
  private final List<Layout> layouts;
  private final List<Call> calls;

  public Window(Operator input, int inputWidth, List<Layout> layouts, List<Call> calls) {
    super(input);
    this.inputWidth = inputWidth;
    this.layouts = layouts;
    this.calls = calls;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RowBatch rows = RuntimeFilter.runExactly(input, run, toInput(wanted));
    RowBatch added = computed(TieBreaks.arrange(rows, run), run);
    return BatchStreams.of(rows.beside(TieBreaks.arrange(added, run)));
  }

  private RowBatch computed(RowBatch rows, Execution run) {
    Partitions[] sorted = new Partitions[layouts.size()];
    return RowBatch.lazy(
        rows.size(),
        calls.size(),
        index -> {
          Call call = calls.get(index);
          if (sorted[call.layout()] == null) {
            sorted[call.layout()] = new Partitions(layouts.get(call.layout()), rows, run);
          }
          return call.function().compute(sorted[call.layout()]);
        });
  }

  /**
   * Whole partitions can be left out, so a runtime filter passes on a column that partitions every
   * window.
   */
  @Override
  protected int inputColumn(int column) {
    boolean partitionsAll =
        column < inputWidth
            && layouts.stream()
                .allMatch(
                    layout ->
                        layout.partition().stream()
                            .anyMatch(key -> RuntimeFilter.columnOf(key) == column));
    return partitionsAll ? column : RuntimeFilter.NO_COLUMN;
  }

  @Override
  public String describe() {
    return calls.stream()
        .map(call -> call.name() + " OVER (" + layouts.get(call.layout()) + ")")
        .collect(joining(", ", "Window ", ""));
  }
}
