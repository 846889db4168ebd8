package dev.varve.sql.internal.expression;

import static java.util.stream.Collectors.joining;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.List;

/**
 * AND or OR over any number of conditions. A condition is evaluated only for the rows that those
 * before it left undecided, so {@code n <> 0 AND 1 / n > 2} does not divide by zero.
 */
public record Junction(Connective connective, List<Expression> terms) implements Expression {

  /** How the terms combine. */
  public enum Connective {
    AND(Truth.FALSE),
    OR(Truth.TRUE);

    /** The value that settles the whole as soon as one term has it. */
    private final long decisive;

    Connective(long decisive) {
      this.decisive = decisive;
    }
  }

  public static Expression and(List<Expression> terms) {
    return terms.size() == 1 ? terms.get(0) : new Junction(Connective.AND, terms);
  }

  public static Expression or(List<Expression> terms) {
    return terms.size() == 1 ? terms.get(0) : new Junction(Connective.OR, terms);
  }

  @Override
  public SqlType type() {
    return SqlType.BOOLEAN;
  }

  @Override
  public Column evaluate(RowBatch input, Execution run) {
    long[] truth = new long[input.size()];
    Arrays.fill(truth, Truth.TRUE - connective.decisive);
    Remaining open = new Remaining(input);
    for (int i = 0; i < terms.size() && !open.isEmpty(); i++) {
      Column term = terms.get(i).evaluate(open.rows(), run);
      open.settle(
          (position, row) -> {
            long value = term.narrow(position);
            if (value == connective.decisive || value == Truth.UNKNOWN) {
              truth[row] = value;
            }
            return value == connective.decisive;
          });
    }
    return Column.wrap(truth);
  }

  @Override
  public int[] select(RowBatch input, Execution run) {
    if (connective == Connective.OR || terms.isEmpty()) {
      return Expression.super.select(input, run);
    }
    int[] selected = terms.get(0).select(input, run);
    for (int i = 1; i < terms.size() && selected.length > 0; i++) {
      selected = RowNumbers.compose(selected, terms.get(i).select(input.keep(selected), run));
    }
    return selected;
  }

  @Override
  public String toString() {
    return terms.stream()
        .map(term -> term instanceof Junction ? "(" + term + ")" : term.toString())
        .collect(joining(" " + connective + " "));
  }
}
