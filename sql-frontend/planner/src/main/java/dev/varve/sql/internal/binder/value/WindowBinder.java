package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.binder.restriction.AggregateRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.WindowFrame;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Resolves calls with an OVER clause. */
public final class WindowBinder {
  private static final SqlType COUNT = SqlType.number(18, 0);

  /** A function that is no aggregate, with its least and most arguments. */
  private enum Analytic {
    ROW_NUMBER(0, 0),
    RANK(0, 0),
    DENSE_RANK(0, 0),
    PERCENT_RANK(0, 0),
    CUME_DIST(0, 0),
    NTILE(1, 1),
    LEAD(1, 3),
    LAG(1, 3),
    FIRST_VALUE(1, 1),
    LAST_VALUE(1, 1),
    NTH_VALUE(2, 2),
    CONDITIONAL_TRUE_EVENT(1, 1),
    CONDITIONAL_CHANGE_EVENT(1, 1),
    RATIO_TO_REPORT(1, 1);

    private final int least;
    private final int most;

    Analytic(int least, int most) {
      this.least = least;
      this.most = most;
    }

    boolean ranks() {
      return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
    }

    boolean takesFrame() {
      return this == FIRST_VALUE || this == LAST_VALUE || this == NTH_VALUE;
    }

    boolean takesIgnoreNulls() {
      return takesFrame() || this == LEAD || this == LAG;
    }

    /** Only these may have another window function, such as LAG, in their argument. */
    boolean countsEvents() {
      return this == CONDITIONAL_TRUE_EVENT || this == CONDITIONAL_CHANGE_EVENT;
    }
  }

  /** The functions that exist only over a window. */
  public static final ImmutableSet<String> NAMES =
      Arrays.stream(Analytic.values()).map(Analytic::name).collect(ImmutableSet.toImmutableSet());

  private final ExpressionBinder expressions;
  private final Scope scope;
  private final Terms terms;

  WindowBinder(ExpressionBinder expressions) {
    this.expressions = expressions.preferringColumns();
    this.scope = expressions.scope();
    this.terms = expressions.terms();
  }

  BoundExpression resolve(FunctionCall call, SqlWindow window) {
    if (UserCalls.find(call, expressions) != null) {
      throw scope.error(
          call,
          INVALID_QUERY.error("%s is not a window function: remove OVER.", call.qualifiedName()));
    }
    new Calls(expressions).checkBuiltIn(call);
    AggregateRestrictions.checkWindow(call, window);
    Analytic analytic = NAMES.contains(call.name()) ? Analytic.valueOf(call.name()) : null;
    if (analytic == Analytic.RATIO_TO_REPORT) {
      return ratioToReport(call, window);
    }
    List<BoundExpression> partition = expressions.resolveAll(window.getPartitionList());
    SortKeyBinder order = SortKeyBinder.of(window.getOrderList(), expressions);
    Frames frames = new Frames(window, order, expressions);
    Operation.Aggregate aggregate = null;
    List<BoundExpression> arguments;
    SqlType type;
    if (analytic == null) {
      Aggregates.Bound bound = aggregate(call, order, frames.frame());
      aggregate = bound.function();
      arguments = bound.operands();
      type = aggregate.type();
    } else {
      check(analytic, call, order, frames.frame());
      arguments = arguments(analytic, call);
      type = typeOf(analytic, arguments);
    }
    List<BoundExpression> operands =
        Stream.of(partition, order.keys(), arguments, frames.operands())
            .flatMap(List::stream)
            .toList();
    if (operands.stream()
        .limit(operands.size() - (analytic != null && analytic.countsEvents() ? 1 : 0))
        .anyMatch(operand -> operand.has(BoundExpression.Trait.WINDOW))) {
      throw invalid(
          call, "Window functions cannot be nested. Compute the inner one in a subquery.");
    }
    Operation operation =
        new Operation.Windowed(
            call.name(),
            type,
            aggregate,
            call.modifiers().nulls() == FunctionCall.Nulls.IGNORE,
            call.modifiers().fromLast(),
            partition.size(),
            order.directions(),
            frames.frame(),
            scope.site(call));
    return BoundExpression.call(operation, BoundExpression.placeholder(call.name(), type), operands)
        .with(BoundExpression.Trait.WINDOW);
  }

