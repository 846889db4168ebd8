package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.varve.sql.internal.binder.from.From;
import dev.varve.sql.internal.binder.from.JoinBinder;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.value.Aliases;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.binder.value.SortKeyBinder;
import dev.varve.sql.internal.binder.value.Stars;
import dev.varve.sql.internal.logical.Algebra;
import dev.varve.sql.internal.logical.Operations;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.syntax.query.AllItems;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one SELECT. Its plan is, from the bottom up: FROM, WHERE, the groups, HAVING, the
 * windows, the select list, QUALIFY, DISTINCT and ORDER BY. The select list also computes the
 * conditions and sort keys of the steps above it, as columns that are dropped at the end.
 */
final class SelectBinder {
  private final SqlSelect select;
  private final List<SqlNode> orderBy;
  private final Scope scope;
  private final From from;
  private final List<FromColumns.Attribute> selected = new ArrayList<>();
  private final ListMultimap<String, BoundExpression> aliases = ArrayListMultimap.create();
  private final ExpressionBinder expressions;

  /** The selected expressions, then those that are needed only here. */
  private final List<BoundExpression> computed = new ArrayList<>();

  /** The first place of each expression in {@link #computed}. */
  private final Map<RexNode, Integer> places = new HashMap<>();

  SelectBinder(SqlSelect select, List<SqlNode> orderBy, Scope scope) {
    this.select = select;
    this.orderBy = orderBy;
    this.scope = scope;
    this.from = new JoinBinder(select.getSelectList(), scope).resolve(select.getFrom());
    this.expressions =
        new ExpressionBinder(scope, from.columns()).withAliases(new Aliases.Resolved(aliases));
  }

  BoundTable resolve() {
    select.getSelectList().forEach(this::addItem);
    List<BoundExpression> where = expressions.rowConditions(select.getWhere(), "WHERE");
    List<BoundExpression> having = having();
    List<Integer> filterColumns = new ArrayList<>();
    qualify().forEach(condition -> filterColumns.add(columnFor(condition)));
    Map<Integer, Direction> sortColumns = new LinkedHashMap<>();
    SortKeyBinder order = SortKeyBinder.of(orderBy, this::sortKeys);
    for (int i = 0; i < order.keys().size(); i++) {
      sortColumns.putIfAbsent(columnFor(order.keys().get(i)), order.directions().get(i));
    }
    boolean grouped =
        select.getGroup() != null
            || Stream.concat(computed.stream(), having.stream())
                .anyMatch(term -> term.has(BoundExpression.Trait.AGGREGATE));
    RelNode items =
        items(
            deferDrawn(where, grouped, select.getWhere(), filterColumns),
            grouped,
            deferDrawn(having, false, select.getHaving(), filterColumns));
    RelNode rows =
        Algebra.filter(
            items, Lists.transform(filterColumns, index -> Algebra.column(items, index)));
    if (select.isDistinct()) {
      rows = Algebra.distinct(rows);
    }
    if (!sortColumns.isEmpty()) {
      rows = Algebra.sort(rows, sortColumns);
    }
    if (computed.size() > selected.size()) {
      rows = Algebra.project(rows, Algebra.columns(rows, 0, selected.size()));
    }
    return new BoundTable(
        rows, selected.stream().map(item -> new Field(item.name(), item.term().type())).toList());
  }

  /** The plan up to the select list, which gives the {@link #computed} columns. */
  private RelNode items(List<RexNode> where, boolean grouped, List<RexNode> having) {
    RelNode rows = Algebra.filter(from.rows(), where);
    List<RexNode> values = BoundExpression.nodes(computed);
    if (grouped) {
      GroupBy groups = new GroupBy(select, selected, expressions);
      values = values.stream().map(groups::overGroups).toList();
      having = having.stream().map(groups::overGroups).toList();
      rows = groups.aggregate(rows);
    }
    List<String> names =
        IntStream.range(0, values.size())
            .mapToObj(i -> i < selected.size() ? selected.get(i).name() : "$" + (i + 1))
            .toList();
    return Precomputation.project(Algebra.filter(rows, having), values, names);
  }

