package dev.varve.sql.internal.algebra;

import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.window.Window;
import dev.varve.sql.internal.operator.window.WindowFunction;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.order.SortKey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/** Gathers the window calls of a projection into one operator below it. */
final class Windows {
  private record LayoutKey(List<RexNode> keys, List<Direction> directions) {}

  private final Scalars scalars;
  private final int inputWidth;
  private final Set<RexNode> seen = new HashSet<>();
  private final List<LayoutKey> layoutKeys = new ArrayList<>();
  private final List<Window.Layout> layouts = new ArrayList<>();
  private final List<Window.Call> calls = new ArrayList<>();

  Windows(Scalars scalars, int inputWidth) {
    this.scalars = scalars;
    this.inputWidth = inputWidth;
  }

  void collect(RexNode node) {
    if (node instanceof RexOver over) {
      if (seen.add(over)) {
        add(over);
      }
    } else if (node instanceof RexCall call) {
      call.getOperands().forEach(this::collect);
    }
  }

  Operator over(Operator input) {
    return calls.isEmpty() ? input : new Window(input, inputWidth, layouts, calls);
  }

  private void add(RexOver over) {
    Meaning.Windowed meaning =
        (Meaning.Windowed) requireNonNull(Operations.meaningOf(over.getAggOperator()));
    List<Expression> operands = scalars.compileAll(over.getOperands());
    int keys = meaning.partitionKeys() + meaning.directions().size();
    LayoutKey key = new LayoutKey(over.getOperands().subList(0, keys), meaning.directions());
    if (!layoutKeys.contains(key)) {
      layoutKeys.add(key);
      layouts.add(
          new Window.Layout(
              operands.subList(0, meaning.partitionKeys()),
              SortKey.zip(operands.subList(meaning.partitionKeys(), keys), meaning.directions())));
    }
    WindowFunction function = meaning.builder().apply(operands.subList(keys, operands.size()));
    scalars.provide(over, new ColumnRef(inputWidth + calls.size(), meaning.name(), meaning.type()));
    calls.add(new Window.Call(meaning.name(), function, layoutKeys.indexOf(key)));
  }
}
