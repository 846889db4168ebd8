package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.binder.restriction.AggregateRestrictions;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.AggregateCall;
import dev.varve.sql.internal.function.AggregateFunction;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.Star;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Resolves calls of aggregate functions. */
final class Aggregates {
  private static final ImmutableSet<String> ORDERED =
      ImmutableSet.of("ARRAY_AGG", "ARRAYAGG", "LISTAGG", "PERCENTILE_CONT", "PERCENTILE_DISC");

  private final ExpressionBinder expressions;
  private final Calls calls;
  private final Scope scope;

  Aggregates(ExpressionBinder expressions) {
    this.expressions = expressions.preferringColumns();
    this.calls = new Calls(this.expressions);
    this.scope = expressions.scope();
  }

  /** A function with its operands, which are its arguments and then its sort keys. */
  record Bound(Operation.Aggregate function, List<BoundExpression> operands) {}

  BoundExpression grouped(FunctionCall call) {
    if (call.name().equals("GROUPING") || call.name().equals("GROUPING_ID")) {
      return grouped(call, Operation.Grouping.BITS, expressions.resolveAll(call.arguments()));
    }
    Bound bound = bind(call, false);
    return grouped(call, bound.function(), bound.operands());
  }

  private BoundExpression grouped(
      FunctionCall call, Operation operation, List<BoundExpression> operands) {
    for (BoundExpression operand : operands) {
      expressions.checkRowValue(operand, call, "an argument of " + call.name());
    }
    Expression result = BoundExpression.placeholder(call.name(), operation.type());
    BoundExpression term = BoundExpression.call(operation, result, operands);
    if (!term.has(BoundExpression.Trait.COLUMN) && term.has(BoundExpression.Trait.OUTER)) {
      throw scope.error(
          call,
          NOT_SUPPORTED.error(
              "Aggregating only an outer query's columns in a subquery is not supported."));
    }
    return term.with(BoundExpression.Trait.AGGREGATE);
  }

  Bound bind(FunctionCall call, boolean windowed) {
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
        call,
        order.keys().stream()
            .allMatch(key -> !arguments.isEmpty() && arguments.get(0).node().equals(key.node())));
    if (name.startsWith("PERCENTILE_")) {
      arguments.addAll(order.keys());
    }
    SourceLocation site = scope.site(call);
    AggregateCall bound =
        site.guard(
            () ->
                function.bind(
                    arguments.stream().map(BoundExpression::asArgument).toList(), windowed));
    // The bitwise aggregates accept DISTINCT and ignore it.
    boolean distinct = modifiers.distinct() && !name.startsWith("BIT");
    return new Bound(
        new Operation.Aggregate(name, bound, distinct, order.directions(), site),
        Stream.concat(arguments.stream(), order.keys().stream()).toList());
  }
}
