package dev.varve.sql.internal.algebra;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.HashAggregate;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/** Compiles relational algebra to operators. */
final class Compiler {
  private Compiler() {}

  static Compiled compile(RelNode node) {
    if (node instanceof LogicalProject project) {
      return project(project);
    }
    if (node instanceof LogicalFilter filter) {
      return filter(filter);
    }
    if (node instanceof LogicalJoin join) {
      return join(join);
    }
    if (node instanceof LogicalAggregate aggregate) {
      return aggregate(aggregate);
    }
    return ((Leaf) node).compiled();
  }

  private static Compiled join(LogicalJoin join) {
    RelNode reordered = JoinOrder.withoutNeedlessProducts(join);
    return reordered != null
        ? compile(reordered)
        : new JoinCompiler(join).compile(compile(join.getLeft()), compile(join.getRight()));
  }

  private static Compiled filter(LogicalFilter filter) {
    RelDataType row = filter.getInput().getRowType();
    Compiled input = compile(filter.getInput());
    List<RexNode> written = RelOptUtil.conjunctions(filter.getCondition());
    ExpressionCompiler scalars = new ExpressionCompiler(row);
    List<Expression> terms = scalars.compileAll(written);
    UnaryOperator<Operator> search = OuterSearch.of(written, row, input);
    return scalars.operator(
        List.of(input),
        inputs ->
            new Filter(search.apply(inputs.get(0)), Junction.and(terms), FilterKeys.of(terms)));
  }

  private static Compiled project(LogicalProject project) {
    RelDataType row = project.getInput().getRowType();
    Compiled input = compile(project.getInput());
    if (RexUtil.isIdentity(project.getProjects(), row)) {
      return input;
    }
    ExpressionCompiler scalars = new ExpressionCompiler(row);
    Precomputation added = new Precomputation(project.getProjects(), row.getFieldCount(), scalars);
    List<Expression> expressions = scalars.compileAll(project.getProjects());
    return scalars.operator(
        List.of(input),
        inputs -> {
          Operator source = added.over(inputs.get(0));
          return scalars.isRepeatable()
              ? Project.of(source, expressions)
              : Project.eager(source, expressions);
        });
  }

  private static Compiled aggregate(LogicalAggregate aggregate) {
    ExpressionCompiler scalars = new ExpressionCompiler(aggregate.getInput().getRowType());
    List<ColumnRef> keys = aggregate.getGroupSet().asList().stream().map(scalars::column).toList();
    List<BitSet> groupings =
        aggregate.getGroupSets().stream().map(ImmutableBitSet::toBitSet).toList();
    List<HashAggregate.Measure> measures = new ArrayList<>();
    for (AggregateCall call : aggregate.getAggCallList()) {
      Meaning.Grouped grouped =
          (Meaning.Grouped) requireNonNull(Operations.meaningOf(call.getAggregation()));
      HashAggregate.Measure measure =
          grouped
              .builder()
              .apply(call.getArgList().stream().<Expression>map(scalars::column).toList());
      if (measure instanceof HashAggregate.Grouping grouping
          && !keys.containsAll(grouping.columns())) {
        throw INVALID_QUERY.error("The arguments of GROUPING must be keys of the GROUP BY.");
      }
      measures.add(measure);
    }
    return compile(aggregate.getInput())
        .then(input -> new HashAggregate(input, keys, groupings, measures));
  }
}
