package dev.varve.sql.internal.logical;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;

/**
 * Change records from the old and the new forms of some rows, which end in their row id. A row on
 * both sides is an update, or nothing if its values are the same.
 */
public final class LogicalChangeRecords extends BiRel {
  public LogicalChangeRecords(RelNode before, RelNode after, RelDataType rowType) {
    super(before.getCluster(), before.getTraitSet(), before, after);
    this.rowType = rowType;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new LogicalChangeRecords(inputs.get(0), inputs.get(1), getRowType());
  }
}
