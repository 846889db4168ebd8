package dev.varve.sql.internal.binder.value;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.Terms;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.InList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;

/** Binds what compares values: the operators, BETWEEN, IN, ANY, ALL and CASE. */
final class ComparisonBinder {
  private static final ImmutableMap<SqlKind, Comparison.Test> TESTS =
      ImmutableMap.of(
          SqlKind.EQUALS, Comparison.Test.EQUAL,
          SqlKind.NOT_EQUALS, Comparison.Test.NOT_EQUAL,
          SqlKind.LESS_THAN, Comparison.Test.LESS,
          SqlKind.LESS_THAN_OR_EQUAL, Comparison.Test.LESS_OR_EQUAL,
          SqlKind.GREATER_THAN, Comparison.Test.GREATER,
          SqlKind.GREATER_THAN_OR_EQUAL, Comparison.Test.GREATER_OR_EQUAL,
          SqlKind.IS_NOT_DISTINCT_FROM, Comparison.Test.SAME);

  private final ExpressionBinder expressions;
  private final Terms terms;

  ComparisonBinder(ExpressionBinder expressions) {
    this.expressions = expressions;
    this.terms = expressions.terms();
  }

  BoundExpression binary(SqlKind kind, SqlCall call) {
    return compare(testOf(kind), tuple(call.operand(0)), tuple(call.operand(1)), call);
  }

  private static Comparison.Test testOf(SqlKind kind) {
    return requireNonNull(TESTS.get(kind));
  }

  /** The members of {@code (a, b)}, or a lone value. */
  private List<BoundExpression> tuple(SqlNode node) {
    return expressions.resolveAll(
        node.getKind() == SqlKind.ROW ? ((SqlCall) node).getOperandList() : List.of(node));
  }

  private BoundExpression compare(
      Comparison.Test test, List<BoundExpression> left, List<BoundExpression> right, SqlNode at) {
    if (left.size() != right.size()) {
      throw expressions
          .scope()
          .error(
              at,
              TYPE_MISMATCH.error(
                  "%d values cannot be compared with %d.", left.size(), right.size()));
    }
    if (left.size() > 1 && test.isOrdering()) {
      throw expressions
          .scope()
          .error(at, NOT_SUPPORTED.error("Comparing lists with %s is not supported.", test));
    }
    List<BoundExpression> each =
        Streams.zip(left.stream(), right.stream(), (a, b) -> terms.compare(test, a, b, at))
            .toList();
    return test == Comparison.Test.NOT_EQUAL ? terms.or(each, at) : terms.and(each, at);
  }

  BoundExpression between(SqlCall call) {
    List<BoundExpression> operands = expressions.resolveAll(call.getOperandList());
    BoundExpression within =
        terms.sharing(
            operands.get(0),
            call,
            value ->
                terms.and(
                    List.of(
                        terms.compare(
                            Comparison.Test.GREATER_OR_EQUAL, value, operands.get(1), call),
                        terms.compare(Comparison.Test.LESS_OR_EQUAL, value, operands.get(2), call)),
                    call));
    return ((SqlBetweenOperator) call.getOperator()).isNegated() ? terms.not(within, call) : within;
  }

  BoundExpression in(SqlCall call) {
    List<BoundExpression> sought = tuple(call.operand(0));
    if (!(call.operand(1) instanceof SqlNodeList list)) {
      return new Subqueries(expressions).any(Comparison.Test.EQUAL, sought, call.operand(1));
    }
    if (sought.size() > 1) {
      return terms.or(
          list.stream()
              .map(item -> compare(Comparison.Test.EQUAL, sought, tuple(item), item))
              .toList(),
          call);
    }
    List<BoundExpression> items = expressions.resolveAll(list);
    return terms.sharing(sought.get(0), call, value -> in(value, items, call));
  }

  private BoundExpression in(BoundExpression value, List<BoundExpression> items, SqlNode at) {
    if (items.stream().allMatch(item -> item.expression().isConstant())) {
      List<BoundExpression> operands = Stream.concat(Stream.of(value), items.stream()).toList();
      return terms.operation("IN", operands, at, InList::of);
    }
    return terms.or(
        items.stream().map(item -> terms.compare(Comparison.Test.EQUAL, value, item, at)).toList(),
        at);
  }

  /** {@code x > ALL (q)} is {@code NOT (x <= ANY (q))}, in three-valued logic too. */
  BoundExpression quantified(SqlCall call) {
    Comparison.Test written = testOf(((SqlQuantifyOperator) call.getOperator()).comparisonKind);
    boolean all = call.getKind() == SqlKind.ALL;
    Comparison.Test test = all ? written.negated() : written;
    List<BoundExpression> operands =
        test == Comparison.Test.EQUAL
            ? tuple(call.operand(0))
            : List.of(expressions.resolve(call.operand(0)));
    BoundExpression any = new Subqueries(expressions).any(test, operands, call.operand(1));
    return all ? terms.not(any, call) : any;
  }

  /** A searched CASE, or a simple one, whose operand is evaluated once. */
  BoundExpression choice(SqlCase node) {
    SqlNode operand = node.getValueOperand();
    if (operand == null) {
      return choice(node, expressions::resolve);
    }
    List<BoundExpression> values = tuple(operand);
    if (values.size() > 1) {
      return choice(node, equalTo(values));
    }
    return terms.sharing(values.get(0), node, value -> choice(node, equalTo(List.of(value))));
  }

  private Function<SqlNode, BoundExpression> equalTo(List<BoundExpression> values) {
    return when -> compare(Comparison.Test.EQUAL, values, tuple(when), when);
  }

  private BoundExpression choice(SqlCase node, Function<SqlNode, BoundExpression> condition) {
    List<BoundExpression> operands = new ArrayList<>();
    for (int i = 0; i < node.getWhenOperands().size(); i++) {
      operands.add(condition.apply(node.getWhenOperands().get(i)));
      operands.add(expressions.resolve(node.getThenOperands().get(i)));
    }
    operands.add(expressions.resolve(requireNonNull(node.getElseOperand())));
    return terms.choice(operands, node);
  }
}
