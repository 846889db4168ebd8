package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.order.RowSorter;
import dev.varve.sql.internal.order.SortKey;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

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
  public Column compute(RowBatch input, int[] groupOfRow, int groups, BitSet keys, Execution run) {
    Column[] columns = Expression.evaluateAll(arguments, input, run);
    int[] rows =
        order.isEmpty() ? null : RowSorter.sort(input.size(), SortKey.ranks(order, input, run));
    IntPredicate counts = distinct ? firstInGroup(columns, groupOfRow) : row -> true;
    return site.guard(
        () -> {
          Accumulator[] accumulators = new Accumulator[groups];
          Arrays.setAll(accumulators, group -> function.accumulator());
          for (int i = 0; i < groupOfRow.length; i++) {
            int row = rows == null ? i : rows[i];
            if (counts.test(row)) {
              accumulators[groupOfRow[row]].add(columns, row);
            }
          }
          ColumnBuilder results = new ColumnBuilder(groups);
          for (Accumulator accumulator : accumulators) {
            results.add(accumulator.result());
          }
          return results.build();
        });
  }

  /** Accepts a row the first time that its values are offered for its group. */
  public static IntPredicate firstInGroup(Column[] values, int[] groupOfRow) {
    Column[] key = Arrays.copyOf(values, values.length + 1);
    key[values.length] = Column.wrap(Arrays.stream(groupOfRow).asLongStream().toArray());
    KeyTable seen = new KeyTable(key.length);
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
