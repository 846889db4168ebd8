package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.List;

/**
 * FILTER or TRANSFORM.
 *
 * @param body reads an element as the first local of the frame. It gives a BOOLEAN to filter by, or
 *     the VARIANT that takes the element's place.
 */
public record ArrayMapping(
    Expression array, Correlation frame, Expression body, SourceLocation site)
    implements Expression {

  /** About so many elements, of one or more arrays, are evaluated together. */
  private static final int BATCH_SIZE = 4096;

  @Override
  public SqlType type() {
    return SqlType.ARRAY;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    Column arrays = array.evaluate(input, run);
    ColumnBuilder results = new ColumnBuilder(input.size());
    while (results.size() < input.size()) {
      run.environment().checkInterrupted();
      RowNumbers owners = new RowNumbers();
      ColumnBuilder elements = new ColumnBuilder(input.size());
      int end = results.size();
      for (; end < input.size() && owners.size() < BATCH_SIZE; end++) {
        if (arrays.get(end) instanceof Variant given) {
          for (Variant element : given.elements()) {
            owners.add(end);
            elements.add(element.defined());
          }
        }
      }
      Column outcomes =
          Locals.evaluate(body, frame, input.pick(owners.toArray()), run, elements.build());
      int first = 0;
      for (int row = results.size(); row < end; row++) {
        if (arrays.get(row) instanceof Variant given) {
          results.add(mapped(given.elements(), outcomes, first));
          first += given.elements().size();
        } else {
          results.add(null);
        }
      }
    }
    return results.build();
  }

  private Variant mapped(List<Variant> elements, Column outcomes, int first) {
    List<Variant> mapped = new ArrayList<>(elements.size());
    for (int i = 0; i < elements.size(); i++) {
      if (!filters()) {
        mapped.add(outcomes.get(first + i) instanceof Variant made ? made : Variant.UNDEFINED);
      } else if (outcomes.narrow(first + i) == Truth.TRUE) {
        mapped.add(elements.get(i));
      }
    }
    return site.guard(() -> Variant.array(mapped));
  }

  private boolean filters() {
    return body.type().kind() == SqlType.Kind.BOOLEAN;
  }

  @Override
  public String toString() {
    return (filters() ? "FILTER(" : "TRANSFORM(") + array + ", " + body + ")";
  }
}
