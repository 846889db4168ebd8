package dev.varve.sql.internal.logical;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** A node without inputs. No two are equal. */
abstract class LogicalSource extends AbstractRelNode {
  LogicalSource(RelOptCluster cluster, RelDataType rowType) {
    super(cluster, cluster.traitSet());
    this.rowType = rowType;
  }

  @Override
  public final RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("id", getId());
  }
}
