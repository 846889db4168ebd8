package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.algebra.Meaning;
import dev.varve.sql.internal.binder.restriction.AggregateRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.AggregateFunction;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.operator.Aggregation;
import dev.varve.sql.internal.operator.HashAggregate;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.operator.window.Frame;
import dev.varve.sql.internal.operator.window.WindowFunction;
import dev.varve.sql.internal.operator.window.WindowFunctions;
import dev.varve.sql.internal.order.SortKey;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Resolves calls of aggregate and window functions. */
final class Aggregates {
  static final String RATIO_TO_REPORT = "RATIO_TO_REPORT";

  private static final ImmutableSet<String> ORDERED =
      ImmutableSet.of("ARRAY_AGG", "ARRAYAGG", "LISTAGG", "PERCENTILE_CONT", "PERCENTILE_DISC");

  /** The window functions whose argument may call others, such as LAG. */
  private static final ImmutableSet<String> EVENT_COUNTERS =
      ImmutableSet.of("CONDITIONAL_CHANGE_EVENT", "CONDITIONAL_TRUE_EVENT");

  private final ExpressionBinder expressions;
  private final Calls calls;
  private final Scope scope;

  Aggregates(ExpressionBinder expressions) {
    this.expressions = expressions.preferringColumns();
    this.calls = new Calls(this.expressions);
    this.scope = expressions.scope();
  }

  /** An aggregate function's operands, which are its arguments and then its order keys. */
  private record Bound(
      Object form,
      SqlType type,
      List<BoundExpression> operands,
      Function<List<Expression>, Aggregation> builder) {}

  BoundExpression grouped(FunctionCall call) {
    if (call.name().equals("GROUPING") || call.name().equals("GROUPING_ID")) {
      return grouped(
          call,
          "GROUPING",
          expressions.resolveAll(call.arguments()),
          new Meaning.Grouped(
              SqlType.INTEGER,
              keys ->
                  new HashAggregate.Grouping(keys.stream().map(ColumnRef.class::cast).toList())));
    }
    Bound bound = bind(call, false);
    return grouped(
        call,
        bound.form(),
        bound.operands(),
        new Meaning.Grouped(bound.type(), bound.builder()::apply));
  }

  private BoundExpression grouped(
      FunctionCall call, Object form, List<BoundExpression> operands, Meaning.Grouped meaning) {
    scope.checkTrackable("an aggregate function", call);
    operands.forEach(
        operand -> expressions.checkRowValue(operand, call, "an argument of " + call.name()));
    SqlNode node =
        scope
            .planning()
            .operations()
            .grouped(form, meaning, BoundExpression.nodes(operands), call.getParserPosition());
    BoundExpression term =
        Terms.combine(
            node, result(call, meaning), operands, BoundExpression.Trait.AGGREGATE, Set.of());
    if (!term.has(BoundExpression.Trait.COLUMN) && !term.correlations().isEmpty()) {
      throw scope.error(
          call,
          NOT_SUPPORTED.error(
              "Aggregating only an outer query's columns in a subquery is not supported."));
    }
    return term;
  }

  /** Stands for the result, which an operator will put in a column. */
  private static Expression result(FunctionCall call, Meaning meaning) {
    return new ColumnRef(RuntimeFilter.NO_COLUMN, call.name(), meaning.type());
  }

  private Bound bind(FunctionCall call, boolean windowed) {
    String name = call.name();
    AggregateFunction function = Functions.aggregate(name).orElseThrow(() -> calls.unknown(call));
    FunctionCall.Modifiers modifiers = call.modifiers();
    if (modifiers.nulls() != FunctionCall.Nulls.UNSPECIFIED) {
      throw scope.error(
          call, INVALID_QUERY.error("%s takes no IGNORE NULLS or RESPECT NULLS.", name));
    }
    if (!modifiers.withinGroup().isEmpty() && !ORDERED.contains(name)) {
      throw scope.error(call, INVALID_QUERY.error("%s takes no WITHIN GROUP.", name));
    }
    boolean countsRows =
        name.equals("COUNT")
            && call.arguments().size() == 1
            && call.arguments().get(0) instanceof Star star
            && star.isBare()
            && !modifiers.distinct();
    List<BoundExpression> arguments =
        countsRows ? new ArrayList<>() : calls.arguments(call, index -> false);
    SortKeyBinder order = SortKeyBinder.of(modifiers.withinGroup(), expressions);
    AggregateRestrictions.checkCall(
        call, order.keys().stream().allMatch(key -> BoundExpression.indexIn(arguments, key) == 0));
    if (name.startsWith("PERCENTILE_")) {
      arguments.addAll(order.keys());
    }
    SourceLocation site = scope.site(call);
    AggregateCall bound =
        site.guard(
            () ->
                function.bind(
                    arguments.stream().map(BoundExpression::asArgument).toList(), windowed));
    int count = arguments.size();
    return new Bound(
        List.of(name, modifiers.distinct(), order.directions()),
        bound.result(),
        Stream.concat(arguments.stream(), order.keys().stream()).toList(),
        operands ->
            new Aggregation(
                name,
                bound,
                Conversion.ofEach(operands.subList(0, count), bound.parameters(), site),
                modifiers.distinct(),
                SortKey.zip(operands.subList(count, operands.size()), order.directions()),
                site));
  }

