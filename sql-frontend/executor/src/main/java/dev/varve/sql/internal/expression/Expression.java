package dev.varve.sql.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.function.Argument;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out one value for each row of its input. */
public interface Expression {
  SqlType type();

  Column evaluate(RowBatch input, Execution run);

  /** For a condition, the rows at which it is true, in order. */
  default int[] select(RowBatch input, Execution run) {
    Column truth = evaluate(input, run);
    RowNumbers selected = new RowNumbers();
    for (int row = 0; row < truth.size(); row++) {
      if (truth.narrow(row) == Truth.TRUE) {
        selected.add(row);
      }
    }
    return selected.toArray();
  }

  /** Whether it has one value for all rows of an input. */
  default boolean isConstant() {
    return false;
  }

  /** The value of an expression that reads no column. */
  default @Nullable Object cell(Execution run) {
    return evaluate(RowBatch.of(1), run).get(0);
  }

  /** What a function or a coercion may know of it before any row is read. */
  default Argument asArgument() {
    return Argument.of(type());
  }

  /** The type that holds the values of all the expressions. */
  static SqlType commonType(List<Expression> expressions) {
    return Argument.commonType(expressions.stream().map(Expression::asArgument).toList());
  }

  /** The columns of several expressions. */
  static Column[] evaluateAll(List<Expression> expressions, RowBatch input, Execution run) {
    Column[] columns = new Column[expressions.size()];
    for (int i = 0; i < columns.length; i++) {
      columns[i] = expressions.get(i).evaluate(input, run);
    }
    return columns;
  }

  /** The expressions as a list in SQL. */
  static String list(List<Expression> expressions) {
    return expressions.stream().map(Expression::toString).collect(joining(", "));
  }
}