  /** A value's share of its partition's sum, or null if that is 0. An order has no effect. */
  private BoundExpression ratioToReport(FunctionCall call, SqlWindow window) {
    if (call.arguments().size() != 1
        || !call.modifiers().equals(FunctionCall.Modifiers.NONE)
        || window.getLowerBound() != null) {
      throw invalid(call, call.name() + " takes one plain argument, and no frame.");
    }
    SortKeyBinder.of(window.getOrderList(), expressions);
    SqlWindow partition = SqlNode.clone(window);
    partition.setOrderList(SqlNodeList.EMPTY);
    SqlNode value = call.arguments().get(0);
    BoundExpression sum =
        resolve(FunctionCall.of("SUM", call.getParserPosition(), value), partition);
    BoundExpression divisor = terms.nullIf(sum, terms.literal(Value.of(0), call), call);
    return terms.call("/", List.of(expressions.resolve(value), divisor), call);
  }

  private Aggregates.Bound aggregate(
      FunctionCall call, SortKeyBinder order, @Nullable WindowFrame frame) {
    // Over the default running frame, an average has as many digits as under GROUP BY.
    Aggregates.Bound bound =
        new Aggregates(expressions).bind(call, order.keys().isEmpty() || frame != null);
    boolean runningCount = call.name().equals("COUNT") && bound.operands().size() == 1;
    boolean whole = call.modifiers().distinct() || !call.modifiers().withinGroup().isEmpty();
    if (whole && !runningCount && !order.keys().isEmpty()) {
      throw invalid(
          call,
          "With DISTINCT or WITHIN GROUP, the OVER clause of %s can only have PARTITION BY. Only"
                  .formatted(call.name())
              + " COUNT(DISTINCT) of one value can have ORDER BY.");
    }
    return bound;
  }

  private void check(
      Analytic function, FunctionCall call, SortKeyBinder order, @Nullable WindowFrame frame) {
    FunctionCall.Modifiers modifiers = call.modifiers();
    int count = call.arguments().size();
    if (order.keys().isEmpty()) {
      throw invalid(call, function + " needs an ORDER BY in its OVER clause.");
    }
    if (modifiers.distinct() || !modifiers.withinGroup().isEmpty()) {
      throw invalid(call, function + " takes no DISTINCT or WITHIN GROUP.");
    }
    if (count < function.least || count > function.most) {
      throw invalid(call, function + " cannot take " + count + " argument(s).");
    }
    if (frame != null) {
      checkFrame(function, frame, call);
    }
    if (modifiers.nulls() == FunctionCall.Nulls.IGNORE && !function.takesIgnoreNulls()) {
      throw invalid(call, function + " does not take IGNORE NULLS.");
    }
  }

  private void checkFrame(Analytic function, WindowFrame frame, SqlNode call) {
    // A rank depends only on the rows up to the current one, so a frame with them all is harmless.
    if (function.ranks() && !frame.coversAllBefore()) {
      throw scope.error(
          call,
          NOT_SUPPORTED.error(
              "%s over a sliding frame is not supported. Start the frame at UNBOUNDED PRECEDING and"
                  + " end it at CURRENT ROW, or remove it.",
              function));
    }
    if (function == Analytic.PERCENT_RANK) {
      throw scope.error(
          call, NOT_SUPPORTED.error("PERCENT_RANK over a frame is not supported. Remove RANGE."));
    }
    if (!function.ranks() && !function.takesFrame()) {
      throw invalid(call, function + " takes no window frame. Remove ROWS or RANGE.");
    }
  }

  /** The arguments, in the types that the function works with. */
  private List<BoundExpression> arguments(Analytic function, FunctionCall call) {
    List<BoundExpression> arguments = expressions.resolveAll(call.arguments());
    if (function == Analytic.CONDITIONAL_TRUE_EVENT) {
      arguments.set(0, terms.cast(arguments.get(0), SqlType.BOOLEAN, call));
    }
    int rowCount = function == Analytic.NTILE ? 0 : 1;
    if (rowCount < arguments.size()) {
      if (!arguments.get(rowCount).expression().isConstant()) {
        throw scope.error(
            call,
            NOT_SUPPORTED.error(
                "%s counts rows by a constant; a column is not supported.", function));
      }
      arguments.set(rowCount, terms.cast(arguments.get(rowCount), SqlType.INTEGER, call));
    }
    if (arguments.size() == 3) {
      List<Expression> results =
          List.of(arguments.get(0).expression(), arguments.get(2).expression());
      SqlType type = scope.site(call).guard(() -> Expression.commonType(results));
      arguments.set(0, terms.cast(arguments.get(0), type, call));
      arguments.set(2, terms.cast(arguments.get(2), type, call));
    }
    return arguments;
  }

  private static SqlType typeOf(Analytic function, List<BoundExpression> arguments) {
    return switch (function) {
      case PERCENT_RANK, CUME_DIST -> SqlType.FLOAT;
      case LEAD, LAG, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> arguments.get(0).type();
      default -> COUNT;
    };
  }

  private SqlError invalid(SqlNode call, String problem) {
    return scope.error(call, INVALID_QUERY.error("%s", problem));
  }
}
