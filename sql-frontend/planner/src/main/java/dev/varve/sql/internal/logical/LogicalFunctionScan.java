package dev.varve.sql.internal.logical;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;

/** The rows of a table function. */
public final class LogicalFunctionScan extends LogicalSource implements Evaluating {
  /** Makes the rows. It is cached with the plan, so it must not refer to the session. */
  public interface Body {
    RowBatch rows(List<Expression> arguments, Execution run);
  }

  public final String name;
  public final List<RexNode> arguments;
  public final Body body;

  /** A guess at the number of rows. */
  public final long estimate;

  public LogicalFunctionScan(
      RelOptCluster cluster,
      List<Field> fields,
      String name,
      List<RexNode> arguments,
      long estimate,
      Body body) {
    super(cluster, CalciteTypes.rowOf(fields));
    this.name = name;
    this.arguments = arguments;
    this.estimate = estimate;
    this.body = body;
  }

  @Override
  public List<RexNode> expressions() {
    return arguments;
  }
}