  BoundExpression windowed(FunctionCall call, SqlWindow window) {
    calls.checkBuiltIn(call);
    scope.checkTrackable("a window function", call);
    AggregateRestrictions.checkWindow(call, window);
    if (call.name().equals(RATIO_TO_REPORT)) {
      return ratioToReport(call, window);
    }
    List<BoundExpression> partition = expressions.resolveAll(window.getPartitionList());
    SortKeyBinder order = SortKeyBinder.of(window.getOrderList(), expressions);
    Frames frames = new Frames(window, order, expressions);
    Over over =
        WindowFunctions.NAMES.contains(call.name())
            ? analytic(call, order)
            : aggregate(call, order, frames);
    List<BoundExpression> inputs =
        Stream.concat(over.arguments().stream(), frames.operands().stream()).toList();
    int count = over.arguments().size();
    Function<List<Expression>, WindowFunction> builder =
        values ->
            over.builder()
                .apply(
                    values.subList(0, count), frames.build(values.subList(count, values.size())));
    SqlType type =
        scope.site(call).guard(() -> builder.apply(BoundExpression.expressions(inputs))).type();
    Meaning.Windowed meaning =
        new Meaning.Windowed(call.name(), type, partition.size(), order.directions(), builder);
    List<BoundExpression> operands =
        Stream.of(partition, order.keys(), inputs).flatMap(List::stream).toList();
    int flat = operands.size() - (EVENT_COUNTERS.contains(call.name()) ? inputs.size() : 0);
    if (operands.stream()
        .limit(flat)
        .anyMatch(operand -> operand.has(BoundExpression.Trait.WINDOW))) {
      throw scope.error(
          call,
          INVALID_QUERY.error(
              "Window functions cannot be nested. Compute the inner one in a subquery."));
    }
    Object form = List.of(over.form(), partition.size(), order.directions(), frames.form());
    SqlNode node =
        scope
            .planning()
            .operations()
            .windowed(form, meaning, BoundExpression.nodes(operands), call.getParserPosition());
    return Terms.combine(
        node, result(call, meaning), operands, BoundExpression.Trait.WINDOW, Set.of());
  }

  /** A value's share of its partition's sum, or null if that is 0. An order has no effect. */
  private BoundExpression ratioToReport(FunctionCall call, SqlWindow window) {
    if (call.arguments().size() != 1
        || !call.modifiers().equals(FunctionCall.Modifiers.NONE)
        || window.getLowerBound() != null) {
      throw scope.error(
          call, INVALID_QUERY.error("%s takes one plain argument, and no frame.", call.name()));
    }
    SortKeyBinder.of(window.getOrderList(), expressions);
    SqlWindow partition = SqlNode.clone(window);
    partition.setOrderList(SqlNodeList.EMPTY);
    SqlNode value = call.arguments().get(0);
    BoundExpression sum =
        windowed(FunctionCall.of("SUM", call.getParserPosition(), value), partition);
    Terms terms = expressions.terms();
    BoundExpression divisor = terms.nullIf(sum, terms.literal(Value.of(0), call), call);
    return terms.call("/", List.of(expressions.resolve(value), divisor), call);
  }

  /** What stands before OVER. The builder takes its arguments and the frame, if one is written. */
  private record Over(
      Object form,
      List<BoundExpression> arguments,
      BiFunction<List<Expression>, @Nullable Frame, WindowFunction> builder) {}

  private Over analytic(FunctionCall call, SortKeyBinder order) {
    FunctionCall.Modifiers modifiers = call.modifiers();
    if (order.keys().isEmpty()) {
      throw scope.error(
          call, INVALID_QUERY.error("%s needs an ORDER BY in its OVER clause.", call.name()));
    }
    if (modifiers.distinct() || !modifiers.withinGroup().isEmpty()) {
      throw scope.error(
          call, INVALID_QUERY.error("%s takes no DISTINCT or WITHIN GROUP.", call.name()));
    }
    boolean ignoreNulls = modifiers.nulls() == FunctionCall.Nulls.IGNORE;
    SourceLocation site = scope.site(call);
    return new Over(
        List.of(call.name(), ignoreNulls, modifiers.fromLast()),
        expressions.resolveAll(call.arguments()),
        (arguments, frame) ->
            WindowFunctions.named(
                call.name(),
                arguments,
                new WindowFunctions.Options(ignoreNulls, modifiers.fromLast(), frame, site)));
  }

  private Over aggregate(FunctionCall call, SortKeyBinder order, Frames frames) {
    // Over the default running frame, an average has as many digits as under GROUP BY.
    Bound bound = bind(call, order.keys().isEmpty() || frames.isWritten());
    boolean whole = call.modifiers().distinct() || !call.modifiers().withinGroup().isEmpty();
    if (whole && (frames.isWritten() || !order.keys().isEmpty())) {
      throw scope.error(
          call,
          INVALID_QUERY.error(
              "With DISTINCT or WITHIN GROUP, the OVER clause of %s can only have PARTITION BY.",
              call.name()));
    }
    Frame standard = order.keys().isEmpty() ? Frame.WHOLE : Frame.RUNNING;
    return new Over(
        bound.form(),
        bound.operands(),
        (operands, frame) ->
            WindowFunctions.aggregate(
                bound.builder().apply(operands), frame == null ? standard : frame));
  }
}
