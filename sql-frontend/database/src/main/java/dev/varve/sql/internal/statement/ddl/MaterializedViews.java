package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.function.Volatility;
import dev.varve.sql.internal.function.builtin.Functions;
import dev.varve.sql.internal.logical.Relation;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Fragment;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.SyntaxTrees;
import dev.varve.sql.internal.syntax.query.AllItems;
import dev.varve.sql.internal.syntax.query.FunctionCall;
import dev.varve.sql.internal.syntax.query.SelectBuilder;
import dev.varve.sql.internal.syntax.query.Star;
import dev.varve.sql.internal.syntax.query.TableReference;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * What a materialized view may be. It is read as any view is, since its rows are always current.
 */
final class MaterializedViews {
  private static final ImmutableSet<String> AGGREGATES =
      ImmutableSet.of(
          "APPROX_COUNT_DISTINCT",
          "AVG",
          "BITAND_AGG",
          "BITOR_AGG",
          "BITXOR_AGG",
          "COUNT",
          "COUNT_IF",
          "HLL",
          "MAX",
          "MIN",
          "STDDEV",
          "STDDEV_POP",
          "STDDEV_SAMP",
          "SUM",
          "VARIANCE",
          "VARIANCE_POP",
          "VARIANCE_SAMP",
          "VAR_POP",
          "VAR_SAMP");

  private MaterializedViews() {}

  /** The view as a materialized one. Fails if Snowflake could not maintain its query. */
  static ViewDefinition of(ViewDefinition view, Plan plan, StatementContext context) {
    SqlNode query = view.query().node();
    List<SqlNode> nodes = SyntaxTrees.nodes(query);
    for (SqlNode node : nodes) {
      String obstacle = obstacle(node);
      if (obstacle != null) {
        throw INVALID_DEFINITION
            .error("A materialized view cannot have %s. Use a view or a dynamic table.", obstacle)
            .at(Positions.of(node));
      }
    }
    for (Relation relation : plan.relations()) {
      if (!context.names().relation(relation.name()).definition().policies().isEmpty()) {
        throw INVALID_DEFINITION.error(
            "A materialized view cannot read %s, which a policy protects.", relation.name());
      }
    }
    if (plan.volatility() != Volatility.IMMUTABLE) {
      throw INVALID_DEFINITION.error(
          "A materialized view must follow from its table alone, not from the time, the session or chance.");
    }
    SchemaObject<?> table =
        plan.relations().size() == 1
            ? context.names().relation(plan.relations().iterator().next().name())
            : null;
    if (table == null
        || !table.definition().isA(ObjectKind.TABLE)
        || table.kind() == ObjectKind.DYNAMIC_TABLE) {
      throw INVALID_DEFINITION.error(
          "A materialized view must read one table, and no view, stream or dynamic table.");
    }
    Fragment pinned =
        nodes.stream().anyMatch(Star.class::isInstance)
            ? new Fragment(withColumns(view.queryNames(), query), view.query().text())
            : view.query();
    return new ViewDefinition(
        pinned,
        view.fields(),
        view.queryNames(),
        view.comments(),
        false,
        List.of(),
        ViewDefinition.Materialized.over(table));
  }

  static Output suspend(Ddl.SuspendView alter, StatementContext context) {
    Targets.object(ObjectKind.MATERIALIZED_VIEW, alter.ifExists(), alter.name(), context)
        .ifPresent(
            found ->
                context
                    .editor()
                    .alter(
                        found.id(),
                        ViewDefinition.class,
                        view -> {
                          ViewDefinition.Materialized old = requireNonNull(view.materialized());
                          return view.withMaterialized(
                              new ViewDefinition.Materialized(
                                  old.table(), old.tableName(), old.columns(), alter.suspended()));
                        }));
    return Output.DONE;
  }

