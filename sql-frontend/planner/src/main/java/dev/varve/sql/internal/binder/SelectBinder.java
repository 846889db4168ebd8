package dev.varve.sql.internal.binder;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.algebra.Meaning;
import dev.varve.sql.internal.algebra.Operations;
import dev.varve.sql.internal.binder.from.From;
import dev.varve.sql.internal.binder.from.JoinBinder;
import dev.varve.sql.internal.binder.scope.BoundExpression;
import dev.varve.sql.internal.binder.scope.BoundTable;
import dev.varve.sql.internal.binder.scope.FromColumns;
import dev.varve.sql.internal.binder.scope.Scope;
import dev.varve.sql.internal.binder.scope.ViewChangePlanner;
import dev.varve.sql.internal.binder.value.Aliases;
import dev.varve.sql.internal.binder.value.ExpressionBinder;
import dev.varve.sql.internal.binder.value.SortKeyBinder;
import dev.varve.sql.internal.binder.value.Stars;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.expression.Junction;
import dev.varve.sql.internal.operator.Distinct;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.operator.Sort;
import dev.varve.sql.internal.order.SortKey;
import dev.varve.sql.internal.syntax.query.AllItems;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one SELECT. Calcite is given its FROM, WHERE, GROUP BY, HAVING and select list, with the
 * sort keys and the conditions on the finished items as further columns, which are used and dropped
 * afterwards.
 */
final class SelectBinder {
  private final SqlSelect select;
  private final List<SqlNode> orderBy;
  private final Scope scope;
  private final From from;
  private final List<FromColumns.Attribute> selected = new ArrayList<>();
  private final ExpressionBinder expressions;

  /** The selected terms, then those that are needed only here. */
  private final List<BoundExpression> computed = new ArrayList<>();

  SelectBinder(SqlSelect select, List<SqlNode> orderBy, Scope scope) {
    this.select = select;
    this.orderBy = orderBy;
    this.scope = scope;
    this.from = new JoinBinder(select, scope).resolve();
    this.expressions =
        new ExpressionBinder(scope, from.columns()).withAliases(new Aliases.Resolved(selected));
  }

  BoundTable resolve() {
    select.getSelectList().forEach(this::addItem);
    if (scope.tracking() != null) {
      selected.add(ViewChangePlanner.rowId(from.columns(), expressions.terms(), select));
    }
    selected.forEach(item -> computed.add(item.term()));
    List<BoundExpression> where = expressions.rowConditions(select.getWhere(), "WHERE");
    List<BoundExpression> having = having();
    List<Integer> filterColumns = new ArrayList<>();
    qualify().forEach(condition -> filterColumns.add(columnFor(condition)));
    SortKeyBinder order = SortKeyBinder.of(orderBy, this::sortKeys);
    List<Integer> sortColumns = order.keys().stream().map(this::columnFor).toList();
    boolean grouped =
        select.getGroup() != null
            || Stream.concat(computed.stream(), having.stream())
                .anyMatch(term -> term.has(BoundExpression.Trait.AGGREGATE));
    where = deferDrawn(where, grouped, filterColumns);
    having = deferDrawn(having, false, filterColumns);

    BoundTable table = convert(where, grouped, having);
    List<Field> fields = table.fields().subList(0, selected.size());
    // A filter that moved into a projection would evaluate its volatile expressions a second time.
    boolean open = computed.stream().noneMatch(term -> term.has(BoundExpression.Trait.VOLATILE));
    if (open && filterColumns.isEmpty() && !select.isDistinct() && orderBy.isEmpty()) {
      return table;
    }
    List<Expression> columns = table.columns();
    Compiled rows = table.compile(scope.algebra());
    if (!filterColumns.isEmpty()) {
      Expression condition = Junction.and(filterColumns.stream().map(columns::get).toList());
      rows = rows.then(input -> new Filter(input, condition, null));
    }
    if (select.isDistinct()) {
      scope.checkTrackable("DISTINCT", select);
      rows = rows.then(Distinct::new);
    }
    if (!orderBy.isEmpty()) {
      List<SortKey> keys =
          SortKey.zip(sortColumns.stream().map(columns::get).toList(), order.directions());
      rows = rows.then(input -> new Sort(input, keys));
    }
    if (columns.size() > fields.size()) {
      rows = rows.then(input -> Project.of(input, columns.subList(0, fields.size())));
    }
    return new BoundTable.Sealed(rows, fields);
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
    boolean draws =
        term.has(BoundExpression.Trait.VOLATILE)
            && BoundExpression.indexIn(Lists.transform(selected, FromColumns.Attribute::term), term)
                < 0;
    BoundExpression item =
        draws
            ? expressions
                .terms()
                .disguise(new Meaning.Drawn(selected.size()), term, List.of(), at)
                .with(BoundExpression.Trait.DRAWN)
            : term;
    selected.add(new FromColumns.Attribute(name, item));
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
  private List<BoundExpression> deferDrawn(
      List<BoundExpression> conditions, boolean precedeGrouping, List<Integer> filterColumns) {
    List<BoundExpression> others = new ArrayList<>();
    for (BoundExpression condition : conditions) {
      if (!condition.has(BoundExpression.Trait.DRAWN)) {
        others.add(condition);
      } else if (precedeGrouping || hasWindow()) {
        throw scope.error(
            condition.node(),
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
    int index = BoundExpression.indexIn(computed, term);
    if (index >= 0) {
      return index;
    }
    computed.add(term);
    return computed.size() - 1;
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

  private boolean followsFromSelected(SqlNode node) {
    return selected.stream().anyMatch(item -> item.term().node().equalsDeep(node, Litmus.IGNORE))
        || (node instanceof SqlCall call
            && Operations.isRepeatableScalar(call)
            && call.getOperandList().stream().allMatch(this::followsFromSelected));
  }

  private BoundTable convert(
      List<BoundExpression> where, boolean grouped, List<BoundExpression> having) {
    SqlNodeList groupBy = null;
    if (grouped) {
      scope.checkTrackable("GROUP BY", select);
      groupBy = new GroupBy(selected, expressions).resolve(select.getGroup());
    }
    List<SqlNode> items = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (BoundExpression term : computed) {
      int index = items.size();
      fields.add(
          new Field(
              index < selected.size() ? selected.get(index).name() : "$" + (index + 1),
              term.type()));
      items.add(SqlValidatorUtil.addAlias(term.node(), "C" + index));
    }
    // Without any grouping, HAVING filters rows as WHERE does.
    SqlSelect block =
        new SelectBuilder(items, select.getParserPosition())
            .from(from.node())
            .where(
                clause(grouped ? where : Stream.concat(where.stream(), having.stream()).toList()))
            .groupBy(groupBy)
            .having(grouped ? clause(having) : null)
            .build();
    return new BoundTable.Open(scope.algebra().convert(block, scope::site), fields);
  }

  private @Nullable SqlNode clause(List<BoundExpression> conditions) {
    return conditions.isEmpty() ? null : expressions.terms().and(conditions, select).node();
  }
}
