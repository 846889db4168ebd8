package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * REDUCE.
 *
 * @param body reads the result so far and an element as the locals of the frame, and has the type
 *     of {@code initial}
 */
public record ArrayReduction(
    Expression array, Expression initial, Correlation frame, Expression body)
    implements Expression {

  @Override
  public SqlType type() {
    return initial.type();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column arrays = array.evaluate(input, run);
    Column starts = initial.evaluate(input, run);
    @Nullable Object[] results = new Object[input.size()];
    int[] rows =
        IntStream.range(0, input.size())
            .filter(row -> arrays.get(row) != null && starts.get(row) != null)
            .toArray();
    Arrays.stream(rows).forEach(row -> results[row] = starts.get(row));

    // Each round takes the next element of every array that has one.
    for (int place = 0; rows.length > 0; place++) {
      run.environment().checkInterrupted();
      RowNumbers going = new RowNumbers(rows.length);
      ColumnBuilder soFar = new ColumnBuilder(rows.length);
      ColumnBuilder elements = new ColumnBuilder(rows.length);
      for (int row : rows) {
        if (arrays.get(row) instanceof Variant given && place < given.elements().size()) {
          going.add(row);
          soFar.add(results[row]);
          elements.add(given.elements().get(place).defined());
        }
      }
      rows = going.toArray();
      Column next =
          Locals.evaluate(body, frame, input.pick(rows), run, soFar.build(), elements.build());
      for (int i = 0; i < rows.length; i++) {
        results[rows[i]] = next.get(i);
      }
    }

    ColumnBuilder column = new ColumnBuilder(results.length);
    Arrays.stream(results).forEach(column::add);
    return column.build();
  }

  @Override
  public String toString() {
    return "REDUCE(" + Expression.list(List.of(array, initial, body)) + ")";
  }
}
