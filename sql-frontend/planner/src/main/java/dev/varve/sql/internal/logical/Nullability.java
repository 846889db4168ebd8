package dev.varve.sql.internal.logical;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Constant;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns of a plan that cannot be NULL, for clients' metadata. What it cannot prove
 * counts as nullable. Nothing in execution relies on it.
 */
public final class Nullability {
  private static final ImmutableSet<String> COUNTING =
      ImmutableSet.of("COUNT", "ROW_NUMBER", "RANK", "DENSE_RANK");

  /** Functions that give NULL only for a NULL operand. */
  private static final ImmutableSet<String> STRICT =
      ImmutableSet.of("+", "-", "*", "/", "%", "||", "NEGATE");

  private final IdentityHashMap<RelNode, List<Boolean>> shared = new IdentityHashMap<>();

  private Nullability() {}

  /** For each column, whether it is never NULL. */
  public static List<Boolean> notNull(RelNode plan) {
    return new Nullability().of(plan);
  }

  private List<Boolean> of(RelNode node) {
    if (node instanceof LogicalScan scan) {
      // The past may hold NULLs from before the constraint.
      return each(node, column -> scan.at == null && scan.table.notNull().contains(column));
    } else if (node instanceof LogicalProject project) {
      List<Boolean> input = of(project.getInput());
      return each(node, column -> isNotNull(project.getProjects().get(column), input));
    } else if (node instanceof LogicalFilter
        || node instanceof Sort
        || node instanceof LogicalLimit) {
      return of(node.getInput(0));
    } else if (node instanceof LogicalShared named) {
      return ofShared(named.definition);
    } else if (node instanceof Join join) {
      return ofJoin(join);
    } else if (node instanceof LogicalAggregate aggregate) {
      return ofAggregate(aggregate);
    } else if (node instanceof LogicalWindows windows) {
      List<Boolean> columns = new ArrayList<>(of(windows.getInput()));
      windows.calls.forEach(
          call -> columns.add(COUNTING.contains(LogicalWindows.windowOf(call).name())));
      return columns;
    } else if (node instanceof SetOp) {
      List<List<Boolean>> inputs = node.getInputs().stream().map(this::of).toList();
      return each(node, column -> inputs.stream().allMatch(input -> input.get(column)));
    } else if (node instanceof LogicalTuples tuples) {
      return each(
          node,
          column -> tuples.rows.stream().allMatch(row -> isNotNull(row.get(column), List.of())));
    }
    return each(node, column -> false);
  }

  private List<Boolean> ofShared(RelNode definition) {
    List<Boolean> known = shared.get(definition);
    if (known == null) {
      known = of(definition);
      shared.put(definition, known);
    }
    return known;
  }

  private List<Boolean> ofJoin(Join join) {
    boolean padsLeft = join.getJoinType().generatesNullsOnLeft();
    boolean padsRight = join.getJoinType().generatesNullsOnRight();
    List<Boolean> left = of(join.getLeft());
    List<Boolean> right = of(join.getRight());
    return each(
        join,
        column ->
            column < left.size()
                ? !padsLeft && left.get(column)
                : !padsRight && right.get(column - left.size()));
  }

  private List<Boolean> ofAggregate(LogicalAggregate aggregate) {
    List<Boolean> input = of(aggregate.getInput());
    int keys = aggregate.getGroupCount();
    return each(
        aggregate,
        column ->
            column < keys
                ? input.get(column)
                    && aggregate.getGroupSets().stream().allMatch(set -> set.get(column))
                : Operations.of(aggregate.getAggCallList().get(column - keys))
                        instanceof Operation.Aggregate call
                    && COUNTING.contains(call.name()));
  }

  private static boolean isNotNull(RexNode value, List<Boolean> input) {
    if (value instanceof RexInputRef column) {
      return input.get(column.getIndex());
    }
    Object form = Operations.formOf(value);
    if (form instanceof Constant.Literal literal) {
      return literal.value().cell() != null;
    } else if (form == Operation.Form.IS_NULL) {
      return true;
    }
    List<RexNode> operands = Operations.operandsOf(value);
    if (form == Operation.Form.COALESCE) {
      return operands.stream().anyMatch(operand -> isNotNull(operand, input));
    }
    return isStrict(form)
        && operands.stream().allMatch(operand -> isPlain(operand) && isNotNull(operand, input));
  }

  /** The form of a cast is its type. */
  private static boolean isStrict(@Nullable Object form) {
    return form instanceof SqlType
        || form instanceof Comparison.Test
        || form instanceof Junction.Connective
        || form == Operation.Form.NOT
        || form == Operation.Form.CASE
        || (form instanceof Operation.Called called && STRICT.contains(called.name()));
  }

  /** A JSON null is not NULL, but becomes NULL when it is converted. */
  private static boolean isPlain(RexNode operand) {
    return !CalciteTypes.typeOf(operand).isSemiStructured();
  }

  private static List<Boolean> each(RelNode node, IntPredicate notNull) {
    return IntStream.range(0, Algebra.width(node)).mapToObj(notNull::test).toList();
  }
}
