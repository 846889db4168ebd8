package dev.varve.sql.internal.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.varve.sql.internal.expression.Comparison;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;
import org.jspecify.annotations.Nullable;

/**
 * Tables are joined in the order written, except that a table which no condition links to those
 * before it waits for the tables that do link it. So {@code FROM a, b, c WHERE a.x = c.x AND b.y =
 * c.y} never builds the product of a and b.
 */
final class JoinOrder {
  /** An input of a run of inner joins, and where its columns stand in their result. */
  private record Input(RelNode rows, ImmutableBitSet columns) {}

  private final List<Input> inputs = new ArrayList<>();

  /** The terms of all conditions, each with the columns that it reads. */
  private final Map<RexNode, ImmutableBitSet> terms = new LinkedHashMap<>();

  private JoinOrder() {}

  /** The same rows from joins in a better order, or null if the order is good. */
  static @Nullable RelNode withoutNeedlessProducts(LogicalJoin join) {
    JoinOrder joins = new JoinOrder();
    joins.flatten(join, 0);
    List<Input> order = joins.order();
    return order.equals(joins.inputs) ? null : joins.rebuild(order, join);
  }

  private void flatten(RelNode node, int offset) {
    if (node instanceof LogicalJoin join && isMovable(join)) {
      flatten(join.getLeft(), offset);
      flatten(join.getRight(), offset + join.getLeft().getRowType().getFieldCount());
      for (RexNode term : RelOptUtil.conjunctions(RexUtil.shift(join.getCondition(), offset))) {
        terms.put(term, RelOptUtil.InputFinder.bits(term));
      }
    } else {
      int width = node.getRowType().getFieldCount();
      inputs.add(new Input(node, ImmutableBitSet.range(offset, offset + width)));
    }
  }

  private static boolean isMovable(LogicalJoin join) {
    return join.getJoinType() == JoinRelType.INNER
        && !Operations.isVolatile(join.getCondition())
        && RelOptUtil.conjunctions(join.getCondition()).stream()
            .noneMatch(term -> Operations.formOf(term) instanceof Meaning.Lateral);
  }

  private List<Input> order() {
    List<Input> waiting = new ArrayList<>(inputs);
    List<Input> order = new ArrayList<>();
    ImmutableBitSet joined = ImmutableBitSet.of();
    while (!waiting.isEmpty()) {
      Input next = order.isEmpty() ? waiting.get(0) : next(waiting, joined);
      waiting.remove(next);
      order.add(next);
      joined = joined.union(next.columns());
    }
    return order;
  }

  /** Failing a better link an inequality will do, though it leaves about half of the product. */
  private Input next(List<Input> waiting, ImmutableBitSet joined) {
    return firstLinked(
            waiting, joined, Maps.filterKeys(terms, term -> !isInequality(term)).values())
        .or(() -> firstLinked(waiting, joined, terms.values()))
        .orElse(waiting.get(0));
  }

  private static boolean isInequality(RexNode term) {
    return Operations.formOf(term) instanceof Comparison.Test test && !test.isEquality();
  }

  private static Optional<Input> firstLinked(
      List<Input> waiting, ImmutableBitSet joined, Collection<ImmutableBitSet> links) {
    for (Input input : waiting) {
      ImmutableBitSet both = joined.union(input.columns());
      for (ImmutableBitSet read : links) {
        if (read.intersects(input.columns()) && read.intersects(joined) && both.contains(read)) {
          return Optional.of(input);
        }
      }
    }
    return Optional.empty();
  }

  /** Joins the inputs, with each term as early as it can stand, and restores the columns' order. */
  private RelNode rebuild(List<Input> order, LogicalJoin original) {
    List<Integer> columns =
        order.stream().flatMap(input -> input.columns().asList().stream()).toList();
    Mappings.TargetMapping moved = Mappings.target(columns, columns.size());
    RexBuilder builder = original.getCluster().getRexBuilder();
    RelNode rows = order.get(0).rows();
    ImmutableBitSet joined = order.get(0).columns();
    for (Input input : order.subList(1, order.size())) {
      joined = joined.union(input.columns());
      Map<RexNode, ImmutableBitSet> ready = Maps.filterValues(terms, joined::contains);
      RexNode condition = RexUtil.apply(moved, RexUtil.composeConjunction(builder, ready.keySet()));
      ready.clear();
      rows =
          LogicalJoin.create(rows, input.rows(), List.of(), condition, Set.of(), JoinRelType.INNER);
    }
    List<RexNode> restored =
        ImmutableList.copyOf(RexUtil.apply(moved, builder.identityProjects(original.getRowType())));
    return LogicalProject.create(rows, List.of(), restored, original.getRowType(), Set.of());
  }
}
