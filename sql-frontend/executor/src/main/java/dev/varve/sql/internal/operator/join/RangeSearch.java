package dev.varve.sql.internal.operator.join;

import com.google.common.collect.AbstractIterator;
import com.google.common.math.IntMath;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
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

  private static final int GROWTH = 4;

  private final Correlation correlation;
  private final JoinCondition condition;

  /** The input, ready to be searched for any of the outer rows. An empty one has no search. */
  record Sorted(RowBatch rows, Matcher.@Nullable Search search) {}

  /** In the condition, the outer rows are on the left. */
  public RangeSearch(Operator input, Correlation correlation, JoinCondition condition) {
    super(input);
    this.correlation = correlation;
    this.condition = JoinCondition.ofKeys(condition.equalities(), condition.bounds(), List.of());
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    Execution.Turn turn = turn(run);
    if (!pays(turn)) {
      return input.stream(run, wanted, demand);
    }
    Sorted sorted = turn.all().state(this, Sorted.class, () -> sort(turn.all()));
    Matcher.Search search = sorted.search();
    if (search == null) {
      return BatchStreams.of(sorted.rows());
    }
    // A reader that may stop early gets the nearest row first, and then ever more.
    return new AbstractIterator<>() {
      private int nearest = demand == Demand.SOME ? 1 : Matchers.ALL;
      private int[] given = {};

      @Override
      protected @Nullable RowBatch computeNext() {
        if (nearest == 0) {
          return endOfData();
        }
        int[] partners = search.partnersOf(turn.row(), nearest);
        int[] further = RowNumbers.without(partners, given);
        given = partners;
        nearest = partners.length < nearest ? 0 : IntMath.saturatedMultiply(nearest, GROWTH);
        return sorted.rows().pick(further);
      }
    };
  }

  Execution.Turn turn(Execution run) {
    return run.turnOf(correlation);
  }

  int outerRows(Execution all) {
    return all.bound(correlation).size();
  }

  boolean pays(Execution.Turn turn) {
    return outerRows(turn.all()) >= MIN_OUTER_ROWS;
  }

  Sorted sort(Execution all) {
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
