package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.type.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** What a call in a plan computes from its operands. {@link Operations} makes and reads calls. */
public sealed interface Operation {
  SqlType type();

  /** What tells it from other operations. Calls with equal forms and operands are equal. */
  Object form();

  /**
   * A value for each row.
   *
   * @param form a {@link Form}, a {@link Called}, a comparison's test, a connective, the type of a
   *     cast, or the constant that it is
   * @param builder makes the expression from compiled operands
   */
  record Scalar(
      Object form, SqlType type, Function<List<Expression>, Expression> builder, boolean isVolatile)
      implements Operation {}

  /**
   * An aggregate function. Its operands are the arguments, then a sort key for each direction of
   * WITHIN GROUP.
   */
  record Aggregate(
      String name,
      AggregateCall function,
      boolean distinct,
      List<Direction> order,
      SourceLocation site)
      implements Operation {
    @Override
    public SqlType type() {
      return function.result();
    }

    @Override
    public Object form() {
      return List.of(name, distinct, order);
    }
  }

  /** GROUPING: a bit for each operand, set where a grouping set leaves that key out. */
  enum Grouping implements Operation {
    BITS;

    @Override
    public SqlType type() {
      return SqlType.INTEGER;
    }

    @Override
    public Object form() {
      return this;
    }
  }

  /**
   * A window function. Its operands are the partition keys, a sort key for each direction, the
   * function's own operands, and those of the frame.
   *
   * @param aggregate the function, if it is an aggregate one
   * @param frame null if none was written
   */
  record Windowed(
      String name,
      SqlType type,
      @Nullable Aggregate aggregate,
      boolean ignoreNulls,
      boolean fromLast,
      int partitionKeys,
      List<Direction> order,
      @Nullable WindowFrame frame,
      SourceLocation site)
      implements Operation {
    @Override
    public Object form() {
      Object function = aggregate == null ? name : aggregate.form();
      return Arrays.asList(function, ignoreNulls, fromLast, partitionKeys, order, frame);
    }
  }

  /**
   * A subquery in an expression.
   *
   * @param test for ANY, how the operand is compared with the rows; equality stands for IN
   * @param outerValues how many of the leading operands fill {@code correlation}. The rest are
   *     compared with the rows.
   * @param dependencies those of the call, which fills its own correlation
   */
  record Query(
      String name,
      Use use,
      Comparison.@Nullable Test test,
      RelNode plan,
      Correlation correlation,
      int outerValues,
      Dependencies dependencies,
      SourceLocation site)
      implements Operation {
    /** What the expression makes of the rows. */
    public enum Use {
      SCALAR,
      EXISTS,
      ANY
    }

    @Override
    public SqlType type() {
      return use == Use.SCALAR ? CalciteTypes.typeOf(Algebra.column(plan, 0)) : SqlType.BOOLEAN;
    }

    @Override
    public Object form() {
      return correlation;
    }
  }

  /** The forms, besides comparisons and connectives, that later stages look for. */
  enum Form {
    IS_NULL,
    NOT,
    COALESCE,
    CASE,
    /** Marks the match condition of an ASOF JOIN, which is its operand. */
    NEAREST
  }

  /** The form of a call of a scalar function. */
  record Called(String name) {}
}
