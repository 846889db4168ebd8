package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Operation;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.syntax.query.AllItems;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * The grouping of one SELECT: its keys, its aggregates, and the check that it reads nothing else.
 */
final class GroupBy {
  private static final int MAX_GROUPING_SETS = 4_096;

  private final SqlSelect select;
  private final List<FromColumns.Attribute> selected;
  private final ExpressionBinder expressions;

  /** The place of each column of the aggregate's input: the keys, then the aggregates' operands. */
  private final Map<RexNode, Integer> inputs = new LinkedHashMap<>();

  /** The grouping keys that expressions read as columns. Constant keys are left out. */
  private final Map<RexNode, Integer> keys = new HashMap<>();

  private final Map<RexNode, Integer> calls = new LinkedHashMap<>();
  private final List<ImmutableBitSet> groupings;
  private final int keyCount;

  /** With no GROUP BY, all rows are one group. */
  GroupBy(SqlSelect select, List<FromColumns.Attribute> selected, ExpressionBinder expressions) {
    this.select = select;
    this.selected = selected;
    this.expressions = expressions;
    groupings = product(select.getGroup() == null ? List.of() : select.getGroup());
    keyCount = inputs.size();
    if (Set.copyOf(groupings).size() < groupings.size()) {
      throw error(NOT_SUPPORTED.error("Repeating a grouping set is not supported."));
    }
  }

  /** A key of GROUP BY or ORDER BY, where a whole number is a position in the select list. */
  static BoundExpression itemOrExpression(
      SqlNode key, List<FromColumns.Attribute> selected, ExpressionBinder expressions) {
    if (!(key instanceof SqlNumericLiteral number) || !number.isInteger()) {
      return expressions.resolve(key);
    }
    BigDecimal position = number.getValueAs(BigDecimal.class);
    if (position.signum() <= 0 || position.compareTo(BigDecimal.valueOf(selected.size())) > 0) {
      throw expressions
          .scope()
          .error(
              key,
              INVALID_QUERY.error(
                  "The select list has no item %s: it has %d.", position, selected.size()));
    }
    return selected.get(position.intValue() - 1).term();
  }

  /** Rewrites an expression to read the groups. Throws if it reads a column that is not grouped. */
  RexNode overGroups(RexNode expression) {
    return Operations.replace(expression, this::columnOfGroups);
  }

  /** The groups of the given rows, with the aggregates that {@link #overGroups} has met. */
  RelNode aggregate(RelNode rows) {
    RelNode input = Algebra.project(rows, List.copyOf(inputs.keySet()));
    return Algebra.aggregate(input, keyCount, groupings, List.copyOf(calls.keySet()));
  }

  private @Nullable RexNode columnOfGroups(RexNode node) {
    Integer key = keys.get(node);
    if (key != null) {
      return new RexInputRef(key, node.getType());
    }
    if (node instanceof BoundExpression.WrittenColumn column) {
      SqlError error =
          INVALID_QUERY.error(
              "%s is neither in GROUP BY nor inside an aggregate function. Add it to GROUP BY, or"
                  + " aggregate it, for example with ANY_VALUE.",
              column.writtenName);
      throw expressions.scope().error(column.use, error);
    }
    if (node instanceof RexInputRef) {
      throw error(INVALID_QUERY.error("A column of USING is not in GROUP BY."));
    }
    Operation operation = Operations.of(node);
    if (!(operation instanceof Operation.Aggregate || operation instanceof Operation.Grouping)) {
      return null;
    }
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : Operations.operandsOf(node)) {
      int place = placeIn(inputs, operand);
      if (operation instanceof Operation.Grouping && place >= keyCount) {
        throw error(INVALID_QUERY.error("The arguments of GROUPING must be keys of the GROUP BY."));
      }
      operands.add(new RexInputRef(place, operand.getType()));
    }
    int place = placeIn(calls, Operations.call(operation, operands));
    return new RexInputRef(keyCount + place, node.getType());
  }

  private static int placeIn(Map<RexNode, Integer> places, RexNode node) {
    return places.computeIfAbsent(node, absent -> places.size());
  }

  /** The grouping sets of a list of elements: one for each choice of a set from every element. */
  private List<ImmutableBitSet> product(List<SqlNode> elements) {
    List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
    for (SqlNode element : elements) {
      sets = product(sets, setsOf(element));
    }
    return sets;
  }

  private List<ImmutableBitSet> product(List<ImmutableBitSet> some, List<ImmutableBitSet> others) {
    if ((long) some.size() * others.size() > MAX_GROUPING_SETS) {
      throw error(
          LIMIT_EXCEEDED.error("GROUP BY can have at most %,d grouping sets.", MAX_GROUPING_SETS));
    }
    return some.stream().flatMap(one -> others.stream().map(one::union)).toList();
  }

  private List<ImmutableBitSet> setsOf(SqlNode element) {
    if (element instanceof AllItems) {
      ImmutableBitSet.Builder all = ImmutableBitSet.builder();
      for (FromColumns.Attribute item : selected) {
        BoundExpression term = item.term();
        if (!term.has(BoundExpression.Trait.AGGREGATE) && !term.has(BoundExpression.Trait.WINDOW)) {
          all.set(key(term, element));
        }
      }
      return List.of(all.build());
    }
    if (element instanceof SqlNodeList) {
      return List.of(ImmutableBitSet.of());
    }
    List<SqlNode> members = element instanceof SqlCall call ? call.getOperandList() : List.of();
    return switch (element.getKind()) {
      case ROW -> product(members);
      case GROUPING_SETS -> members.stream().flatMap(member -> setsOf(member).stream()).toList();
      case ROLLUP -> rollup(members);
      case CUBE -> cube(members);
      default ->
          List.of(
              ImmutableBitSet.of(key(itemOrExpression(element, selected, expressions), element)));
    };
  }

  private List<ImmutableBitSet> rollup(List<SqlNode> members) {
    List<ImmutableBitSet> sets = new ArrayList<>(List.of(ImmutableBitSet.of()));
    for (SqlNode member : members) {
      sets.add(Util.last(sets).union(ImmutableBitSet.union(setsOf(member))));
    }
    return sets;
  }

  private List<ImmutableBitSet> cube(List<SqlNode> members) {
    List<ImmutableBitSet> sets = List.of(ImmutableBitSet.of());
    for (SqlNode member : members) {
      sets = product(sets, List.of(ImmutableBitSet.union(setsOf(member)), ImmutableBitSet.of()));
    }
    return sets;
  }

  private int key(BoundExpression term, SqlNode at) {
    expressions.checkRowValue(term, at, "GROUP BY");
    int place = placeIn(inputs, term.node());
    if (!term.expression().isConstant()) {
      keys.put(term.node(), place);
    }
    return place;
  }

  private SqlError error(SqlError error) {
    return expressions.scope().error(select, error);
  }
}
