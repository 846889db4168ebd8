package dev.varve.sql.internal.algebra;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.join.Join;
import dev.varve.sql.internal.operator.join.JoinCondition;
import dev.varve.sql.internal.operator.join.JoinKind;
import dev.varve.sql.internal.operator.join.LateralJoin;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Compiles a join of any kind. */
final class JoinCompiler {
  private final LogicalJoin join;
  private final int leftWidth;
  private final int rightWidth;
  private final ExpressionCompiler scalars;

  JoinCompiler(LogicalJoin join) {
    this.join = join;
    leftWidth = join.getLeft().getRowType().getFieldCount();
    rightWidth = join.getRight().getRowType().getFieldCount();
    scalars = new ExpressionCompiler(join.getRowType());
  }

  Compiled compile(Compiled left, Compiled right) {
    List<RexNode> terms = RelOptUtil.conjunctions(join.getCondition());
    for (RexNode term : terms) {
      if (Operations.formOf(term) instanceof Meaning.Lateral lateral) {
        return lateral(left, right, lateral.correlation(), term, terms);
      }
    }
    JoinKind kind = terms.stream().anyMatch(JoinCompiler::isNearest) ? JoinKind.ASOF : kind();
    JoinCondition condition =
        new JoinTerms(
                scalars,
                node -> isLeft(node) ? scalars.compile(node) : null,
                node -> isRight(node) ? scalars.compile(node, leftWidth) : null)
            .split(
                Lists.transform(
                    terms, term -> isNearest(term) ? Operations.operandsOf(term).get(0) : term));
    return scalars.operator(
        List.of(left, right),
        inputs -> new Join(kind, inputs.get(0), leftWidth, inputs.get(1), rightWidth, condition));
  }

  private Compiled lateral(
      Compiled left, Compiled right, Correlation correlation, RexNode mark, List<RexNode> terms) {
    List<RexNode> operands = Operations.operandsOf(mark);
    List<Expression> arguments = scalars.compileAll(operands.subList(0, operands.size() - 1));
    List<Expression> conditions =
        scalars.compileAll(terms.stream().filter(term -> !term.equals(mark)).toList());
    Operator lateral =
        new LateralJoin(
            kind(),
            left.operator(),
            correlation,
            arguments,
            right.operator(),
            rightWidth,
            conditions);
    return scalars.operator(List.of(left, right), inputs -> lateral).filling(correlation);
  }

  private JoinKind kind() {
    return JoinKind.valueOf(join.getJoinType().name());
  }

  private static boolean isNearest(RexNode term) {
    return Operations.formOf(term) == Meaning.Form.NEAREST;
  }

  private boolean isLeft(RexNode node) {
    ImmutableBitSet columns = RelOptUtil.InputFinder.bits(node);
    return !columns.isEmpty() && columns.length() <= leftWidth;
  }

  private boolean isRight(RexNode node) {
    return RelOptUtil.InputFinder.bits(node).nextSetBit(0) >= leftWidth;
  }
}
