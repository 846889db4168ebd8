package dev.varve.sql.internal.physical;

import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.Conversion;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Dependencies;
import dev.varve.sql.internal.logical.LogicalWindows;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.logical.WindowFrame;
import dev.varve.sql.internal.operator.Aggregation;
import dev.varve.sql.internal.operator.Distinct;
import dev.varve.sql.internal.operator.HashAggregate;
import dev.varve.sql.internal.operator.join.RangeSearch;
import dev.varve.sql.internal.operator.join.RunningAggregate;
import dev.varve.sql.internal.operator.window.Frame;
import dev.varve.sql.internal.operator.window.Window;
import dev.varve.sql.internal.operator.window.WindowFunction;
import dev.varve.sql.internal.operator.window.WindowFunctions;
import dev.varve.sql.internal.order.SortKey;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Compiles groups and windows. */
final class AggregateCompiler {
  private final Compiler compiler;

  AggregateCompiler(Compiler compiler) {
    this.compiler = compiler;
  }

  Compiled compile(LogicalAggregate aggregate) {
    RelNode input = aggregate.getInput();
    if (Algebra.isDistinct(aggregate) && aggregate.getGroupCount() > 0) {
      return compiler.compile(input).then(Distinct::new);
    }
    Algebra.Selection selection =
        aggregate.getGroupCount() == 0 ? Algebra.selection(input, Algebra.columns(input)) : null;
    if (selection != null) {
      return overFilter(aggregate, selection);
    }
    return hashed(aggregate, compiler.compile(input));
  }

  private Compiled hashed(LogicalAggregate aggregate, Compiled input) {
    List<Expression> columns =
        compileAll(aggregate.getInput(), Algebra.columns(aggregate.getInput()));
    List<ColumnRef> keys = columnRefs(columns.subList(0, aggregate.getGroupCount()));
    List<BitSet> groupings =
        aggregate.getGroupSets().stream().map(ImmutableBitSet::toBitSet).toList();
    List<HashAggregate.Measure> measures = measures(aggregate, columns);
    return input.then(rows -> new HashAggregate(rows, keys, groupings, measures));
  }

  /** In a correlated subquery, one sweep may give the aggregates of all the outer rows. */
  private Compiled overFilter(LogicalAggregate aggregate, Algebra.Selection selection) {
    LogicalFilter filter = selection.filter();
    Compiled rows = compiler.compile(filter.getInput());
    Compiled general =
        hashed(aggregate, projected(aggregate.getInput(), compiler.filter(filter, rows)));
    OuterSearch search = OuterSearch.of(filter, rows, compiler);
    if (search == null
        || !search.isOneSided()
        || !Dependencies.ofAll(selection.values()).isNone()) {
      return general;
    }
    List<HashAggregate.Measure> measures =
        measures(aggregate, compileAll(filter, selection.values()));
    if (!measures.stream().allMatch(RunningAggregate::canCompute)) {
      return general;
    }
    List<Aggregation> calls = measures.stream().map(Aggregation.class::cast).toList();
    RangeSearch range = search.over(rows.spooled("Once").operator());
    return general.then(eachTime -> new RunningAggregate(range, calls, eachTime));
  }

  /** Some projections over rows that are compiled already. */
  private Compiled projected(RelNode node, Compiled rows) {
    return node instanceof LogicalProject project
        ? compiler.project(project, projected(project.getInput(), rows))
        : rows;
  }

  private List<Expression> compileAll(RelNode input, List<RexNode> values) {
    return compiler.scalars(input).compileAll(values);
  }

  /** The calls of an aggregate, given the expression for each column of its input. */
  private static List<HashAggregate.Measure> measures(
      LogicalAggregate aggregate, List<Expression> columns) {
    List<HashAggregate.Measure> measures = new ArrayList<>();
    for (org.apache.calcite.rel.core.AggregateCall call : aggregate.getAggCallList()) {
      List<Expression> operands = call.getArgList().stream().map(columns::get).toList();
      measures.add(
          Operations.of(call) instanceof Operation.Aggregate function
              ? aggregation(function, operands)
              : new HashAggregate.Grouping(columnRefs(operands)));
    }
    return measures;
  }

  private static List<ColumnRef> columnRefs(List<Expression> columns) {
    return columns.stream().map(ColumnRef.class::cast).toList();
  }

  private static Aggregation aggregation(Operation.Aggregate call, List<Expression> operands) {
    int count = operands.size() - call.order().size();
    return new Aggregation(
        call.name(),
        call.function(),
        Conversion.ofEach(operands.subList(0, count), call.function().parameters(), call.site()),
        call.distinct(),
        SortKey.zip(operands.subList(count, operands.size()), call.order()),
        call.site());
  }

  Compiled compile(LogicalWindows windows) {
    ExpressionCompiler scalars = compiler.scalars(windows.getInput());
    Map<List<Object>, Integer> layoutNumbers = new HashMap<>();
    List<Window.Layout> layouts = new ArrayList<>();
    List<Window.Call> calls = new ArrayList<>();
    for (RexNode call : windows.calls) {
      Operation.Windowed window = LogicalWindows.windowOf(call);
      List<RexNode> nodes = Operations.operandsOf(call);
      List<Expression> operands = scalars.compileAll(nodes);
      int keys = window.partitionKeys() + window.order().size();
      int layout =
          layoutNumbers.computeIfAbsent(
              List.of(nodes.subList(0, keys), window.order()), absent -> layouts.size());
      if (layout == layouts.size()) {
        layouts.add(
            new Window.Layout(
                operands.subList(0, window.partitionKeys()),
                SortKey.zip(operands.subList(window.partitionKeys(), keys), window.order())));
      }
      WindowFunction function = function(window, operands.subList(keys, operands.size()));
      calls.add(new Window.Call(window.name(), function, layout));
    }
    int width = Algebra.width(windows.getInput());
    return scalars.operator(
        compiler.compile(windows.getInput()), rows -> new Window(rows, width, layouts, calls));
  }

  private static WindowFunction function(Operation.Windowed window, List<Expression> operands) {
    WindowFrame written = window.frame();
    int count = operands.size() - (written == null ? 0 : written.operandCount());
    List<Expression> arguments = operands.subList(0, count);
    Iterator<Expression> edges = operands.listIterator(count);
    boolean isRunning = window.aggregate() != null && !window.order().isEmpty();
    Frame frame =
        written != null
            ? new Frame(bound(written.start(), edges), bound(written.end(), edges))
            : isRunning ? Frame.RUNNING : Frame.WHOLE;
    return window.aggregate() != null
        ? WindowFunctions.aggregate(aggregation(window.aggregate(), arguments), frame)
        : WindowFunctions.named(
            window.name(),
            arguments,
            new WindowFunctions.Options(
                window.ignoreNulls(), window.fromLast(), frame, window.site()));
  }

  private static Frame.Bound bound(WindowFrame.Edge edge, Iterator<Expression> operands) {
    return switch (edge.kind()) {
      case UNBOUNDED -> new Frame.Unbounded();
      case ROWS -> new Frame.RowOffset(edge.rows());
      case PEERS -> new Frame.Peers();
      case VALUE ->
          new Frame.KeyValue(
              new Comparison(Comparison.Test.EQUAL, operands.next(), operands.next()));
    };
  }
}
