package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.IsNull;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.util.Optionality;
import org.jspecify.annotations.Nullable;

/** Makes Calcite's calls from {@link Operation}s, and reads the operations back. */
public final class Operations {
  static final RexBuilder BUILDER = new RexBuilder(CalciteTypes.FACTORY);

  private Operations() {}

  /** A call. Only AND becomes Calcite's own operator, so that its rules can split a condition. */
  public static RexNode call(Operation operation, List<RexNode> operands) {
    RelDataType type = CalciteTypes.of(operation.type());
    return operation instanceof Operation.Scalar && operation.form() == Junction.Connective.AND
        ? BUILDER.makeCall(
            type, SqlStdOperatorTable.AND, RexUtil.flatten(operands, SqlStdOperatorTable.AND))
        : new OperationCall(type, new ScalarOperator(operation), operands);
  }

  /** A call whose value follows from its operands alone. */
  public static RexNode call(
      Object form,
      SqlType type,
      List<RexNode> operands,
      Function<List<Expression>, Expression> builder) {
    return call(new Operation.Scalar(form, type, builder, false), operands);
  }

  public static RexNode literal(Value value) {
    Constant literal = new Constant.Literal(value);
    return call(literal, value.type(), List.of(), none -> literal);
  }

  /** A comparison of two values of one type. */
  public static RexNode compare(Comparison.Test test, RexNode left, RexNode right) {
    return call(
        test,
        SqlType.BOOLEAN,
        List.of(left, right),
        both -> new Comparison(test, both.get(0), both.get(1)));
  }

  public static RexNode isNull(RexNode value) {
    return call(
        Operation.Form.IS_NULL, SqlType.BOOLEAN, List.of(value), one -> new IsNull(one.get(0)));
  }

  /** The operation of a call, or null for a column and for Calcite's own AND and TRUE. */
  public static @Nullable Operation of(RexNode node) {
    return node instanceof RexCall call && call.getOperator() instanceof ScalarOperator operator
        ? operator.operation
        : null;
  }

  /** The operation of a call of a {@link LogicalAggregate}. */
  public static Operation of(org.apache.calcite.rel.core.AggregateCall call) {
    return ((AggregateOperator) call.getAggregation()).operation;
  }

  /** The form of a scalar call, otherwise null. */
  public static @Nullable Object formOf(RexNode node) {
    if (node.isA(SqlKind.AND)) {
      return Junction.Connective.AND;
    }
    return of(node) instanceof Operation.Scalar scalar ? scalar.form() : null;
  }

  /** The operands of a call; none for anything else. */
  public static List<RexNode> operandsOf(RexNode node) {
    return node instanceof RexCall call ? call.getOperands() : List.of();
  }

  /**
   * Whether the node, or anything in it, passes a test. It does not look into subqueries' plans.
   */
  public static boolean contains(RexNode node, Predicate<RexNode> test) {
    if (test.test(node)) {
      return true;
    }
    for (RexNode operand : operandsOf(node)) {
      if (contains(operand, test)) {
        return true;
      }
    }
    return false;
  }

  /** Whether evaluating it again for the same row may give another value. */
  public static boolean isVolatile(RexNode node) {
    return contains(node, part -> isVolatile(of(part)));
  }

  /** A subquery without outer values runs only once, so it is not volatile even if its plan is. */
  public static boolean isVolatile(@Nullable Operation operation) {
    return operation instanceof Operation.Query query
        ? query.outerValues() > 0 && !query.dependencies().repeatable()
        : operation instanceof Operation.Scalar scalar && scalar.isVolatile();
  }

  /** The node with each largest part that {@code replacement} gives a result for replaced. */
  public static RexNode replace(RexNode node, Function<RexNode, @Nullable RexNode> replacement) {
    RexNode replaced = replacement.apply(node);
    if (replaced != null || !(node instanceof RexCall call)) {
      return replaced == null ? node : replaced;
    }
    List<RexNode> operands = new ArrayList<>(call.getOperands().size());
    for (RexNode operand : call.getOperands()) {
      operands.add(replace(operand, replacement));
    }
    return call.clone(call.getType(), operands);
  }

  /**
   * Whether a node reads columns, and only those from {@code from} up to, and without, {@code to}.
   */
  public static boolean readsOnly(RexNode node, int from, int to) {
    return contains(node, RexInputRef.class::isInstance)
        && !contains(
            node,
            part ->
                part instanceof RexInputRef column
                    && (column.getIndex() < from || column.getIndex() >= to));
  }

  /** Each use of a column in the node. */
  public static Stream<RexNode> columnsIn(RexNode node) {
    return node instanceof RexInputRef
        ? Stream.of(node)
        : operandsOf(node).stream().flatMap(Operations::columnsIn);
  }

  public static boolean hasSubquery(RexNode node) {
    return contains(node, part -> of(part) instanceof Operation.Query);
  }

  /** The node with each column read from the place that {@code target} gives. */
  public static RexNode moveColumns(RexNode node, IntUnaryOperator target) {
    return replace(
        node,
        part ->
            part instanceof RexInputRef column
                ? new RexInputRef(target.applyAsInt(column.getIndex()), column.getType())
                : null);
  }

  /** Calcite's rules search lists of terms, so unequal calls must be told apart quickly. */
  private static final class OperationCall extends RexCall {
    OperationCall(RelDataType type, SqlOperator operator, List<RexNode> operands) {
      super(type, operator, operands);
    }

    @Override
    public RexCall clone(RelDataType type, List<RexNode> operands) {
      return new OperationCall(type, op, operands);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof OperationCall
          && hashCode() == other.hashCode()
          && super.equals(other);
    }

    @Override
    public int hashCode() {
      return super.hashCode();
    }
  }

  private static final class ScalarOperator extends SqlFunction {
    private final Operation operation;

    ScalarOperator(Operation operation) {
      super(
          "OPERATION",
          SqlKind.OTHER_FUNCTION,
          binding -> CalciteTypes.of(operation.type()),
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.SYSTEM);
      this.operation = operation;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof ScalarOperator that && operation.form().equals(that.operation.form());
    }

    @Override
    public int hashCode() {
      return operation.form().hashCode();
    }
  }

  /** The function of a call of a {@link LogicalAggregate}. */
  static final class AggregateOperator extends SqlAggFunction {
    private final Operation operation;

    AggregateOperator(Operation operation) {
      super(
          operation.form().toString(),
          null,
          SqlKind.OTHER_FUNCTION,
          binding -> CalciteTypes.of(operation.type()),
          null,
          OperandTypes.VARIADIC,
          SqlFunctionCategory.SYSTEM,
          /* requiresOrder= */ false,
          /* requiresOver= */ false,
          Optionality.FORBIDDEN);
      this.operation = operation;
    }
  }
}