  /** A table that has a materialized view takes no policy. */
  static void checkNoneReads(SchemaObject<?> table, Catalog catalog) {
    for (SchemaObject<?> view : catalog.objects(ObjectKind.VIEW)) {
      ViewDefinition.Materialized materialized =
          ((ViewDefinition) view.definition()).materialized();
      if (materialized != null && materialized.table() == table.id()) {
        throw INVALID_STATE.error(
            "%s takes no policy while the materialized %s reads it.", table.name(), view);
      }
    }
  }

  /** A {@code *} means the columns that the table had then, so one that is added breaks nothing. */
  private static SqlNode withColumns(List<String> names, SqlNode query) {
    SqlParserPos position = query.getParserPosition();
    return new SelectBuilder(
            names.stream().<SqlNode>map(name -> new SqlIdentifier(name, position)).toList(),
            position)
        .from(query)
        .build();
  }

  private static @Nullable String obstacle(SqlNode node) {
    if (node instanceof FunctionCall call && isAggregate(call)) {
      return call.modifiers().distinct()
          ? "DISTINCT in an aggregate"
          : AGGREGATES.contains(call.name()) ? null : call.name();
    } else if (node instanceof SqlSelect select) {
      return obstacle(select);
    } else if (node instanceof SqlJoin join) {
      return readsTable(join.getLeft()) && readsTable(join.getRight()) ? "a join" : null;
    } else if (node instanceof TableReference table) {
      return table.at() != null || table.changes() != null ? "AT, BEFORE or CHANGES" : null;
    }
    return switch (node.getKind()) {
      case OVER -> "a window function";
      case ORDER_BY -> "ORDER BY or LIMIT";
      case EXCEPT, INTERSECT, ROLLUP, CUBE, GROUPING_SETS ->
          node.getKind().name().replace('_', ' ');
      default -> null;
    };
  }

  private static @Nullable String obstacle(SqlSelect select) {
    if (select.getHaving() != null) {
      return "HAVING";
    } else if (select.getGroup() != null
        && !select.getGroup().stream().allMatch(key -> isSelected(key, select))) {
      return "a GROUP BY key that it does not select";
    }
    for (SqlNode clause : SyntaxTrees.children(select)) {
      List<SqlNode> inside = SyntaxTrees.nodes(clause);
      if (clause != select.getFrom() && inside.stream().anyMatch(SqlSelect.class::isInstance)) {
        return "a subquery outside FROM";
      } else if (clause == select.getFrom()
          && inside.stream()
              .anyMatch(node -> node instanceof FunctionCall call && isAggregate(call))) {
        return "an aggregate in a subquery";
      }
    }
    return null;
  }

  private static boolean isSelected(SqlNode key, SqlSelect select) {
    // A position or ALL names what is selected. A grouping set is an obstacle of its own.
    if (key instanceof SqlLiteral
        || key instanceof AllItems
        || key.isA(EnumSet.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS))) {
      return true;
    }
    return select.getSelectList().stream()
        .flatMap(
            item ->
                item.getKind() == SqlKind.AS
                    ? SyntaxTrees.children(item).stream()
                    : Stream.of(item))
        .anyMatch(item -> item instanceof Star || outline(item).equals(outline(key)));
  }

  /** The same for two spellings of an expression, whether or not they qualify its columns. */
  private static List<Object> outline(SqlNode expression) {
    List<Object> parts = new ArrayList<>();
    for (SqlNode node : SyntaxTrees.nodes(expression)) {
      if (node instanceof SqlIdentifier name) {
        parts.add(Util.last(name.names));
      } else {
        parts.add(node instanceof FunctionCall call ? call.name() : node.getKind());
      }
    }
    return parts;
  }

  private static boolean isAggregate(FunctionCall call) {
    return Functions.aggregate(call.name()).isPresent();
  }

  private static boolean readsTable(SqlNode item) {
    return SyntaxTrees.nodes(item).stream().anyMatch(TableReference.class::isInstance);
  }
}
