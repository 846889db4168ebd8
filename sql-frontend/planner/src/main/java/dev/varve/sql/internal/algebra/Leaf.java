package dev.varve.sql.internal.algebra;

import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;

/** A part of a plan that is compiled already. Calcite sees a table. */
final class Leaf extends AbstractRelNode {
  private final Compiled compiled;

  Leaf(RelOptCluster cluster, Compiled compiled, List<Field> fields) {
    super(cluster, cluster.traitSet());
    this.compiled = compiled;
    this.rowType = CalciteTypes.rowOf(fields);
  }

  Compiled compiled() {
    return compiled;
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("leaf", getId());
  }
}
