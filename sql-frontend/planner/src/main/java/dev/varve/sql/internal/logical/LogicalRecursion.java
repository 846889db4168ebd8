package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.Correlation;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;

/** A recursive CTE. The left input is the anchor; the right one is run on each step's rows. */
public final class LogicalRecursion extends BiRel {
  public final String name;
  public final Correlation previous;
  public final SourceLocation site;

  public LogicalRecursion(
      String name, RelNode anchor, Correlation previous, RelNode step, SourceLocation site) {
    super(anchor.getCluster(), anchor.getTraitSet(), anchor, step);
    this.name = name;
    this.previous = previous;
    this.site = site;
    this.rowType = anchor.getRowType();
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new LogicalRecursion(name, inputs.get(0), previous, inputs.get(1), site);
  }

  /** The CTE as its step reads it: the rows that the step before gave. */
  public static final class PreviousStep extends LogicalSource {
    public final String name;
    public final Correlation correlation;

    public PreviousStep(
        RelOptCluster cluster, List<Field> fields, String name, Correlation correlation) {
      super(cluster, CalciteTypes.rowOf(fields));
      this.name = name;
      this.correlation = correlation;
    }
  }
}
