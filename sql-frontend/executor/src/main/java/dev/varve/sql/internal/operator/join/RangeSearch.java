package dev.varve.sql.internal.operator.join;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.operator.BatchStreams;
import dev.varve.sql.internal.operator.Demand;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.operator.Transform;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * In a correlated subquery, the rows that satisfy a condition's equalities and bounds for the
 * current outer row. The input is sorted once for all the outer rows, and searched for each. A
 * filter above checks the whole condition.
 */
public final class RangeSearch extends Transform {
  /** For fewer outer rows than this, reading the input each time is cheaper than sorting it. */
  private static final int MIN_OUTER_ROWS = 8;

  private final Correlation correlation;
  private final JoinCondition condition;

  private record Sorted(RowBatch rows, Matcher.@Nullable Search search) {}

  /** In the condition, the outer rows are on the left. */
  public RangeSearch(Operator input, Correlation correlation, JoinCondition condition) {
    super(input);
    this.correlation = correlation;
    this.condition = new JoinCondition(condition.equalities(), condition.bounds(), List.of());
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    Execution.Turn turn = run.turnOf(correlation);
    Execution all = turn.all();
    if (all.bound(correlation).size() < MIN_OUTER_ROWS) {
      return input.stream(run, wanted, demand);
    }
    Sorted sorted = all.state(this, Sorted.class, () -> sort(all));
    return BatchStreams.of(
        sorted.search() == null
            ? sorted.rows()
            : sorted.rows().pick(sorted.search().partnersOf(turn.row())));
  }

  private Sorted sort(Execution all) {
    RowBatch outer = all.bound(correlation);
    RowBatch rows = input.run(all, condition.partnersOf(outer, all));
    return new Sorted(
        rows, rows.isEmpty() ? null : new Matcher(condition, rows, all).search(outer));
  }

  @Override
  protected int inputColumn(int column) {
    return column;
  }

  @Override
  public String describe() {
    return "Search" + condition;
  }
}
