package dev.varve.sql.internal.algebra;

import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.window.Window;
import dev.varve.sql.internal.operator.window.WindowFunction;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.order.SortKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Gathers window calls that do not depend on each other into one operator. */
final class Windows {
  private record LayoutKey(List<RexNode> keys, List<Direction> directions) {}

  private final ExpressionCompiler scalars;
  private final int inputWidth;
  private final List<LayoutKey> layoutKeys = new ArrayList<>();
  private final List<Window.Layout> layouts = new ArrayList<>();
  private final List<Window.Call> calls = new ArrayList<>();

  Windows(ExpressionCompiler scalars, int inputWidth) {
    this.scalars = scalars;
    this.inputWidth = inputWidth;
  }

  /** Adds a call, whose result is the operator's next column. */
  void add(Meaning.Windowed meaning, List<RexNode> nodes) {
    List<Expression> operands = scalars.compileAll(nodes);
    int keys = meaning.partitionKeys() + meaning.directions().size();
    LayoutKey key = new LayoutKey(nodes.subList(0, keys), meaning.directions());
    if (!layoutKeys.contains(key)) {
      layoutKeys.add(key);
      layouts.add(
          new Window.Layout(
              operands.subList(0, meaning.partitionKeys()),
              SortKey.zip(operands.subList(meaning.partitionKeys(), keys), meaning.directions())));
    }
    WindowFunction function = meaning.builder().apply(operands.subList(keys, operands.size()));
    calls.add(new Window.Call(meaning.name(), function, layoutKeys.indexOf(key)));
  }

  Operator over(Operator input) {
    return new Window(input, inputWidth, layouts, calls);
  }
}
