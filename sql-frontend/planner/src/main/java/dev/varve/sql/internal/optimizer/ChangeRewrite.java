package dev.varve.sql.internal.optimizer;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.TableChanges;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.expression.RowId;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.CalciteTypes;
import dev.varve.sql.internal.logical.LogicalChangeRecords;
import dev.varve.sql.internal.logical.LogicalChangeScan;
import dev.varve.sql.internal.logical.LogicalFunctionScan;
import dev.varve.sql.internal.logical.LogicalLateralJoin;
import dev.varve.sql.internal.logical.LogicalLimit;
import dev.varve.sql.internal.logical.LogicalRecursion;
import dev.varve.sql.internal.logical.LogicalScan;
import dev.varve.sql.internal.logical.LogicalShared;
import dev.varve.sql.internal.logical.LogicalTuples;
import dev.varve.sql.internal.logical.LogicalViewChanges;
import dev.varve.sql.internal.logical.LogicalWindows;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.timetravel.ChangeInformation;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;

/**
 * Derives the changes of a query from those of its tables, so that their cost follows the change.
 *
 * <p>Each node gets a plan for all its rows and a plan for its <i>touched</i> rows, once before the
 * interval and once after. Every row ends in an id. The rows that are not touched are the same on
 * both sides, so the touched rows alone give the change records.
 *
 * <ul>
 *   <li>A table's touched rows are those that were written.
 *   <li>A joined row is touched if either part is. A row without a partner is touched if it is
 *       itself, or if a touched row of the other input matches it, before or after.
 *   <li>A group or a window's partition is touched as a whole if any row of it is.
 * </ul>
 *
 * <p>A plan for all rows is only ever joined with touched rows, whose keys reach the tables'
 * indexes as a runtime filter.
 */
final class ChangeRewrite {

  private final LogicalViewChanges changes;
  private final Map<LogicalShared, Trace> shared = new HashMap<>();

  /** A node's rows at one end of the interval. */
  private record State(RelNode all, RelNode touched) {
    State map(UnaryOperator<RelNode> step) {
      return new State(step.apply(all), step.apply(touched));
    }

    RelNode untouched() {
      int width = Algebra.width(all);
      RexNode otherId = new RexInputRef(2 * width - 1, idOf(touched).getType());
      RexNode sameRow = Operations.compare(Comparison.Test.EQUAL, idOf(all), otherId);
      return Algebra.join(JoinRelType.ANTI, all, touched, List.of(sameRow));
    }
  }

  private record Trace(State before, State after) {
    Trace map(UnaryOperator<RelNode> step) {
      return new Trace(before.map(step), after.map(step));
    }

    /** For rows that several plans read. */
    Trace shared() {
      return map(rows -> rows.getInputs().isEmpty() ? rows : new LogicalShared("Traced", rows));
    }

    RelNode everTouched() {
      return Algebra.unionAll(List.of(before.touched, after.touched));
    }
  }

  private ChangeRewrite(LogicalViewChanges changes) {
    this.changes = changes;
  }

  /** The plan of the change records, given the optimized plan of the query. */
  static RelNode records(LogicalViewChanges changes, RelNode query) {
    Trace trace = new ChangeRewrite(changes).trace(query);
    if (changes.subject == LogicalViewChanges.Subject.VIEW) {
      return new LogicalChangeRecords(
          trace.before.touched, trace.after.touched, changes.getRowType());
    }
    return Algebra.unionAll(
        List.of(
            asRecords(trace.before.touched, "DELETE"), asRecords(trace.after.touched, "INSERT")));
  }

  private static RelNode asRecords(RelNode rows, String action) {
    List<RexNode> values = new ArrayList<>(valuesOf(rows));
    values.add(Operations.literal(Value.of(TableChanges.METADATA.get(0).type(), action)));
    values.add(Operations.literal(Value.of(false)));
    return withId(rows, values, idOf(rows));
  }

