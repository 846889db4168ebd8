package dev.varve.sql.internal.algebra;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.join.JoinCondition;
import dev.varve.sql.internal.operator.join.RangeSearch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.jspecify.annotations.Nullable;

/**
 * A filter in a correlated subquery joins the outer rows with its input, a row at a time. If it
 * confines the input to a range, that range is searched for as in any other join.
 */
final class OuterSearch {
  private OuterSearch() {}

  /** The step to put below the filter, which is none unless there is a range to search. */
  static UnaryOperator<Operator> of(List<RexNode> terms, RelDataType row, Compiled input) {
    Map<RexNode, Constant.OuterRef> outer = new HashMap<>();
    terms.forEach(term -> collectOuter(term, outer));
    Set<Correlation> correlations =
        outer.values().stream().map(Constant.OuterRef::correlation).collect(Collectors.toSet());
    // A term on the outer values alone may guard a bound, which a search would evaluate regardless.
    if (correlations.size() != 1
        || !terms.stream().allMatch(RexUtil::containsInputRef)
        || !input.correlations().isEmpty()
        || !input.repeatable()) {
      return UnaryOperator.identity();
    }
    JoinTerms.Side outerSide =
        node -> RexUtil.containsInputRef(node) ? null : closed(node, row, outer);
    JoinTerms.Side innerSide =
        node -> RexUtil.containsInputRef(node) ? closed(node, row, Map.of()) : null;
    JoinCondition condition =
        new JoinTerms(new ExpressionCompiler(row), outerSide, innerSide).split(terms);
    if (condition.bounds().isEmpty()) {
      return UnaryOperator.identity();
    }
    List<Expression> own =
        terms.stream().flatMap(term -> Stream.ofNullable(innerSide.compile(term))).toList();
    return rows ->
        new RangeSearch(
            own.isEmpty() ? rows : new Filter(rows, Junction.and(own), FilterKeys.of(own)),
            correlations.iterator().next(),
            condition);
  }

  /** The node with the given outer values read as columns, if it then depends on nothing else. */
  private static @Nullable Expression closed(
      RexNode node, RelDataType row, Map<RexNode, Constant.OuterRef> outer) {
    ExpressionCompiler scalars = new ExpressionCompiler(row);
    outer.forEach(
        (call, value) ->
            scalars.provide(call, new ColumnRef(value.index(), value.toString(), value.type())));
    Expression expression = scalars.compile(node);
    return scalars.isClosed() && !expression.isConstant() ? expression : null;
  }

  private static void collectOuter(RexNode node, Map<RexNode, Constant.OuterRef> found) {
    if (Operations.formOf(node) instanceof Constant.OuterRef value) {
      found.put(node, value);
    } else if (node instanceof RexCall call) {
      call.getOperands().forEach(operand -> collectOuter(operand, found));
    }
  }
}
