package dev.varve.sql.internal.optimizer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.LogicalFunctionScan;
import dev.varve.sql.internal.logical.LogicalLateralJoin;
import dev.varve.sql.internal.logical.LogicalLimit;
import dev.varve.sql.internal.logical.LogicalRecursion;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.logical.LogicalWindows;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Finds what keeps Snowflake from refreshing a query incrementally. Varve could refresh any query;
 * it asks so that a definition, or a stream on it, that Snowflake would refuse fails here too.
 *
 * <p>Most obstacles are a node or a call. The clock and a table function's SEQ are one only if they
 * are used, so each column notes whether its value comes from either.
 */
final class Incrementality {
  private static final ImmutableSet<String> CLOCK =
      ImmutableSet.of(
          "CURRENT_DATE",
          "CURRENT_TIME",
          "CURRENT_TIMESTAMP",
          "GETDATE",
          "LOCALTIME",
          "LOCALTIMESTAMP",
          "SYSDATE",
          "SYSTIMESTAMP");

  private static final ImmutableSet<String> UNREPEATABLE =
      ImmutableSet.of(
          "ANY_VALUE",
          "CURRENT_ACCOUNT",
          "CURRENT_REGION",
          "CURRENT_ROLE",
          "CURRENT_SESSION",
          "CURRENT_USER",
          "CURRENT_WAREHOUSE",
          "LAST_QUERY_ID",
          "RANDOM");

  private static final String SEQ = "the SEQ column of a table function";

  private final Map<LogicalShared, Map<Integer, String>> shared = new HashMap<>();
  private final List<String> obstacles = new ArrayList<>();

  private Incrementality() {}

  static Optional<String> obstacleIn(RelNode query) {
    Incrementality search = new Incrementality();
    search.obstacles.addAll(search.visit(query).values());
    return search.obstacles.stream().findFirst();
  }

  /** Notes the obstacles in a plan, and gives the columns that are one if they are selected. */
  private Map<Integer, String> visit(RelNode node) {
    if (node instanceof LogicalShared named) {
      if (!shared.containsKey(named)) {
        shared.put(named, visit(named.definition));
      }
      return requireNonNull(shared.get(named));
    }
    constructOf(node).ifPresent(obstacles::add);
    Algebra.expressionsOf(node).forEach(this::checkCalls);
    Map<Integer, String> inputs = new TreeMap<>();
    int width = 0;
    for (RelNode input : node.getInputs()) {
      int offset = node instanceof Join ? width : 0;
      visit(input).forEach((column, origin) -> inputs.put(offset + column, origin));
      width += Algebra.width(input);
    }
    if (node instanceof LogicalProject project) {
      return originsOf(project.getProjects(), 0, inputs);
    } else if (node instanceof LogicalAggregate aggregate) {
      return grouped(aggregate, inputs);
    } else if (node instanceof LogicalWindows windows) {
      inputs.putAll(originsOf(windows.calls, width, inputs));
    } else if (node instanceof LogicalFunctionScan) {
      int seq = node.getRowType().getFieldNames().indexOf("SEQ");
      return seq < 0 ? Map.of() : Map.of(seq, SEQ);
    } else if (originsOf(Algebra.expressionsOf(node), 0, inputs).containsValue(SEQ)) {
      obstacles.add(SEQ);
    }
    return inputs;
  }

  private Map<Integer, String> grouped(LogicalAggregate aggregate, Map<Integer, String> inputs) {
    int keys = aggregate.getGroupCount();
    obstacles.addAll(originsOf(Algebra.columns(aggregate, 0, keys), 0, inputs).values());
    Map<Integer, String> origins = new TreeMap<>();
    for (int i = 0; i < aggregate.getAggCallList().size(); i++) {
      AggregateCall call = aggregate.getAggCallList().get(i);
      check(Operations.of(call));
      for (int argument : call.getArgList()) {
        if (inputs.containsKey(argument)) {
          origins.put(keys + i, inputs.get(argument));
        }
      }
    }
    return origins;
  }

  /** For values that become the columns from {@code first} on, what each comes from. */
  private static Map<Integer, String> originsOf(
      List<RexNode> values, int first, Map<Integer, String> inputs) {
    Map<Integer, String> origins = new TreeMap<>();
    for (int i = 0; i < values.size(); i++) {
      int column = first + i;
      originOf(values.get(i), inputs).ifPresent(origin -> origins.put(column, origin));
    }
    return origins;
  }

  private static Optional<String> originOf(RexNode value, Map<Integer, String> inputs) {
    if (value instanceof RexInputRef column) {
      return Optional.ofNullable(inputs.get(column.getIndex()));
    } else if (Operations.formOf(value) instanceof Operation.Called call
        && CLOCK.contains(call.name())) {
      return Optional.of(call.name() + " outside WHERE, HAVING and QUALIFY");
    }
    return Operations.operandsOf(value).stream()
        .flatMap(operand -> originOf(operand, inputs).stream())
        .findFirst();
  }

  private void checkCalls(RexNode value) {
    check(Operations.of(value));
    Operations.operandsOf(value).forEach(this::checkCalls);
  }

  private void check(@Nullable Operation operation) {
    String name = "";
    if (operation instanceof Operation.Query) {
      obstacles.add("a subquery outside FROM");
    } else if (operation instanceof Operation.Aggregate aggregate) {
      name = aggregate.name();
    } else if (operation instanceof Operation.Windowed window) {
      name = window.name();
    } else if (operation != null && operation.form() instanceof Operation.Called call) {
      name = call.name();
    }
    if (UNREPEATABLE.contains(name)) {
      obstacles.add(name);
    }
  }

  private static Optional<String> constructOf(RelNode node) {
    if (node instanceof LogicalLimit) {
      return Optional.of("LIMIT");
    } else if (node instanceof LogicalRecursion) {
      return Optional.of("a recursive CTE");
    } else if (node instanceof SetOp operation && operation.kind != SqlKind.UNION) {
      return Optional.of(operation.kind.name());
    } else if (node instanceof LogicalAggregate groups && groups.getGroupSets().size() > 1) {
      return Optional.of("ROLLUP, CUBE or GROUPING SETS");
    } else if (node instanceof Hintable hinted && hinted.getHints().contains(Algebra.UNPIVOTED)) {
      return Optional.of("UNPIVOT");
    } else if (node instanceof LogicalLateralJoin join && !join.callsFunction()) {
      return Optional.of("a LATERAL subquery");
    } else if (node instanceof LogicalJoin join && Algebra.isAsOf(join)) {
      return Optional.of("ASOF JOIN");
    } else if (node instanceof LogicalJoin join
        && join.getJoinType().isOuterJoin()
        && Operations.contains(join.getCondition(), Incrementality::isInequality)) {
      return Optional.of("an outer join on an inequality");
    }
    return Optional.empty();
  }

  private static boolean isInequality(RexNode node) {
    return Operations.formOf(node) instanceof Comparison.Test test && !test.isEquality();
  }
}