  private Trace trace(RelNode node) {
    if (Algebra.expressionsOf(node).stream().anyMatch(Operations::hasSubquery)) {
      throw refusal("a subquery outside FROM");
    }
    if (node instanceof LogicalScan scan) {
      return table(scan);
    } else if (node instanceof LogicalShared named) {
      if (!shared.containsKey(named)) {
        shared.put(named, trace(named.definition).shared());
      }
      return requireNonNull(shared.get(named));
    } else if (node instanceof LogicalSort sort) {
      return trace(sort.getInput());
    } else if (node instanceof LogicalFilter filter) {
      return trace(filter.getInput())
          .map(rows -> Algebra.filter(rows, List.of(filter.getCondition())));
    } else if (node instanceof LogicalProject project) {
      return trace(project.getInput()).map(rows -> withId(rows, project.getProjects(), idOf(rows)));
    } else if (node instanceof LogicalUnion union) {
      return union(union);
    } else if (node instanceof LogicalJoin join) {
      return join(join);
    } else if (node instanceof LogicalLateralJoin join && join.callsFunction()) {
      return lateral(join);
    } else if (node instanceof LogicalAggregate aggregate) {
      return groups(aggregate);
    } else if (node instanceof LogicalWindows windows) {
      return partitions(windows);
    } else if (node instanceof LogicalTuples tuples) {
      return constants(tuples);
    }
    throw refusal(nameOf(node));
  }

  private static String nameOf(RelNode node) {
    if (node instanceof LogicalLimit) {
      return "LIMIT";
    } else if (node instanceof SetOp operation) {
      return operation.kind.name();
    } else if (node instanceof LogicalRecursion) {
      return "a recursive CTE";
    } else if (node instanceof LogicalChangeScan || node instanceof LogicalChangeRecords) {
      return "CHANGES or a stream";
    }
    return "LATERAL or a table function";
  }

  private Trace table(LogicalScan scan) {
    if (scan.at != null) {
      throw refusal("AT or BEFORE");
    }
    Function<LogicalChangeScan.Part, RelNode> read =
        part ->
            new LogicalChangeScan(scan.getCluster(), scan.table, changes.interval, part, scan.site);
    RelNode before = read.apply(LogicalChangeScan.Part.BEFORE);
    RelNode inserted = read.apply(LogicalChangeScan.Part.INSERTED);
    // Where only inserts count, a row that was there at the start can still find a new partner.
    RelNode after =
        changes.interval.information() == ChangeInformation.APPEND_ONLY
            ? Algebra.unionAll(List.of(before, inserted))
            : read.apply(LogicalChangeScan.Part.AFTER);
    return new Trace(
        new State(before, read.apply(LogicalChangeScan.Part.DELETED)), new State(after, inserted));
  }

  private Trace constants(LogicalTuples tuples) {
    requireDynamicTable("VALUES or a SELECT without FROM");
    List<Field> fields = new ArrayList<>();
    for (RexNode value : tuples.rows.get(0)) {
      fields.add(new Field("COLUMN" + (fields.size() + 1), CalciteTypes.typeOf(value)));
    }
    fields.add(TableChanges.ROW_ID);
    List<List<RexNode>> rows = new ArrayList<>();
    for (List<RexNode> row : tuples.rows) {
      rows.add(append(row, newId(List.of(number(rows.size())))));
    }
    RelNode all = new LogicalTuples(tuples.getCluster(), fields, rows);
    State state = new State(all, new LogicalLimit(all, number(0), number(0), changes.site));
    return new Trace(state, state);
  }

  private Trace union(LogicalUnion union) {
    if (!union.all) {
      requireDynamicTable("UNION");
      return trace(Algebra.distinct(Algebra.unionAll(union.getInputs())));
    }
    List<Trace> branches = new ArrayList<>();
    for (RelNode input : union.getInputs()) {
      RexNode branch = number(branches.size());
      branches.add(
          trace(input)
              .map(rows -> withId(rows, valuesOf(rows), newId(List.of(branch, idOf(rows))))));
    }
    Function<List<State>, State> combine =
        states ->
            new State(
                Algebra.unionAll(states.stream().map(State::all).toList()),
                Algebra.unionAll(states.stream().map(State::touched).toList()));
    return new Trace(
        combine.apply(Lists.transform(branches, Trace::before)),
        combine.apply(Lists.transform(branches, Trace::after)));
  }

