package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.order.RowSorter;
import dev.varve.sql.internal.order.SortKey;
import dev.varve.sql.internal.order.TieBreaks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate function.
 *
 * @param order the order in which rows reach the function, from WITHIN GROUP
 */
public record Aggregation(
    String name,
    AggregateCall function,
    List<Expression> arguments,
    boolean distinct,
    List<SortKey> order,
    SourceLocation site)
    implements HashAggregate.Measure {

  @Override
  public HashAggregate.MeasureState start(BitSet keys, Execution run) {
    return new HashAggregate.MeasureState() {
      private final List<Accumulator> accumulators = new ArrayList<>();
      private final @Nullable KeyTable seen = distinct ? new KeyTable(arguments.size() + 1) : null;

      @Override
      public void add(RowBatch input, int[] groupOfRow, int groups) {
        Column[] columns = Expression.evaluateAll(arguments, input, run);
        int[] rows = reorders(run) ? inOrder(input, run) : null;
        IntPredicate counts = seen == null ? null : firstInGroup(seen, columns, groupOfRow);
        try {
          while (accumulators.size() < groups) {
            accumulators.add(function.accumulator());
          }
          if (groups == 1 && rows == null && counts == null) {
            accumulators.get(0).addAll(columns, groupOfRow.length);
            return;
          }
          for (int i = 0; i < groupOfRow.length; i++) {
            int row = rows == null ? i : rows[i];
            if (counts == null || counts.test(row)) {
              accumulators.get(groupOfRow[row]).add(columns, row);
            }
          }
        } catch (SqlError e) {
          throw site.locate(e);
        }
      }

      @Override
      public Column result(int groups) {
        return site.guard(
            () -> {
              ColumnBuilder results = new ColumnBuilder(groups);
              accumulators.forEach(accumulator -> results.add(accumulator.result()));
              return results.build();
            });
      }
    };
  }

  @Override
  public boolean reorders(Execution run) {
    return !order.isEmpty() || run.environment().reversesTies();
  }

  private int[] inOrder(RowBatch input, Execution run) {
    int[] rows =
        run.environment().reversesTies()
            ? TieBreaks.backwards(input.size())
            : RowNumbers.range(0, input.size());
    return RowSorter.sort(rows, SortKey.ranks(order, input, run));
  }

  /** Accepts a row the first time that its values are offered for its group. */
  private static IntPredicate firstInGroup(KeyTable seen, Column[] values, int[] groupOfRow) {
    Column[] key = Arrays.copyOf(values, values.length + 1);
    key[values.length] = Column.wrap(Arrays.stream(groupOfRow).asLongStream().toArray());
    return row -> {
      int next = seen.size();
      return seen.add(key, row) == next;
    };
  }

  @Override
  public String toString() {
    String shown = arguments.isEmpty() ? "*" : Expression.list(arguments);
    return name + "(" + (distinct ? "DISTINCT " : "") + shown + ")";
  }
}
