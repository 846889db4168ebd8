package dev.varve.sql.internal.algebra;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Scan;
import dev.varve.sql.internal.operator.Spool;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Compiles the expressions of one operator, and notes what they depend on. */
final class ExpressionCompiler {
  private final RelDataType row;
  private final Set<Correlation> correlations = new HashSet<>();
  private final Map<RexNode, ColumnRef> computed = new HashMap<>();
  private boolean repeatable = true;

  ExpressionCompiler(RelDataType row) {
    this.row = row;
  }

  ColumnRef column(int index) {
    return column(index, 0);
  }

  private ColumnRef column(int index, int offset) {
    RelDataTypeField field = row.getFieldList().get(index);
    return new ColumnRef(index - offset, field.getName(), CalciteTypes.from(field.getType()));
  }

  /** From now on the node is read from a column that an operator below has added. */
  void provide(RexNode node, ColumnRef column) {
    computed.put(node, column);
  }

  Expression compile(RexNode node) {
    return compile(node, 0);
  }

  /** An expression for an input that holds only the columns from {@code offset} on. */
  Expression compile(RexNode node, int offset) {
    if (node instanceof RexInputRef column) {
      return column(column.getIndex(), offset);
    }
    ColumnRef provided = computed.get(node);
    if (provided != null) {
      return provided;
    }
    if (node instanceof RexLiteral literal) {
      // Calcite's own: the condition of a cross join, or the filler of a projection of nothing.
      return new Constant.Literal(Value.of(literal.isAlwaysTrue()));
    }
    List<Expression> operands = compileAll(Operations.operandsOf(node), offset);
    return node.isA(SqlKind.AND) ? Junction.and(operands) : build(node, operands);
  }

  List<Expression> compileAll(List<RexNode> nodes) {
    return compileAll(nodes, 0);
  }

  private List<Expression> compileAll(List<RexNode> nodes, int offset) {
    List<Expression> expressions = new ArrayList<>(nodes.size());
    for (RexNode node : nodes) {
      expressions.add(compile(node, offset));
    }
    return expressions;
  }

  /** A scalar call with other operands than its own. */
  Expression build(RexNode call, List<Expression> operands) {
    Meaning.Scalar scalar =
        (Meaning.Scalar) requireNonNull(Operations.meaningOf(((RexCall) call).getOperator()));
    correlations.addAll(scalar.correlations());
    repeatable &= !scalar.isVolatile();
    return scalar.builder().apply(operands);
  }

  /** Whether all that was compiled so far depends on its input's row alone. */
  boolean isClosed() {
    return repeatable && correlations.isEmpty();
  }

  boolean isRepeatable() {
    return repeatable;
  }

  /** The operator that {@code maker} builds on the inputs with the expressions compiled so far. */
  Compiled operator(List<Compiled> inputs, Function<List<Operator>, Operator> maker) {
    Set<Correlation> all = new HashSet<>(correlations);
    inputs.forEach(input -> all.addAll(input.correlations()));
    List<Operator> operators = inputs.stream().map(input -> outlasting(input, all)).toList();
    return new Compiled(
        maker.apply(operators), all, repeatable && inputs.stream().allMatch(Compiled::repeatable));
  }

  /** An input that some outer value does not affect is kept while that value changes. */
  private static Operator outlasting(Compiled input, Set<Correlation> correlations) {
    boolean keptAnyway = input.operator() instanceof Scan || input.operator() instanceof Spool;
    return keptAnyway || input.correlations().equals(correlations)
        ? input.operator()
        : input.shared("Once").operator();
  }
}
