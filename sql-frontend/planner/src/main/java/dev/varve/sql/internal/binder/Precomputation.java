package dev.varve.sql.internal.binder;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalWindows;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Adds the nodes that compute, below a projection, what it cannot evaluate by itself: window calls,
 * and volatile items that it uses more than once. Each comes after those that it reads.
 */
final class Precomputation {
  /**
   * Marks a volatile select item, so that it is evaluated once per row however often its alias is
   * used.
   */
  record Drawn(int item) {}

  private final Multiset<RexNode> draws = HashMultiset.create();
  private final Map<RexNode, RexNode> columns = new HashMap<>();

  /** Window calls whose columns will follow those of {@code rows}. */
  private final List<RexNode> windows = new ArrayList<>();

  private RelNode rows;

  private Precomputation(RelNode rows) {
    this.rows = rows;
  }

  static RelNode project(RelNode input, List<RexNode> values, List<String> names) {
    Precomputation added = new Precomputation(input);
    values.forEach(added::countDraws);
    List<RexNode> rest = values.stream().map(added::extract).toList();
    added.finishWindows();
    return Algebra.project(added.rows, rest, names);
  }

  private void countDraws(RexNode node) {
    if (Operations.formOf(node) instanceof Drawn) {
      draws.add(node);
    }
    Operations.operandsOf(node).forEach(this::countDraws);
  }

  private RexNode extract(RexNode value) {
    return Operations.replace(value, this::columnFor);
  }

  private @Nullable RexNode columnFor(RexNode node) {
    boolean isWindow = Operations.of(node) instanceof Operation.Windowed;
    if (!isWindow && !(Operations.formOf(node) instanceof Drawn && draws.count(node) > 1)) {
      return null;
    }
    RexNode column = columns.get(node);
    if (column == null) {
      List<RexNode> operands = Operations.operandsOf(node).stream().map(this::extract).toList();
      RexNode call = ((RexCall) node).clone(node.getType(), operands);
      column = isWindow ? addWindow(call) : addDraw(call);
      columns.put(node, column);
    }
    return column;
  }

  private RexNode addWindow(RexNode call) {
    if (RelOptUtil.InputFinder.bits(call).length() > Algebra.width(rows)) {
      finishWindows();
    }
    windows.add(call);
    return new RexInputRef(Algebra.width(rows) + windows.size() - 1, call.getType());
  }

  private RexNode addDraw(RexNode call) {
    finishWindows();
    rows =
        Algebra.project(
            rows, Stream.concat(Algebra.columns(rows).stream(), Stream.of(call)).toList());
    return Algebra.column(rows, Algebra.width(rows) - 1);
  }

  private void finishWindows() {
    if (!windows.isEmpty()) {
      rows = new LogicalWindows(rows, List.copyOf(windows));
      windows.clear();
    }
  }
}
