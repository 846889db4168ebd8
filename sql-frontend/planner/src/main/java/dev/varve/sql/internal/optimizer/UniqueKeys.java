package dev.varve.sql.internal.optimizer;

import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalLimit;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.logical.LogicalWindows;
import dev.varve.sql.internal.logical.Operations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Finds columns that tell a plan's rows apart: the keys of a grouping, or the partition of a
 * ROW_NUMBER of which one value is kept.
 */
final class UniqueKeys {
  private UniqueKeys() {}

  static Optional<List<Integer>> of(RelNode rows) {
    return keyOf(rows, List.of()).flatMap(key -> placesIn(Algebra.columns(rows), key));
  }

  /** Expressions over the rows that no two share, among those that meet the conditions. */
  private static Optional<List<RexNode>> keyOf(RelNode rows, List<RexNode> conditions) {
    if (rows instanceof LogicalShared shared) {
      return keyOf(shared.definition, conditions);
    } else if (rows instanceof LogicalSort || rows instanceof LogicalLimit) {
      return keyOf(rows.getInput(0), conditions);
    } else if (rows instanceof LogicalFilter filter) {
      Stream<RexNode> all = Stream.concat(conditions.stream(), Stream.of(filter.getCondition()));
      return keyOf(filter.getInput(), simpleTerms(all));
    } else if (rows instanceof LogicalProject project) {
      return projected(project, conditions);
    } else if (rows instanceof LogicalWindows windows) {
      return numbered(windows, conditions);
    } else if (rows instanceof LogicalAggregate groups && groups.getGroupSets().size() == 1) {
      Optional<List<RexNode>> narrower =
          Algebra.isDistinct(groups) ? keyOf(groups.getInput(), conditions) : Optional.empty();
      return narrower.or(() -> Optional.of(Algebra.columns(groups, 0, groups.getGroupCount())));
    }
    return Optional.empty();
  }

  private static Optional<List<RexNode>> projected(
      LogicalProject project, List<RexNode> conditions) {
    List<RexNode> values = project.getProjects();
    Stream<RexNode> below =
        conditions.stream()
            .map(
                condition ->
                    Operations.replace(
                        condition,
                        part ->
                            part instanceof RexInputRef column
                                ? values.get(column.getIndex())
                                : null));
    return keyOf(project.getInput(), simpleTerms(below))
        .flatMap(key -> placesIn(values, key))
        .map(places -> places.stream().map(place -> Algebra.column(project, place)).toList());
  }

  private static Optional<List<RexNode>> numbered(
      LogicalWindows windows, List<RexNode> conditions) {
    int width = Algebra.width(windows.getInput());
    List<RexNode> below = new ArrayList<>();
    for (RexNode condition : conditions) {
      int column = RelOptUtil.InputFinder.bits(condition).nth(0);
      if (column < width) {
        below.add(condition);
      } else if (LogicalWindows.windowOf(windows.calls.get(column - width))
          .name()
          .equals("ROW_NUMBER")) {
        return Optional.of(LogicalWindows.partitionKeysOf(windows.calls.get(column - width)));
      }
    }
    return keyOf(windows.getInput(), below);
  }

  /** The terms that are a column, or say that a column equals a constant. */
  private static List<RexNode> simpleTerms(Stream<RexNode> conditions) {
    return conditions
        .flatMap(condition -> RelOptUtil.conjunctions(condition).stream())
        .filter(term -> term instanceof RexInputRef || fixesAColumn(term))
        .distinct()
        .toList();
  }

  private static boolean fixesAColumn(RexNode term) {
    List<RexNode> operands = Operations.operandsOf(term);
    return Operations.formOf(term) == Comparison.Test.EQUAL
        && operands.stream().anyMatch(RexInputRef.class::isInstance)
        && operands.stream().anyMatch(operand -> RelOptUtil.InputFinder.bits(operand).isEmpty());
  }

  private static Optional<List<Integer>> placesIn(List<RexNode> values, List<RexNode> key) {
    List<Integer> places = key.stream().map(values::indexOf).toList();
    return places.contains(-1) ? Optional.empty() : Optional.of(places);
  }
}
