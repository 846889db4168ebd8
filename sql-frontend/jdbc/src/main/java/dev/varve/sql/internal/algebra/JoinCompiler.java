package dev.varve.sql.internal.algebra;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.join.Join;
import dev.varve.sql.internal.operator.join.JoinCondition;
import dev.varve.sql.internal.operator.join.JoinKind;
import dev.varve.sql.internal.operator.join.LateralJoin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Takes a join's condition apart into what can be hashed, what can be searched, and the rest. */
final class JoinCompiler {
  private final LogicalJoin join;
  private final int leftWidth;
  private final int rightWidth;
  private final Scalars scalars;
  private final List<Comparison> equalities = new ArrayList<>();
  private final Map<RexNode, JoinCondition.Bound> bounds = new LinkedHashMap<>();
  private final List<RexNode> rest = new ArrayList<>();
  private JoinKind kind;

  JoinCompiler(LogicalJoin join) {
    this.join = join;
    leftWidth = join.getLeft().getRowType().getFieldCount();
    rightWidth = join.getRight().getRowType().getFieldCount();
    scalars = new Scalars(join.getRowType());
    kind = JoinKind.valueOf(join.getJoinType().name());
  }

  Compiled compile(Compiled left, Compiled right) {
    List<RexNode> terms = RelOptUtil.conjunctions(join.getCondition());
    for (RexNode term : terms) {
      if (Operations.formOf(term) instanceof Meaning.Lateral lateral) {
        return lateral(left, right, lateral.correlation(), term, terms);
      }
    }
    terms.forEach(this::classify);
    List<JoinCondition.Bound> searched = chooseBounds();
    JoinCondition condition = new JoinCondition(equalities, searched, scalars.compileAll(rest));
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
            kind,
            left.operator(),
            correlation,
            arguments,
            right.operator(),
            rightWidth,
            conditions);
    return scalars.operator(List.of(left, right), inputs -> lateral).filling(correlation);
  }

  private void classify(RexNode term) {
    RexNode core = term;
    if (Operations.formOf(term) == Meaning.Form.NEAREST) {
      kind = JoinKind.ASOF;
      core = Operations.operandsOf(term).get(0);
    }
    List<RexNode> alternatives =
        Operations.formOf(core) == Junction.Connective.OR
            ? Operations.operandsOf(core)
            : List.of(core);
    for (RexNode alternative : alternatives) {
      List<RexNode> others =
          alternatives.stream().filter(other -> !other.equals(alternative)).toList();
      if (takeAsKey(term, alternative, others)) {
        return;
      }
    }
    rest.add(term);
  }

  /**
   * Takes a term that is a comparison across the join, OR at most tests of its operands for null.
   */
  private boolean takeAsKey(RexNode term, RexNode comparison, List<RexNode> alternatives) {
    if (!(Operations.formOf(comparison) instanceof Comparison.Test)) {
      return false;
    }
    List<RexNode> operands = Operations.operandsOf(comparison);
    boolean flipped = isRight(operands.get(0));
    RexNode left = operands.get(flipped ? 1 : 0);
    RexNode right = operands.get(flipped ? 0 : 1);
    if (!isLeft(left) || !isRight(right)) {
      return false;
    }
    List<Expression> sides = List.of(scalars.compile(left), scalars.compile(right, leftWidth));
    Comparison built =
        (Comparison) scalars.build(comparison, flipped ? Lists.reverse(sides) : sides);
    Comparison key = flipped ? built.mirrored() : built;
    if (key.test().isEquality() && alternatives.isEmpty()) {
      equalities.add(key);
      return true;
    }
    if (key.test().isEquality() && areBothNull(alternatives, left, right)) {
      equalities.add(new Comparison(Comparison.Test.SAME, key.left(), key.right()));
      return true;
    }
    Set<RexNode> nullable = testedForNull(alternatives);
    if (key.test().isOrdering() && operands.containsAll(nullable)) {
      bounds.put(
          term, new JoinCondition.Bound(key, nullable.contains(left), nullable.contains(right)));
      return true;
    }
    return false;
  }

  private static boolean areBothNull(List<RexNode> alternatives, RexNode left, RexNode right) {
    return alternatives.size() == 1
        && testedForNull(RelOptUtil.conjunctions(alternatives.get(0))).equals(Set.of(left, right));
  }

  /**
   * The operand of each IS NULL. Any other term stands for itself, negated so as to match nothing.
   */
  private static Set<RexNode> testedForNull(List<RexNode> terms) {
    return terms.stream()
        .map(
            term ->
                Operations.formOf(term) == Meaning.Form.IS_NULL
                    ? Operations.operandsOf(term).get(0)
                    : RexUtil.not(term))
        .collect(Collectors.toSet());
  }

  /** One bound from each direction, which together make a range. Any others are merely checked. */
  private List<JoinCondition.Bound> chooseBounds() {
    Map<Boolean, JoinCondition.Bound> byDirection = new TreeMap<>(Comparator.reverseOrder());
    bounds.forEach(
        (term, bound) -> {
          if (byDirection.putIfAbsent(bound.looksDown(), bound) != null) {
            rest.add(term);
          }
        });
    return List.copyOf(byDirection.values());
  }

  private boolean isLeft(RexNode node) {
    ImmutableBitSet columns = RelOptUtil.InputFinder.bits(node);
    return !columns.isEmpty() && columns.length() <= leftWidth;
  }

  private boolean isRight(RexNode node) {
    return RelOptUtil.InputFinder.bits(node).nextSetBit(0) >= leftWidth;
  }
}
