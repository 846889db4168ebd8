package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;

/** VALUES: one or more rows of expressions that read no column. */
public final class LogicalTuples extends LogicalSource implements Evaluating {
  public final List<List<RexNode>> rows;

  public LogicalTuples(RelOptCluster cluster, List<Field> fields, List<List<RexNode>> rows) {
    super(cluster, CalciteTypes.rowOf(fields));
    this.rows = rows;
  }

  /** One row of one null, which a SELECT without FROM reads. */
  public static LogicalTuples oneRow(RelOptCluster cluster, String column) {
    return new LogicalTuples(
        cluster,
        List.of(new Field(column, SqlType.NULL)),
        List.of(List.of(Operations.literal(Value.NULL))));
  }

  @Override
  public List<RexNode> expressions() {
    return rows.stream().flatMap(List::stream).toList();
  }
}
