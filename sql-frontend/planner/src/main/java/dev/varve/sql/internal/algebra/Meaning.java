package dev.varve.sql.internal.algebra;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.HashAggregate;
import dev.varve.sql.internal.operator.window.WindowFunction;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** What one of Calcite's calls stands for. */
public sealed interface Meaning {
  SqlType type();

  /**
   * A value for each row.
   *
   * @param form what it is, apart from its operands; calls with equal forms and operands are equal
   * @param builder makes the expression from compiled operands
   * @param correlations those that it reads itself, apart from its operands
   */
  record Scalar(
      Object form,
      SqlType type,
      Function<List<Expression>, Expression> builder,
      Set<Correlation> correlations,
      boolean isVolatile)
      implements Meaning {}

  /** A value for each group. */
  record Grouped(SqlType type, Function<List<Expression>, HashAggregate.Measure> builder)
      implements Meaning {}

  /**
   * A value for each row of a window. Its operands are the partition keys, then the order keys, one
   * for each direction, then those that go to the builder.
   */
  record Windowed(
      String name,
      SqlType type,
      int partitionKeys,
      List<Direction> directions,
      Function<List<Expression>, WindowFunction> builder)
      implements Meaning {}

  /** The forms, besides comparisons and connectives, that the compiler looks for in conditions. */
  enum Form {
    IS_NULL,
    NOT,
    COALESCE,
    CASE,
    /** Marks the match condition of an ASOF JOIN, which is its operand. */
    NEAREST
  }

  /** The form of a call of a function. */
  record Called(String name) {}

  /**
   * The form around a volatile item of a select list. However often its alias repeats it in a
   * projection, it has one value for each row.
   */
  record Drawn(int item) {}

  /**
   * The form that marks a lateral join. Its operands are the left values that fill the correlation,
   * then any column of the right side, which keeps the mark from being moved off the join.
   */
  record Lateral(Correlation correlation) {}
}
