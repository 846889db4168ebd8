package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.Correlation;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexNode;

/** An inner or left join whose right input is run for each left row. */
public final class LogicalLateralJoin extends org.apache.calcite.rel.core.Join
    implements Evaluating {
  public final Correlation correlation;

  /** The left row's values that fill the correlation. */
  public final List<RexNode> arguments;

  public LogicalLateralJoin(
      JoinRelType type,
      RelNode left,
      Correlation correlation,
      List<RexNode> arguments,
      RelNode right,
      List<RexNode> conditions) {
    super(
        left.getCluster(),
        left.getTraitSet(),
        List.of(),
        left,
        right,
        Algebra.and(conditions),
        Set.of(),
        type);
    this.correlation = correlation;
    this.arguments = arguments;
  }

  @Override
  public LogicalLateralJoin copy(
      RelTraitSet traits,
      RexNode condition,
      RelNode left,
      RelNode right,
      JoinRelType type,
      boolean semiJoinDone) {
    return new LogicalLateralJoin(type, left, correlation, arguments, right, List.of(condition));
  }

  /** Whether the right input is a table function's rows, or some of them, and so reads no table. */
  public boolean callsFunction() {
    RelNode rows = right;
    while (rows instanceof LogicalFilter filter) {
      rows = filter.getInput();
    }
    return rows instanceof LogicalFunctionScan;
  }

  @Override
  public List<RexNode> expressions() {
    return Stream.concat(arguments.stream(), Stream.of(condition)).toList();
  }
}
