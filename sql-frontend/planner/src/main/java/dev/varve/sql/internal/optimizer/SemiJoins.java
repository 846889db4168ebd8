package dev.varve.sql.internal.optimizer;

import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Turns the terms of a filter that ask whether a row has a partner into semi and anti joins, which
 * stop at the first one: a correlated EXISTS, NOT EXISTS or IN, and {@code LEFT JOIN b ... WHERE
 * b.key IS NULL}.
 *
 * <p>Calcite's own rules for this need its own subquery nodes, and simplify as they go.
 */
final class SemiJoins {

  /** The right input of a join and its condition, which reads the columns of both inputs. */
  private record Partners(RelNode rows, List<RexNode> condition) {}

  private SemiJoins() {}

  /** {@code optimizer} is applied to what is taken out of a subquery. Terms keep their order. */
  static RelNode rewrite(LogicalFilter filter, UnaryOperator<RelNode> optimizer) {
    RelNode rows = filter.getInput();
    List<RexNode> others = new ArrayList<>();
    for (RexNode term : RelOptUtil.conjunctions(filter.getCondition())) {
      boolean negated = Operations.formOf(term) == Operation.Form.NOT;
      RexNode call = negated ? Operations.operandsOf(term).get(0) : term;
      Partners partners = partners(call, negated, Algebra.width(rows));
      if (partners != null) {
        rows =
            Algebra.join(
                negated ? JoinRelType.ANTI : JoinRelType.SEMI,
                Algebra.filter(rows, others),
                optimizer.apply(partners.rows()),
                partners.condition());
        others.clear();
      } else if (rows instanceof LogicalJoin join && asksForNoPartner(term, join)) {
        rows = whereNull(join, (RexInputRef) Operations.operandsOf(term).get(0));
      } else {
        others.add(term);
      }
    }
    return rows == filter.getInput() ? filter : Algebra.filter(rows, others);
  }

  /** Null unless the call is a subquery that reads the outer row in its last filter alone. */
  private static @Nullable Partners partners(RexNode call, boolean negated, int leftWidth) {
    if (!(Operations.of(call) instanceof Operation.Query query)
        || query.outerValues() == 0
        || Operations.isVolatile(call)) {
      return null;
    }
    // NOT IN is unknown, not true, if the rows hold a null.
    boolean isIn = query.test() == Comparison.Test.EQUAL && !negated;
    if (!isIn && query.use() != Operation.Query.Use.EXISTS) {
      return null;
    }
    RelNode node = query.plan();
    while (node instanceof LogicalSort
        || (node instanceof LogicalAggregate aggregate && Algebra.isDistinct(aggregate))) {
      node = node.getInput(0);
    }
    Algebra.Selection selection = Algebra.selection(node, isIn ? Algebra.columns(node) : List.of());
    if (selection == null) {
      return null;
    }
    LogicalFilter filter = selection.filter();
    List<RexNode> compared = selection.values();
    if (Dependencies.of(filter.getInput()).correlations().contains(query.correlation())) {
      return null;
    }
    List<RexNode> operands = Operations.operandsOf(call);
    UnaryOperator<RexNode> inJoin = inner -> overBoth(inner, query, operands, leftWidth);
    List<RexNode> own = new ArrayList<>();
    List<RexNode> condition = new ArrayList<>();
    for (RexNode term : RelOptUtil.conjunctions(filter.getCondition())) {
      if (reads(List.of(term), query)) {
        condition.add(inJoin.apply(term));
      } else {
        own.add(term);
      }
    }
    for (int i = 0; i < compared.size(); i++) {
      RexNode sought = operands.get(query.outerValues() + i);
      condition.add(
          Operations.compare(Comparison.Test.EQUAL, sought, inJoin.apply(compared.get(i))));
    }
    // Without a key or a range, running the subquery once for each distinct value is no worse.
    return reads(condition, query) || !canBeSearched(condition, leftWidth)
        ? null
        : new Partners(Algebra.filter(filter.getInput(), own), condition);
  }

