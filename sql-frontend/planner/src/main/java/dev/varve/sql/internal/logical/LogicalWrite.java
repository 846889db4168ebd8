package dev.varve.sql.internal.logical;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** The root of the plan of an INSERT, UPDATE, DELETE or MERGE. */
public final class LogicalWrite extends SingleRel {
  public final TableWrite write;

  public LogicalWrite(RelNode input, TableWrite write) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.write = write;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new LogicalWrite(sole(inputs), write);
  }
}
