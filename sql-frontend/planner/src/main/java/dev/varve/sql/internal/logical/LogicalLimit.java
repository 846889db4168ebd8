package dev.varve.sql.internal.logical;

import dev.varve.sql.internal.execution.SourceLocation;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexNode;

/** LIMIT and OFFSET. Each is a constant, which sets no bound if it is NULL. */
public final class LogicalLimit extends SingleRel implements Evaluating {
  public final RexNode count;
  public final RexNode offset;
  public final SourceLocation site;

  public LogicalLimit(RelNode input, RexNode count, RexNode offset, SourceLocation site) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.count = count;
    this.offset = offset;
    this.site = site;
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new LogicalLimit(sole(inputs), count, offset, site);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("count", count).item("offset", offset);
  }

  @Override
  public List<RexNode> expressions() {
    return List.of(count, offset);
  }
}