  private static boolean reads(List<RexNode> terms, Operation.Query query) {
    return Dependencies.ofAll(terms).correlations().contains(query.correlation());
  }

  /** An expression in a subquery as one over the outer row followed by the inner row. */
  private static RexNode overBoth(
      RexNode inner, Operation.Query query, List<RexNode> arguments, int leftWidth) {
    return Operations.replace(
        inner,
        part -> {
          if (part instanceof RexInputRef column) {
            return new RexInputRef(leftWidth + column.getIndex(), column.getType());
          }
          return Operations.formOf(part) instanceof Constant.OuterRef outer
                  && outer.correlation() == query.correlation()
              ? arguments.get(outer.index())
              : null;
        });
  }

  private static boolean canBeSearched(List<RexNode> terms, int leftWidth) {
    return terms.stream().anyMatch(term -> canBeSearched(term, leftWidth));
  }

  private static boolean canBeSearched(RexNode term, int leftWidth) {
    BiPredicate<RexNode, RexNode> crosses =
        (left, right) ->
            Operations.readsOnly(left, 0, leftWidth)
                && Operations.readsOnly(right, leftWidth, Integer.MAX_VALUE);
    return Implication.of(term).stream()
            .filter(implied -> implied.test() != Comparison.Test.NOT_EQUAL)
            .anyMatch(
                implied ->
                    crosses.test(implied.left(), implied.right())
                        || crosses.test(implied.right(), implied.left()))
        || (Operations.formOf(term) == Junction.Connective.OR
            && Operations.operandsOf(term).stream()
                .allMatch(one -> canBeSearched(RelOptUtil.conjunctions(one), leftWidth)));
  }

  /**
   * Whether a term on a left join asks for a null on the right, and an anti join pays: no partner
   * can have that null, or an inequality gives a row many partners.
   */
  private static boolean asksForNoPartner(RexNode term, LogicalJoin join) {
    return join.getJoinType() == JoinRelType.LEFT
        && Operations.formOf(term) == Operation.Form.IS_NULL
        && Operations.operandsOf(term).get(0) instanceof RexInputRef column
        && column.getIndex() >= Algebra.width(join.getLeft())
        && !Operations.isVolatile(join.getCondition())
        && !Algebra.isAsOf(join)
        && (rejectsNull(join, column)
            || Implication.of(join.getCondition()).stream()
                .anyMatch(implied -> implied.test().isOrdering()));
  }

  private static boolean rejectsNull(LogicalJoin join, RexInputRef column) {
    return RelOptUtil.conjunctions(join.getCondition()).stream()
        .anyMatch(
            term ->
                Operations.formOf(term) instanceof Comparison.Test test
                    && test != Comparison.Test.SAME
                    && Operations.operandsOf(term).contains(column));
  }

  /** The rows of a left join that have no partner, and those whose partner holds a null. */
  private static RelNode whereNull(LogicalJoin join, RexInputRef column) {
    if (rejectsNull(join, column)) {
      return withoutPartners(join);
    }
    RelNode left = new LogicalShared("Left", join.getLeft());
    RelNode right = new LogicalShared("Right", join.getRight());
    RexNode isNull =
        Operations.isNull(Algebra.column(right, column.getIndex() - Algebra.width(left)));
    List<RexNode> condition = List.of(join.getCondition());
    return Algebra.unionAll(
        List.of(
            withoutPartners(Algebra.join(JoinRelType.LEFT, left, right, condition)),
            Algebra.join(
                JoinRelType.INNER, left, Algebra.filter(right, List.of(isNull)), condition)));
  }

  private static RelNode withoutPartners(LogicalJoin join) {
    RelNode rows =
        Algebra.join(
            JoinRelType.ANTI, join.getLeft(), join.getRight(), List.of(join.getCondition()));
    List<RexNode> columns = new ArrayList<>(Algebra.columns(rows));
    for (RexNode column : Algebra.columns(join.getRight())) {
      columns.add(Operations.literal(new Value(CalciteTypes.typeOf(column), null)));
    }
    return Algebra.project(rows, columns, join.getRowType().getFieldNames());
  }
}
