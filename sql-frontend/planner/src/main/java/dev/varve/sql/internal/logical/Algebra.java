package dev.varve.sql.internal.logical;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.order.Direction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Builds Calcite's nodes exactly as asked, which its own builder does not, and reads them. */
public final class Algebra {
  /** Marks a join that is expected to keep most rows of its larger input. */
  public static final RelHint LARGE = RelHint.builder("LARGE").build();

  /** Marks the projection that gives the result of an UNPIVOT. */
  public static final RelHint UNPIVOTED = RelHint.builder("UNPIVOTED").build();

  /** Calcite's rules must know the hints that they meet. None is passed on to other nodes. */
  private static final HintStrategyTable HINTS =
      HintStrategyTable.builder().hintStrategy(UNPIVOTED.hintName, (hint, node) -> false).build();

  /** By how many nodes some values may grow when they are written out over a projection's input. */
  private static final int BLOAT = 100;

  /** Some values of the rows that pass a filter, as expressions over its columns. */
  public record Selection(LogicalFilter filter, List<RexNode> values) {}

  private Algebra() {}

  /** What the nodes of one statement share. */
  public static RelOptCluster newCluster() {
    RelOptCluster cluster =
        RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Operations.BUILDER);
    cluster.setHintStrategies(HINTS);
    return cluster;
  }

  public static int width(RelNode rows) {
    return rows.getRowType().getFieldCount();
  }

  public static RexNode column(RelNode rows, int index) {
    return RexInputRef.of(index, rows.getRowType());
  }

  /** The columns from {@code from} up to, and without, {@code to}. */
  public static List<RexNode> columns(RelNode rows, int from, int to) {
    return IntStream.range(from, to).mapToObj(index -> column(rows, index)).toList();
  }

  public static List<RexNode> columns(RelNode rows) {
    return columns(rows, 0, width(rows));
  }

  /** The expressions that a node itself evaluates. */
  public static List<RexNode> expressionsOf(RelNode node) {
    if (node instanceof Evaluating own) {
      return own.expressions();
    } else if (node instanceof LogicalProject project) {
      return project.getProjects();
    } else if (node instanceof LogicalFilter filter) {
      return List.of(filter.getCondition());
    } else if (node instanceof LogicalJoin join) {
      return List.of(join.getCondition());
    }
    return List.of();
  }

  /** Some values of a node as a selection, if nothing but projections lie above a filter in it. */
  public static @Nullable Selection selection(RelNode node, List<RexNode> values) {
    if (node instanceof LogicalProject project) {
      List<RexNode> below = overInputOf(project, values);
      return below == null ? null : selection(project.getInput(), below);
    }
    return node instanceof LogicalFilter filter ? new Selection(filter, values) : null;
  }

  /** Values over a projection, rewritten over its input. Null if they would grow too large. */
  public static @Nullable List<RexNode> overInputOf(LogicalProject project, List<RexNode> values) {
    return RelOptUtil.pushPastProjectUnlessBloat(values, project, BLOAT);
  }

  /** The node over what {@code step} makes of its inputs. */
  public static RelNode mapInputs(RelNode node, UnaryOperator<RelNode> step) {
    List<RelNode> inputs = new ArrayList<>(node.getInputs());
    inputs.replaceAll(step);
    return inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
  }

  public static RelNode project(RelNode input, List<RexNode> values, List<String> names) {
    RelDataType row = CalciteTypes.rowOf(names, Lists.transform(values, RexNode::getType));
    return new LogicalProject(
        input.getCluster(), input.getTraitSet(), List.of(), input, values, row, Set.of());
  }

  /** A projection whose columns are named after those that they read, or else by position. */
  public static RelNode project(RelNode input, List<RexNode> values) {
    List<RelDataTypeField> fields = input.getRowType().getFieldList();
    List<String> names = new ArrayList<>(values.size());
    for (RexNode value : values) {
      names.add(
          value instanceof RexInputRef column
              ? fields.get(column.getIndex()).getName()
              : "$" + (names.size() + 1));
    }
    return project(input, values, names);
  }

  /** The rows that meet all the conditions, which are tested in order. */
  public static RelNode filter(RelNode input, List<RexNode> conditions) {
    return conditions.isEmpty()
        ? input
        : new LogicalFilter(
            input.getCluster(), input.getTraitSet(), input, and(conditions), ImmutableSet.of());
  }

  public static LogicalJoin join(
      JoinRelType type, RelNode left, RelNode right, List<RexNode> conditions) {
    return LogicalJoin.create(left, right, List.of(), and(conditions), Set.of(), type);
  }

  public static boolean isAsOf(LogicalJoin join) {
    return RelOptUtil.conjunctions(join.getCondition()).stream()
        .anyMatch(term -> Operations.formOf(term) == Operation.Form.NEAREST);
  }

  static RexNode and(List<RexNode> conditions) {
    return RexUtil.composeConjunction(Operations.BUILDER, conditions);
  }

  /**
   * Groups by the input's leading columns. The result has those, then a column for each call.
   *
   * @param groupings the keys of each grouping set, with no set repeated
   * @param calls of aggregate operations, whose operands are columns
   */
  public static RelNode aggregate(
      RelNode input, int keys, List<ImmutableBitSet> groupings, List<RexNode> calls) {
    return new LogicalAggregate(
        input.getCluster(),
        input.getTraitSet(),
        List.of(),
        input,
        ImmutableBitSet.range(keys),
        ImmutableBitSet.ORDERING.sortedCopy(groupings),
        calls.stream().map(Algebra::aggregateCall).toList());
  }

  private static org.apache.calcite.rel.core.AggregateCall aggregateCall(RexNode call) {
    return org.apache.calcite.rel.core.AggregateCall.create(
        new Operations.AggregateOperator(requireNonNull(Operations.of(call))),
        /* distinct= */ false,
        /* approximate= */ false,
        /* ignoreNulls= */ false,
        List.of(),
        Lists.transform(Operations.operandsOf(call), column -> ((RexInputRef) column).getIndex()),
        /* filterArg= */ -1,
        /* distinctKeys= */ null,
        RelCollations.EMPTY,
        call.getType(),
        /* name= */ null);
  }

  public static RelNode distinct(RelNode input) {
    return aggregate(input, width(input), List.of(ImmutableBitSet.range(width(input))), List.of());
  }

  public static boolean isDistinct(LogicalAggregate aggregate) {
    return aggregate.getAggCallList().isEmpty()
        && aggregate.getGroupCount() == width(aggregate.getInput())
        && aggregate.getGroupSets().size() == 1;
  }

  public static RelNode unionAll(List<RelNode> inputs) {
    return inputs.size() == 1 ? inputs.get(0) : LogicalUnion.create(inputs, true);
  }

  /** Sorts by columns, in the order of the map. */
  public static RelNode sort(RelNode input, Map<Integer, Direction> keys) {
    List<RelFieldCollation> collations = new ArrayList<>();
    keys.forEach(
        (column, direction) ->
            collations.add(
                new RelFieldCollation(
                    column,
                    direction.isDescending()
                        ? RelFieldCollation.Direction.DESCENDING
                        : RelFieldCollation.Direction.ASCENDING,
                    direction == direction.withNullsFirst()
                        ? RelFieldCollation.NullDirection.FIRST
                        : RelFieldCollation.NullDirection.LAST)));
    return LogicalSort.create(input, RelCollations.of(collations), null, null);
  }

  public static Direction directionOf(RelFieldCollation key) {
    Direction direction =
        key.direction.isDescending() ? Direction.DESC_NULLS_LAST : Direction.ASC_NULLS_LAST;
    return key.nullDirection == RelFieldCollation.NullDirection.FIRST
        ? direction.withNullsFirst()
        : direction;
  }
}
