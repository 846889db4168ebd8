package dev.varve.sql.internal.resolve;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.algebra.Compiled;
import dev.varve.sql.internal.algebra.Operations;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.operator.Distinct;
import dev.varve.sql.internal.operator.Filter;
import dev.varve.sql.internal.operator.Project;
import dev.varve.sql.internal.operator.Sort;
import dev.varve.sql.internal.order.SortKey;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Resolves one SELECT. Calcite is given its FROM, WHERE, GROUP BY, HAVING and select list, with the
 * QUALIFY condition and the sort keys as further columns, which are used and dropped afterwards.
 */
final class Block {
  private final SqlSelect select;
  private final List<SqlNode> orderBy;
  private final Scope scope;
  private final From from;
  private final List<Columns.Attribute> selected = new ArrayList<>();
  private final Expressions expressions;

  /** The selected terms, then those that are needed only here. */
  private final List<Term> computed = new ArrayList<>();

  Block(SqlSelect select, List<SqlNode> orderBy, Scope scope) {
    this.select = select;
    this.orderBy = orderBy;
    this.scope = scope;
    this.from = new Joins(scope).resolve(select.getFrom(), select);
    this.expressions = new Expressions(scope, from.columns()).withAliases(selected);
  }

  static SqlSelect selectAllFrom(SqlNode query) {
    SqlParserPos position = query.getParserPosition();
    return select(position, List.of(Star.of(List.of(), position)), query, null, null, null);
  }

  private static SqlSelect select(
      SqlParserPos position,
      List<SqlNode> items,
      SqlNode from,
      @Nullable SqlNode where,
      @Nullable SqlNodeList groupBy,
      @Nullable SqlNode having) {
    return new SqlSelect(
        position,
        null,
        new SqlNodeList(items, position),
        from,
        where,
        groupBy,
        having,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  Table resolve() {
    select.getSelectList().forEach(this::addItem);
    if (scope.tracking() != null) {
      selected.add(Tracking.rowId(from.columns(), expressions.terms(), select));
    }
    selected.forEach(item -> computed.add(item.term()));
    Term where = condition(select.getWhere());
    if (where != null) {
      expressions.checkRowValue(where, requireNonNull(select.getWhere()), "WHERE");
    }
    Term having = having();
    int qualify = qualify();
    Ordering order = Ordering.of(orderBy, this::sortKey);
    List<Integer> sortColumns = order.keys().stream().map(this::columnFor).toList();

    Table table = convert(where, having);
    List<Field> fields = table.fields().subList(0, selected.size());
    // A filter that moved into a projection would evaluate its volatile expressions a second time.
    boolean open = computed.stream().noneMatch(term -> term.has(Term.Trait.VOLATILE));
    if (open && qualify < 0 && !select.isDistinct() && orderBy.isEmpty()) {
      return table;
    }
    List<Expression> columns = table.columns();
    Compiled rows = table.compile(scope.algebra());
    if (qualify >= 0) {
      rows = rows.then(input -> new Filter(input, columns.get(qualify), null));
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
    return new Table.Sealed(rows, fields);
  }

  private void addItem(SqlNode item) {
    if (item instanceof Star star) {
      selected.addAll(Stars.expand(star, expressions));
    } else if (item.getKind() == SqlKind.AS) {
      SqlCall as = (SqlCall) item;
      String name = as.<SqlIdentifier>operand(1).getSimple();
      selected.add(new Columns.Attribute(name, expressions.resolve(as.operand(0))));
    } else {
      Term term = expressions.resolve(item);
      String name =
          item instanceof SqlIdentifier column
              ? Util.last(column.names)
              : term.expression().toString();
      selected.add(new Columns.Attribute(name, term));
    }
  }

  private @Nullable Term condition(@Nullable SqlNode clause) {
    return clause == null
        ? null
        : expressions.terms().condition(expressions.resolve(clause), clause);
  }

  private @Nullable Term having() {
    Term having = condition(select.getHaving());
    if (having != null && having.has(Term.Trait.WINDOW)) {
      expressions.checkRowValue(having, requireNonNull(select.getHaving()), "HAVING");
    }
    return having;
  }

  /** The column that holds the QUALIFY condition, or -1. */
  private int qualify() {
    Term qualify = condition(select.getQualify());
    if (qualify == null) {
      return -1;
    }
    int column = columnFor(qualify);
    if (computed.stream().noneMatch(term -> term.has(Term.Trait.WINDOW))) {
      throw scope.error(
          requireNonNull(select.getQualify()),
          INVALID_QUERY.error(
              "QUALIFY needs a window function, in itself or in the select list. Use WHERE."));
    }
    return column;
  }

  private int columnFor(Term term) {
    int index = Term.indexIn(computed, term);
    if (index >= 0) {
      return index;
    }
    computed.add(term);
    return computed.size() - 1;
  }

  private Term sortKey(SqlNode key) {
    Term term = GroupBy.itemOrExpression(key, selected, expressions.preferringAliases());
    if (select.isDistinct() && !followsFromSelected(term.node())) {
      throw scope.error(
          key,
          INVALID_QUERY.error("With SELECT DISTINCT, ORDER BY can only use what is selected."));
    }
    return term;
  }

  private boolean followsFromSelected(SqlNode node) {
    return selected.stream().anyMatch(item -> item.term().node().equalsDeep(node, Litmus.IGNORE))
        || (node instanceof SqlCall call
            && Operations.isRepeatableScalar(call)
            && call.getOperandList().stream().allMatch(this::followsFromSelected));
  }

  private Table convert(@Nullable Term where, @Nullable Term having) {
    boolean aggregates =
        Stream.concat(computed.stream(), Stream.ofNullable(having))
            .anyMatch(term -> term.has(Term.Trait.AGGREGATE));
    SqlNodeList groupBy = null;
    if (select.getGroup() != null || aggregates) {
      scope.checkTrackable("GROUP BY", select);
      groupBy = new GroupBy(selected, expressions).resolve(select.getGroup());
    }
    // Without any grouping, HAVING filters rows as WHERE does.
    List<Term> filters =
        Stream.of(where, groupBy == null ? having : null).filter(Objects::nonNull).toList();
    List<SqlNode> items = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (Term term : computed) {
      int index = items.size();
      fields.add(
          new Field(
              index < selected.size() ? selected.get(index).name() : "$" + (index + 1),
              term.type()));
      items.add(SqlValidatorUtil.addAlias(term.node(), "C" + index));
    }
    SqlSelect block =
        select(
            select.getParserPosition(),
            items,
            from.node(),
            filters.isEmpty() ? null : expressions.terms().and(filters, select).node(),
            groupBy,
            groupBy == null || having == null ? null : having.node());
    return new Table.Open(scope.algebra().convert(block, scope::site), fields);
  }
}