  private Trace join(LogicalJoin join) {
    if (Algebra.isAsOf(join)) {
      throw refusal("ASOF JOIN");
    }
    if (join.getJoinType() != JoinRelType.INNER) {
      requireDynamicTable(
          join.getJoinType().isOuterJoin() ? "an outer join" : "a subquery or an outer join");
    }
    JoinTrace trace =
        new JoinTrace(join, trace(join.getLeft()).shared(), trace(join.getRight()).shared());
    return new Trace(trace.state(Trace::before), trace.state(Trace::after));
  }

  /** The inputs of a join, each of whose rows ends in its id. */
  private static final class JoinTrace {
    private final JoinRelType type;
    private final Trace left;
    private final Trace right;
    private final int leftWidth;
    private final List<RexNode> condition;

    JoinTrace(LogicalJoin join, Trace left, Trace right) {
      int leftId = Algebra.width(join.getLeft());
      this.type = join.getJoinType();
      this.left = left;
      this.right = right;
      this.leftWidth = leftId + 1;
      this.condition = List.of(RexUtil.shift(join.getCondition(), leftId, 1));
    }

    State state(Function<Trace, State> end) {
      State l = end.apply(left);
      State r = end.apply(right);
      RelNode all = join(type, l.all, r.all).withHints(List.of(Algebra.LARGE));
      if (!type.projectsRight()) {
        return new State(all, join(type, affected(l, right, condition), r.all));
      }
      List<RelNode> touched = new ArrayList<>();
      touched.add(join(JoinRelType.INNER, l.touched, r.all));
      touched.add(join(JoinRelType.INNER, l.untouched(), r.touched));
      if (type.generatesNullsOnRight()) {
        RelNode rows = join(JoinRelType.LEFT, affected(l, right, condition), r.all);
        touched.add(Algebra.filter(rows, List.of(Operations.isNull(idOf(rows)))));
      }
      if (type.generatesNullsOnLeft()) {
        RelNode rows = join(JoinRelType.RIGHT, l.all, affected(r, left, mirroredCondition()));
        touched.add(Algebra.filter(rows, List.of(Operations.isNull(idOf(l.all)))));
      }
      return new State(all, Algebra.unionAll(touched)).map(this::withOneId);
    }

    private LogicalJoin join(JoinRelType kind, RelNode leftRows, RelNode rightRows) {
      return Algebra.join(kind, leftRows, rightRows, condition);
    }

    /** The rows of one input that are touched, or that may have gained or lost a partner. */
    private static RelNode affected(State own, Trace other, List<RexNode> condition) {
      RelNode matching =
          Algebra.join(JoinRelType.SEMI, own.untouched(), other.everTouched(), condition);
      return Algebra.unionAll(List.of(own.touched, matching));
    }

    private List<RexNode> mirroredCondition() {
      int rightWidth = Algebra.width(right.before.all);
      return List.of(
          Operations.moveColumns(
              condition.get(0),
              column -> column < leftWidth ? column + rightWidth : column - leftWidth));
    }

    private RelNode withOneId(RelNode rows) {
      List<RexNode> values = new ArrayList<>(valuesOf(rows));
      RexNode leftId = values.remove(leftWidth - 1);
      return withId(rows, values, newId(List.of(leftId, idOf(rows))));
    }
  }

  /** A table function's rows are touched if the row that they come from is. */
  private Trace lateral(LogicalLateralJoin join) {
    requireDynamicTable("LATERAL or a table function");
    int leftId = Algebra.width(join.getLeft());
    RelNode right = numbered(join.getRight());
    RexNode condition = RexUtil.shift(join.getCondition(), leftId, 1);
    return trace(join.getLeft())
        .map(
            left -> {
              RelNode rows =
                  join.copy(join.getTraitSet(), condition, left, right, join.getJoinType(), false);
              List<RexNode> values = new ArrayList<>(valuesOf(rows));
              RexNode id = values.remove(leftId);
              return withId(rows, values, newId(List.of(id, idOf(rows))));
            });
  }

