package dev.varve.sql.internal.expression;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;

/** The rows of an input for which an expression that works in steps has no value yet. */
final class Remaining {
  /** One step's verdict on a row, given its position among those remaining and in the input. */
  interface Step {
    boolean settles(int position, int row);
  }

  private final RowBatch input;
  private int[] numbers;
  private RowBatch rows;

  Remaining(RowBatch input) {
    this.input = input;
    this.numbers = RowNumbers.range(0, input.size());
    this.rows = input;
  }

  boolean isEmpty() {
    return numbers.length == 0;
  }

  RowBatch rows() {
    return rows;
  }

  void settle(Step step) {
    RowNumbers left = new RowNumbers();
    for (int position = 0; position < numbers.length; position++) {
      if (!step.settles(position, numbers[position])) {
        left.add(numbers[position]);
      }
    }
    if (left.size() < numbers.length) {
      numbers = left.toArray();
      rows = input.pick(numbers);
    }
  }
}
