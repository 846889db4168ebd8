package dev.varve.sql.internal.optimizer;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Operations;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.mapping.Mappings;

/**
 * The order of inner joins that holds for tables of any size: as written, except that a table which
 * no condition links to those before it waits for the tables that do link it. So {@code FROM a, b,
 * c WHERE a.x = c.x AND b.y = c.y} never builds the product of a and b.
 */
final class JoinOrder {
  /** An input of a run of inner joins, and where its columns stand in their result. */
  private record Input(RelNode rows, ImmutableBitSet columns) {}

  private final List<Input> inputs = new ArrayList<>();

  /** The terms of all conditions, each with the columns that it reads. */
  private final Map<RexNode, ImmutableBitSet> terms = new LinkedHashMap<>();

  /** The columns of each term that implies an equality. */
  private final List<ImmutableBitSet> equalities = new ArrayList<>();

  private JoinOrder() {}

  /** The rows of a run of movable joins, over what {@code step} makes of its inputs. */
  static RelNode withoutNeedlessProducts(RelNode join, UnaryOperator<RelNode> step) {
    JoinOrder joins = new JoinOrder();
    RelNode written = joins.flatten(join, 0, step);
    List<Input> order = joins.order();
    return order.equals(joins.inputs) ? written : joins.rebuild(order, written);
  }

  static boolean isMovable(RelNode node) {
    return node instanceof LogicalJoin join
        && join.getJoinType() == JoinRelType.INNER
        && !Operations.isVolatile(join.getCondition());
  }

  private RelNode flatten(RelNode node, int offset, UnaryOperator<RelNode> step) {
    if (!isMovable(node)) {
      RelNode input = step.apply(node);
      inputs.add(new Input(input, ImmutableBitSet.range(offset, offset + Algebra.width(node))));
      return input;
    }
    LogicalJoin join = (LogicalJoin) node;
    RelNode left = flatten(join.getLeft(), offset, step);
    RelNode right = flatten(join.getRight(), offset + Algebra.width(left), step);
    for (RexNode term : RelOptUtil.conjunctions(RexUtil.shift(join.getCondition(), offset))) {
      ImmutableBitSet columns = RelOptUtil.InputFinder.bits(term);
      terms.put(term, columns);
      if (Implication.of(term).stream().anyMatch(implied -> implied.test().isEquality())) {
        equalities.add(columns);
      }
    }
    boolean same = left == join.getLeft() && right == join.getRight();
    return same ? join : join.copy(join.getTraitSet(), List.of(left, right));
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

  /** Prefers an input that an equality links, then one that any term does. */
  private Input next(List<Input> waiting, ImmutableBitSet joined) {
    return firstLinked(waiting, joined, equalities)
        .or(() -> firstLinked(waiting, joined, terms.values()))
        .orElse(waiting.get(0));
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
  private RelNode rebuild(List<Input> order, RelNode original) {
    List<Integer> columns =
        order.stream().flatMap(input -> input.columns().asList().stream()).toList();
    Mappings.TargetMapping moved = Mappings.target(columns, columns.size());

    RelNode rows = order.get(0).rows();
    ImmutableBitSet joined = order.get(0).columns();
    for (Input input : order.subList(1, order.size())) {
      joined = joined.union(input.columns());
      Map<RexNode, ImmutableBitSet> ready = Maps.filterValues(terms, joined::contains);
      List<RexNode> condition = ImmutableList.copyOf(RexUtil.apply(moved, ready.keySet()));
      ready.clear();
      rows = Algebra.join(JoinRelType.INNER, rows, input.rows(), condition);
    }
    return Algebra.project(
        rows, ImmutableList.copyOf(RexUtil.apply(moved, Algebra.columns(original))));
  }
}