  /** A table function, perhaps filtered, whose rows end in their place among those of one call. */
  private static RelNode numbered(RelNode node) {
    if (!(node instanceof LogicalFunctionScan function)) {
      return Algebra.filter(numbered(node.getInput(0)), Algebra.expressionsOf(node));
    }
    List<Field> fields = new ArrayList<>();
    for (String name : function.getRowType().getFieldNames()) {
      fields.add(new Field(name, CalciteTypes.typeOf(Algebra.column(function, fields.size()))));
    }
    fields.add(new Field("$PLACE", SqlType.INTEGER));
    LogicalFunctionScan.Body body = function.body;
    return new LogicalFunctionScan(
        function.getCluster(),
        fields,
        function.name,
        function.arguments,
        function.estimate,
        (arguments, run) -> {
          RowBatch rows = body.rows(arguments, run);
          Column places = Column.wrap(LongStream.range(0, rows.size()).toArray());
          return rows.beside(RowBatch.of(rows.size(), places));
        });
  }

  private Trace groups(LogicalAggregate aggregate) {
    requireDynamicTable(
        Algebra.isDistinct(aggregate)
            ? "DISTINCT or GROUP BY"
            : "GROUP BY or an aggregate function");
    if (aggregate.getGroupSets().size() > 1) {
      throw refusal("grouping sets");
    }
    List<RexNode> keys = Algebra.columns(aggregate, 0, aggregate.getGroupCount());
    return byKey(
        trace(aggregate.getInput()),
        keys,
        input -> {
          RelNode groups = aggregate.copy(aggregate.getTraitSet(), List.of(input));
          return withId(groups, Algebra.columns(groups), newId(keys));
        });
  }

  private Trace partitions(LogicalWindows windows) {
    requireDynamicTable("a window function");
    List<RexNode> keys = new ArrayList<>(LogicalWindows.partitionKeysOf(windows.calls.get(0)));
    windows.calls.forEach(call -> keys.retainAll(LogicalWindows.partitionKeysOf(call)));
    return byKey(
        trace(windows.getInput()),
        keys,
        input -> {
          RelNode rows = new LogicalWindows(input, windows.calls);
          List<RexNode> values = new ArrayList<>(Algebra.columns(rows));
          RexNode id = values.remove(Algebra.width(input) - 1);
          return withId(rows, values, id);
        });
  }

  /**
   * For a step whose rows depend only on the input rows with the same key.
   *
   * @param keys expressions that mean the same over the step's input and over its result
   */
  private static Trace byKey(Trace input, List<RexNode> keys, UnaryOperator<RelNode> step) {
    Trace rows = input.shared();
    RelNode touchedKeys = new LogicalShared("Keys", Algebra.project(rows.everTouched(), keys));
    Function<State, State> end =
        state -> {
          RelNode all = step.apply(state.all);
          List<RexNode> sameKey = new ArrayList<>();
          for (RexNode key : keys) {
            RexNode touched = new RexInputRef(Algebra.width(all) + sameKey.size(), key.getType());
            sameKey.add(Operations.compare(Comparison.Test.SAME, key, touched));
          }
          return new State(all, Algebra.join(JoinRelType.SEMI, all, touchedKeys, sameKey));
        };
    return new Trace(end.apply(rows.before), end.apply(rows.after));
  }

  private static RexNode idOf(RelNode rows) {
    return Algebra.column(rows, Algebra.width(rows) - 1);
  }

  private static List<RexNode> valuesOf(RelNode rows) {
    return Algebra.columns(rows, 0, Algebra.width(rows) - 1);
  }

  private static RelNode withId(RelNode rows, List<RexNode> values, RexNode id) {
    return Algebra.project(rows, append(values, id));
  }

  private static RexNode newId(List<RexNode> parts) {
    return Operations.call(RowId.class, TableChanges.ROW_ID.type(), parts, RowId::new);
  }

  private static RexNode number(int value) {
    return Operations.literal(Value.of(value));
  }

  private static List<RexNode> append(List<RexNode> values, RexNode last) {
    return Stream.concat(values.stream(), Stream.of(last)).toList();
  }

  /** Snowflake tracks less on a view than it refreshes incrementally, and so does Varve. */
  private void requireDynamicTable(String construct) {
    if (changes.subject != LogicalViewChanges.Subject.DYNAMIC_TABLE) {
      throw refusal(construct);
    }
  }

  private SqlError refusal(String construct) {
    return changes.site.locate(
        NOT_SUPPORTED.error(
            "Change tracking is not supported on a view with %s. It can follow projections,"
                + " filters, inner and cross joins, and UNION ALL.",
            construct));
  }
}
