package dev.varve.sql.internal.algebra;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The operators below a projection that add, as columns, what it cannot evaluate by itself: window
 * calls, and volatile items that it uses more than once. Each comes after those that it reads.
 */
final class Precomputation {
  private final ExpressionCompiler scalars;
  private final List<Expression> columns = new ArrayList<>();
  private final List<UnaryOperator<Operator>> stages = new ArrayList<>();
  private final Multiset<RexNode> draws = HashMultiset.create();

  /** The stage that gives each node its column, counted from 1. */
  private final Map<RexNode, Integer> stageOf = new HashMap<>();

  /** The last stage, if it is one of windows. */
  private @Nullable Windows windows;

  Precomputation(List<RexNode> projection, int inputWidth, ExpressionCompiler scalars) {
    this.scalars = scalars;
    IntStream.range(0, inputWidth).mapToObj(scalars::column).forEach(columns::add);
    projection.forEach(this::countDraws);
    projection.forEach(this::collect);
  }

  Operator over(Operator input) {
    Operator result = input;
    for (UnaryOperator<Operator> stage : stages) {
      result = stage.apply(result);
    }
    return result;
  }

  private void countDraws(RexNode node) {
    if (Operations.formOf(node) instanceof Meaning.Drawn) {
      draws.add(node);
    }
    if (node instanceof RexCall call) {
      call.getOperands().forEach(this::countDraws);
    }
  }

  /** Arranges for what a node needs, and gives the last stage that it reads, or 0. */
  private int collect(RexNode node) {
    if (!(node instanceof RexCall call) || stageOf.containsKey(node)) {
      return stageOf.getOrDefault(node, 0);
    }
    int needed = 0;
    for (RexNode operand : call.getOperands()) {
      needed = Math.max(needed, collect(operand));
    }
    if (Operations.meaningOf(call.getOperator()) instanceof Meaning.Windowed meaning) {
      if (windows == null || needed == stages.size()) {
        windows = new Windows(scalars, columns.size());
        stages.add(windows::over);
      }
      windows.add(meaning, call.getOperands());
      return addColumn(call, meaning.name(), meaning.type());
    }
    if (draws.count(call) > 1) {
      Expression value = scalars.compile(call);
      List<Expression> all = Stream.concat(columns.stream(), Stream.of(value)).toList();
      stages.add(input -> Project.eager(input, all));
      windows = null;
      return addColumn(call, value.toString(), value.type());
    }
    return needed;
  }

  private int addColumn(RexNode node, String name, SqlType type) {
    ColumnRef column = new ColumnRef(columns.size(), name, type);
    columns.add(column);
    scalars.provide(node, column);
    stageOf.put(node, stages.size());
    return stages.size();
  }
}
