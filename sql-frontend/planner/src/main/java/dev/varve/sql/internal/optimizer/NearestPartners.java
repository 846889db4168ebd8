package dev.varve.sql.internal.optimizer;

import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns a join into an as-of join where a grouping needs only each row's nearest partner. This is
 * the usual way to find when a version ends, and as written it pairs all the rows of a key:
 *
 * <pre>
 *   SELECT a.id, a.ts, MIN(b.ts) FROM t a LEFT JOIN t b ON b.id = a.id AND b.ts > a.ts GROUP BY 1, 2
 * </pre>
 */
final class NearestPartners {
  /**
   * A join's one inequality.
   *
   * @param column the right input's column that it bounds
   * @param extreme MIN or MAX, whichever gives that column's value in the nearest partner
   */
  private record Inequality(RexNode term, RexNode column, String extreme) {}

  private NearestPartners() {}

  static RelNode rewrite(LogicalAggregate aggregate) {
    RelNode rows = aggregate.getInput();
    List<RexNode> values = Algebra.columns(rows);
    while (values != null && rows instanceof LogicalProject project) {
      values = Algebra.overInputOf(project, values);
      rows = project.getInput();
    }
    if (values == null || !(rows instanceof LogicalJoin join)) {
      return aggregate;
    }
    Inequality inequality = inequalityOf(join);
    if (inequality == null
        || !readsOnlyTheNearest(aggregate, values, inequality, Algebra.width(join.getLeft()))) {
      return aggregate;
    }
    RelNode nearest = asOf(join, inequality.term());
    List<String> names = aggregate.getInput().getRowType().getFieldNames();
    return aggregate.copy(
        aggregate.getTraitSet(), List.of(Algebra.project(nearest, values, names)));
  }

  /** Null unless it is an inner or left join on one inequality and any number of keys. */
  private static @Nullable Inequality inequalityOf(LogicalJoin join) {
    if ((join.getJoinType() != JoinRelType.INNER && join.getJoinType() != JoinRelType.LEFT)
        || Operations.isVolatile(join.getCondition())) {
      return null;
    }
    int leftWidth = Algebra.width(join.getLeft());
    Inequality found = null;
    for (RexNode term : RelOptUtil.conjunctions(join.getCondition())) {
      if (!(Operations.formOf(term) instanceof Comparison.Test test)) {
        return null;
      }
      List<RexNode> operands = Operations.operandsOf(term);
      boolean rightFirst = Operations.readsOnly(operands.get(1), 0, leftWidth);
      RexNode left = operands.get(rightFirst ? 1 : 0);
      RexNode right = operands.get(rightFirst ? 0 : 1);
      if (!Operations.readsOnly(left, 0, leftWidth)
          || !Operations.readsOnly(right, leftWidth, Integer.MAX_VALUE)) {
        return null;
      }
      if (test.isOrdering() && found == null && comparesInItsOwnOrder(right, left)) {
        found = new Inequality(term, right, test.accepts(1) == rightFirst ? "MIN" : "MAX");
      } else if (!test.isEquality()) {
        return null;
      }
    }
    return found;
  }

  private static boolean comparesInItsOwnOrder(RexNode column, RexNode other) {
    SqlType type = CalciteTypes.typeOf(column);
    SqlType otherType = CalciteTypes.typeOf(other);
    return column instanceof RexInputRef
        && type.kind() == otherType.kind()
        && Objects.equals(type.collation(), otherType.collation())
        && !type.isSemiStructured();
  }

  /** A left row is repeated for each partner, which makes no difference to MIN and MAX. */
  private static boolean readsOnlyTheNearest(
      LogicalAggregate aggregate, List<RexNode> values, Inequality inequality, int leftWidth) {
    for (AggregateCall call : aggregate.getAggCallList()) {
      if (!(Operations.of(call) instanceof Operation.Aggregate function)
          || !(function.name().equals("MIN") || function.name().equals("MAX"))) {
        return false;
      }
      RexNode argument = values.get(call.getArgList().get(0));
      boolean isNearest =
          argument.equals(inequality.column()) && function.name().equals(inequality.extreme());
      if (!isNearest && readsRight(argument, leftWidth)) {
        return false;
      }
    }
    return values.stream().noneMatch(Operations::isVolatile)
        && values.subList(0, aggregate.getGroupCount()).stream()
            .noneMatch(key -> readsRight(key, leftWidth));
  }

  private static boolean readsRight(RexNode value, int leftWidth) {
    return RelOptUtil.InputFinder.bits(value).length() > leftWidth;
  }

  private static RelNode asOf(LogicalJoin join, RexNode inequality) {
    List<RexNode> terms = new ArrayList<>(RelOptUtil.conjunctions(join.getCondition()));
    terms.set(
        terms.indexOf(inequality),
        Operations.call(
            Operation.Form.NEAREST, SqlType.BOOLEAN, List.of(inequality), one -> one.get(0)));
    RelNode rows = Algebra.join(JoinRelType.LEFT, join.getLeft(), join.getRight(), terms);
    // A row without a partner fails the inequality.
    return join.getJoinType() == JoinRelType.LEFT
        ? rows
        : Algebra.filter(rows, List.of(inequality));
  }
}
