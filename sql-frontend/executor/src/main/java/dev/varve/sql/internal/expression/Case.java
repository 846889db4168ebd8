package dev.varve.sql.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** CASE. A result is evaluated only for the rows that take it. */
public record Case(List<Expression> conditions, List<Expression> results, Expression otherwise)
    implements Expression {

  /** From conditions and results in turn, and then the result for all other rows. */
  public static Case of(List<Expression> operands, SourceLocation site) {
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (int i = 0; i < operands.size() - 1; i += 2) {
      conditions.add(Conversion.of(operands.get(i), SqlType.BOOLEAN, site));
      results.add(operands.get(i + 1));
    }
    Expression otherwise = operands.get(operands.size() - 1);
    SqlType type =
        Expression.commonType(Stream.concat(results.stream(), Stream.of(otherwise)).toList());
    return new Case(
        conditions, Conversion.ofAll(results, type, site), Conversion.of(otherwise, type, site));
  }

  @Override
  public SqlType type() {
    return otherwise.type();
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    ColumnBuilder result = ColumnBuilder.ofNulls(input.size());
    int[] open = RowNumbers.range(0, input.size());
    for (int i = 0; i < conditions.size() && open.length > 0; i++) {
      int[] taken = RowNumbers.compose(open, conditions.get(i).select(input.keep(open), run));
      if (taken.length == input.size()) {
        return results.get(i).evaluate(input, run);
      }
      fill(result, taken, results.get(i), input, run);
      open = RowNumbers.without(open, taken);
    }
    fill(result, open, otherwise, input, run);
    return result.build();
  }

  private static void fill(
      ColumnBuilder result, int[] rows, Expression value, RowBatch input, Execution run) {
    if (rows.length > 0) {
      result.setAll(rows, value.evaluate(input.keep(rows), run));
    }
  }

  @Override
  public String toString() {
    return IntStream.range(0, conditions.size())
        .mapToObj(i -> "WHEN " + conditions.get(i) + " THEN " + results.get(i))
        .collect(joining(" ", "CASE ", " ELSE " + otherwise + " END"));
  }
}
