package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows that come from no table: VALUES, a table function, or the rows that fill a correlation. */
public record Generated(String describe, long estimate, Function<Execution, RowBatch> rows)
    implements Operator {

  /** One row, of one null. */
  public static final Generated ONE_ROW =
      new Generated("One row", 1, run -> RowBatch.of(1, Column.nulls(1)));

  /** Rows of expressions that read no column. There is at least one. */
  public static Generated values(List<List<Expression>> tuples) {
    return new Generated(
        "Values, " + tuples.size() + (tuples.size() == 1 ? " row" : " rows"),
        tuples.size(),
        run -> {
          ColumnBuilder[] columns = new ColumnBuilder[tuples.get(0).size()];
          Arrays.setAll(columns, index -> new ColumnBuilder(tuples.size()));
          for (List<Expression> tuple : tuples) {
            for (int index = 0; index < columns.length; index++) {
              columns[index].add(tuple.get(index).cell(run));
            }
          }
          return RowBatch.of(tuples.size(), ColumnBuilder.buildAll(columns));
        });
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    return BatchStreams.of(rows.apply(run));
  }

  @Override
  public long estimate(Execution run) {
    return estimate;
  }

  @Override
  public List<Operator> inputs() {
    return List.of();
  }
}
