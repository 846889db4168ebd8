package dev.varve.sql.internal.physical;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.join.AdaptiveJoin;
import dev.varve.sql.internal.operator.join.JoinCondition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * The inputs and terms of a run of inner joins. It compiles the condition between any two sets of
 * the inputs when a running plan first asks for it.
 */
final class JoinGraph implements AdaptiveJoin.Conditions {
  /** Choosing an order takes time by the cube of the inputs. */
  private static final int MAX_INPUTS = 32;

  private final List<Input> inputs;

  /** Over the columns of all the inputs, in their order. */
  private final List<RexNode> terms;

  private final boolean hasKeys;
  private final Map<List<List<Integer>>, JoinCondition> compiled = new ConcurrentHashMap<>();

  private record Input(Operator rows, List<String> columnNames) {}

  private JoinGraph(List<Input> inputs, List<RexNode> terms, boolean hasKeys) {
    this.hasKeys = hasKeys;
    this.inputs = inputs;
    this.terms = terms;
  }

  static JoinGraph of(Operator rows, List<String> columnNames) {
    return new JoinGraph(List.of(new Input(rows, List.copyOf(columnNames))), List.of(), false);
  }

  /** This graph joined with another on terms that have no subquery. */
  JoinGraph join(JoinGraph right, List<RexNode> condition, boolean onKeys) {
    int width = offsetOf(inputs.size());
    List<RexNode> all = new ArrayList<>(terms);
    right.terms.forEach(term -> all.add(RexUtil.shift(term, width)));
    all.addAll(condition);
    return new JoinGraph(
        Stream.concat(inputs.stream(), right.inputs.stream()).toList(),
        all,
        hasKeys || right.hasKeys || onKeys);
  }

  boolean isWorthOrdering() {
    return hasKeys && inputs.size() > 2 && inputs.size() <= MAX_INPUTS;
  }

  List<AdaptiveJoin.Input> inputs() {
    return inputs.stream()
        .map(input -> new AdaptiveJoin.Input(input.rows(), input.columnNames().size()))
        .toList();
  }

  @Override
  public JoinCondition between(List<Integer> left, List<Integer> right) {
    return compiled.computeIfAbsent(List.of(left, right), key -> compile(left, right));
  }

  private JoinCondition compile(List<Integer> left, List<Integer> right) {
    Map<Integer, Integer> places = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (int input : Iterables.concat(left, right)) {
      int column = offsetOf(input);
      for (String name : inputs.get(input).columnNames()) {
        places.put(column++, names.size());
        names.add(name);
      }
    }
    int leftWidth = left.stream().mapToInt(input -> inputs.get(input).columnNames().size()).sum();
    List<RexNode> ready = new ArrayList<>();
    for (RexNode term : terms) {
      if (places.keySet().containsAll(RelOptUtil.InputFinder.bits(term).asList())) {
        RexNode moved = Operations.moveColumns(term, column -> requireNonNull(places.get(column)));
        // A term within one side has been tested there, unless that side is a lone input.
        boolean tested =
            (left.size() > 1 && Operations.readsOnly(moved, 0, leftWidth))
                || (right.size() > 1 && Operations.readsOnly(moved, leftWidth, names.size()));
        if (!tested) {
          ready.add(moved);
        }
      }
    }
    ExpressionCompiler scalars =
        new ExpressionCompiler(
            names,
            (query, operands) -> {
              throw new IllegalStateException("A graph has no subquery");
            });
    return JoinTerms.split(ready, leftWidth, scalars);
  }

  private int offsetOf(int input) {
    return inputs.subList(0, input).stream().mapToInt(one -> one.columnNames().size()).sum();
  }
}
