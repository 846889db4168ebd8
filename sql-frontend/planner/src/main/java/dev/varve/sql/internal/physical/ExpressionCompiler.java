package dev.varve.sql.internal.physical;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Scan;
import dev.varve.sql.internal.operator.Spool;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** Compiles the expressions of one operator, and notes what they depend on. */
final class ExpressionCompiler {
  /** Compiles the call of a subquery, given its compiled operands. */
  interface Subqueries {
    Expression compile(Operation.Query query, List<Expression> operands);
  }

  private final List<String> names;
  private final Subqueries subqueries;
  private Dependencies dependencies = Dependencies.NONE;

  /** For expressions over columns with the given names, which EXPLAIN shows. */
  ExpressionCompiler(List<String> names, Subqueries subqueries) {
    this.names = names;
    this.subqueries = subqueries;
  }

  Expression compile(RexNode node) {
    return compile(node, 0);
  }

  /** An expression for an input that holds only the columns from {@code offset} on. */
  Expression compile(RexNode node, int offset) {
    if (node instanceof RexInputRef column) {
      int index = column.getIndex();
      return new ColumnRef(index - offset, names.get(index), CalciteTypes.typeOf(column));
    }
    if (node instanceof RexLiteral literal) {
      // Calcite's own, as the condition of a cross join.
      return new Constant.Literal(Value.of(literal.isAlwaysTrue()));
    }
    List<Expression> operands = new ArrayList<>();
    for (RexNode operand : Operations.operandsOf(node)) {
      operands.add(compile(operand, offset));
    }
    return node.isA(SqlKind.AND)
        ? Constant.folded(Junction.and(operands), operands)
        : build(node, operands);
  }

  List<Expression> compileAll(List<RexNode> nodes) {
    return nodes.stream().map(this::compile).toList();
  }

  /** A call with other operands than its own. */
  Expression build(RexNode call, List<Expression> operands) {
    Operation operation = requireNonNull(Operations.of(call));
    dependencies = dependencies.plus(Dependencies.of(operation));
    return operation instanceof Operation.Query query
        ? subqueries.compile(query, operands)
        : ((Operation.Scalar) operation).builder().apply(operands);
  }

  /** Those of all that was compiled so far. */
  Dependencies dependencies() {
    return dependencies;
  }

  /** The operator that {@code maker} builds on the inputs with the expressions compiled so far. */
  Compiled operator(List<Compiled> inputs, Function<List<Operator>, Operator> maker) {
    Dependencies all =
        inputs.stream().map(Compiled::dependencies).reduce(dependencies, Dependencies::plus);
    List<Operator> operators = inputs.stream().map(input -> outlasting(input, all)).toList();
    return new Compiled(maker.apply(operators), all);
  }

  Compiled operator(Compiled input, UnaryOperator<Operator> maker) {
    return operator(List.of(input), inputs -> maker.apply(inputs.get(0)));
  }

  /** An input that some outer value does not affect is kept while that value changes. */
  private static Operator outlasting(Compiled input, Dependencies reader) {
    boolean keptAnyway = input.operator() instanceof Scan || input.operator() instanceof Spool;
    return keptAnyway || input.dependencies().correlations().equals(reader.correlations())
        ? input.operator()
        : input.spooled("Once").operator();
  }
}