  private void addItem(SqlNode item) {
    if (item instanceof Star star) {
      Stars.expand(star, expressions).forEach(column -> add(column.name(), column.term(), item));
    } else if (item.getKind() == SqlKind.AS) {
      SqlCall as = (SqlCall) item;
      String name = as.<SqlIdentifier>operand(1).getSimple();
      add(name, expressions.resolve(as.operand(0)), item);
    } else {
      BoundExpression term = expressions.resolve(item);
      String name =
          item instanceof SqlIdentifier column
              ? Util.last(column.names)
              : term.expression().toString();
      add(name, term, item);
    }
  }

  private void add(String name, BoundExpression term, SqlNode at) {
    boolean draws = term.has(BoundExpression.Trait.VOLATILE) && !places.containsKey(term.node());
    BoundExpression item =
        draws
            ? expressions
                .terms()
                .disguise(new Precomputation.Drawn(selected.size()), term, List.of(), at)
                .with(BoundExpression.Trait.DRAWN)
            : term;
    selected.add(new FromColumns.Attribute(name, item));
    aliases.put(name, item);
    places.putIfAbsent(item.node(), computed.size());
    computed.add(item);
  }

  private List<BoundExpression> having() {
    List<BoundExpression> having = expressions.conditions(select.getHaving());
    for (BoundExpression condition : having) {
      if (condition.has(BoundExpression.Trait.WINDOW)) {
        expressions.checkRowValue(condition, requireNonNull(select.getHaving()), "HAVING");
      }
    }
    return having;
  }

  private List<BoundExpression> qualify() {
    SqlNode clause = select.getQualify();
    if (clause == null) {
      return List.of();
    }
    BoundExpression qualify = expressions.terms().and(expressions.conditions(clause), clause);
    if (!qualify.has(BoundExpression.Trait.WINDOW) && !hasWindow()) {
      throw scope.error(
          clause,
          INVALID_QUERY.error(
              "QUALIFY needs a window function, in itself or in the select list. Use WHERE."));
    }
    return List.of(qualify);
  }

  private boolean hasWindow() {
    return computed.stream().anyMatch(term -> term.has(BoundExpression.Trait.WINDOW));
  }

  /**
   * A condition on the alias of a volatile item must see the value that is selected, so it is
   * tested on the finished items. Gives the other conditions.
   */
  private List<RexNode> deferDrawn(
      List<BoundExpression> conditions,
      boolean precedeGrouping,
      @Nullable SqlNode clause,
      List<Integer> filterColumns) {
    List<RexNode> others = new ArrayList<>();
    for (BoundExpression condition : conditions) {
      if (!condition.has(BoundExpression.Trait.DRAWN)) {
        others.add(condition.node());
      } else if (precedeGrouping || hasWindow()) {
        throw scope.error(
            requireNonNull(clause),
            NOT_SUPPORTED.error(
                "Filtering on the alias of a random or sequence value is not supported before"
                    + " grouping or a window. Compute the value in a subquery."));
      } else {
        filterColumns.add(columnFor(condition));
      }
    }
    return others;
  }

  private int columnFor(BoundExpression term) {
    int place = places.computeIfAbsent(term.node(), absent -> computed.size());
    if (place == computed.size()) {
      computed.add(term);
    }
    return place;
  }

  private List<BoundExpression> sortKeys(SqlNode key) {
    if (key instanceof AllItems) {
      return selected.stream().map(FromColumns.Attribute::term).toList();
    }
    BoundExpression term = GroupBy.itemOrExpression(key, selected, expressions.preferringAliases());
    if (select.isDistinct() && !followsFromSelected(term.node())) {
      throw scope.error(
          key,
          INVALID_QUERY.error("With SELECT DISTINCT, ORDER BY can only use what is selected."));
    }
    return List.of(term);
  }

  private boolean followsFromSelected(RexNode node) {
    return places.getOrDefault(node, selected.size()) < selected.size()
        || (Operations.formOf(node) != null
            && !Operations.isVolatile(Operations.of(node))
            && Operations.operandsOf(node).stream().allMatch(this::followsFromSelected));
  }
}
