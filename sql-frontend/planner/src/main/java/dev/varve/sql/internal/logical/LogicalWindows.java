package dev.varve.sql.internal.logical;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** Adds a column to its input for each of some calls of {@link Operation.Windowed}. */
public final class LogicalWindows extends SingleRel implements Evaluating {
  public final List<RexNode> calls;

  public LogicalWindows(RelNode input, List<RexNode> calls) {
    super(input.getCluster(), input.getTraitSet(), input);
    this.calls = calls;
    List<String> names = new ArrayList<>(input.getRowType().getFieldNames());
    List<RelDataType> types = new ArrayList<>(RelOptUtil.getFieldTypeList(input.getRowType()));
    for (RexNode call : calls) {
      names.add(windowOf(call).name());
      types.add(call.getType());
    }
    this.rowType = CalciteTypes.rowOf(names, types);
  }

  public static Operation.Windowed windowOf(RexNode call) {
    return (Operation.Windowed) requireNonNull(Operations.of(call));
  }

  public static List<RexNode> partitionKeysOf(RexNode call) {
    return Operations.operandsOf(call).subList(0, windowOf(call).partitionKeys());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new LogicalWindows(sole(inputs), calls);
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("calls", calls);
  }

  @Override
  public List<RexNode> expressions() {
    return calls;
  }
}
