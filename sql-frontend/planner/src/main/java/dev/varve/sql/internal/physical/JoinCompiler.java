package dev.varve.sql.internal.physical;

import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalLateralJoin;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.join.AdaptiveJoin;
import dev.varve.sql.internal.operator.join.Join;
import dev.varve.sql.internal.operator.join.JoinCondition;
import dev.varve.sql.internal.operator.join.JoinKind;
import dev.varve.sql.internal.operator.join.LateralJoin;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;

/** Compiles joins of any kind. */
final class JoinCompiler {
  private final Compiler compiler;

  /** Some joins in their planned order, and the same joins as a graph if they can be reordered. */
  private record Joins(Compiled planned, JoinGraph graph) {
    Compiled finish() {
      return graph.isWorthOrdering()
          ? planned.then(joins -> new AdaptiveJoin(joins, graph.inputs(), graph))
          : planned;
    }
  }

  JoinCompiler(Compiler compiler) {
    this.compiler = compiler;
  }

  Compiled compile(LogicalJoin join) {
    return joins(join).finish();
  }

  private Joins joins(RelNode node) {
    if (!(node instanceof LogicalJoin join)) {
      return single(compiler.compile(node), node);
    }
    Joins left = joins(join.getLeft());
    Joins right = joins(join.getRight());
    int leftWidth = Algebra.width(join.getLeft());
    int rightWidth = Algebra.width(join.getRight());
    ExpressionCompiler scalars = compiler.scalars(namesOf(join));
    List<RexNode> terms =
        RelOptUtil.conjunctions(join.getCondition()).stream().map(JoinCompiler::unmarked).toList();
    JoinCondition condition = JoinTerms.split(terms, leftWidth, scalars);
    JoinKind kind = Algebra.isAsOf(join) ? JoinKind.ASOF : kindOf(join.getJoinType());
    boolean large = join.getHints().contains(Algebra.LARGE);
    Function<List<Operator>, Operator> maker =
        inputs ->
            new Join(kind, inputs.get(0), leftWidth, inputs.get(1), rightWidth, condition, large);
    if (kind == JoinKind.INNER && terms.stream().noneMatch(Operations::hasSubquery)) {
      Compiled planned = scalars.operator(List.of(left.planned(), right.planned()), maker);
      if (planned.dependencies().isNone()) {
        return new Joins(planned, left.graph().join(right.graph(), terms, condition.hasKeys()));
      }
    }
    return single(scalars.operator(List.of(left.finish(), right.finish()), maker), join);
  }

  private static Joins single(Compiled rows, RelNode node) {
    return new Joins(rows, JoinGraph.of(rows.operator(), node.getRowType().getFieldNames()));
  }

  Compiled compile(LogicalLateralJoin join) {
    Compiled left = compiler.compile(join.getLeft());
    Compiled right = compiler.compile(join.getRight());
    ExpressionCompiler scalars = compiler.scalars(join);
    Operator lateral =
        new LateralJoin(
            kindOf(join.getJoinType()),
            left.operator(),
            Algebra.width(join.getLeft()),
            join.correlation,
            scalars.compileAll(join.arguments),
            right.operator(),
            Algebra.width(join.getRight()),
            scalars.compileAll(RelOptUtil.conjunctions(join.getCondition())));
    return scalars.operator(List.of(left, right), inputs -> lateral).filling(join.correlation);
  }

  /** The names of the columns of both inputs, which a semi or anti join does not give itself. */
  private static List<String> namesOf(LogicalJoin join) {
    return join.getInputs().stream()
        .flatMap(input -> input.getRowType().getFieldNames().stream())
        .toList();
  }

  private static JoinKind kindOf(JoinRelType type) {
    return JoinKind.valueOf(type.name());
  }

  private static RexNode unmarked(RexNode term) {
    return Operations.formOf(term) == Operation.Form.NEAREST
        ? Operations.operandsOf(term).get(0)
        : term;
  }
}
