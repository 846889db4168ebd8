package dev.varve.sql.internal.dynamic;

import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.dynamic.refresh.RefreshWatermark;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.statement.ddl.Recreations;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The rows of SHOW DYNAMIC TABLES. */
final class DynamicTableListing {
  private DynamicTableListing() {}

  static ListingColumns<SchemaObject<TableDefinition>> show(StatementContext context) {
    Set<Long> suspended = DependencyGraph.asLastRefreshed(context.catalog()).suspended();
    return new ListingColumns<SchemaObject<TableDefinition>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema())
        .text("cluster_by", one -> option(one, "CLUSTER_BY"))
        .number("rows", one -> context.transaction().read(one.definition().storage()).size())
        .text("owner", one -> context.session().role())
        .text("target_lag", one -> DynamicTable.of(one).timing().lagText())
        .text("scheduler", DynamicTableListing::scheduler)
        .text("refresh_mode", one -> DynamicTable.of(one).recipe().mode().name())
        .text(
            "refresh_mode_reason",
            one -> select(one).map(RefreshDefinition.Select::modeReason).orElse(null))
        .text("warehouse", one -> option(one, "WAREHOUSE"))
        .text("initialization_warehouse", one -> option(one, "INITIALIZATION_WAREHOUSE"))
        .text("comment", SchemaObject::comment)
        .text("text", DynamicTableListing::text)
        .text("scheduling_state", one -> suspended.contains(one.id()) ? "SUSPENDED" : "RUNNING")
        .time("last_suspended_on", one -> DynamicTable.of(one).state().lastSuspended())
        .time("data_timestamp", DynamicTableListing::dataTimestamp)
        .text(
            "immutable_where",
            one -> select(one).map(RefreshDefinition.Select::frozenText).orElse(null));
  }

  private static @Nullable String option(SchemaObject<TableDefinition> table, String name) {
    return DynamicTable.of(table).timing().text(name);
  }

  private static @Nullable String scheduler(SchemaObject<TableDefinition> table) {
    String given = option(table, Timing.SCHEDULER);
    return given == null ? null : given.toUpperCase(Locale.ROOT);
  }

  private static Optional<RefreshDefinition.Select> select(SchemaObject<TableDefinition> table) {
    return DynamicTable.of(table).recipe() instanceof RefreshDefinition.Select select
        ? Optional.of(select)
        : Optional.empty();
  }

  private static @Nullable Instant dataTimestamp(SchemaObject<TableDefinition> table) {
    RefreshWatermark progress = DynamicTable.of(table).progress();
    return progress.isInitialized() ? progress.time() : null;
  }

  /** The definition in outline: the columns, the lag, and the query or statement as written. */
  private static String text(SchemaObject<TableDefinition> table) {
    DynamicTable role = DynamicTable.of(table);
    String columns =
        table.definition().columns().stream()
            .map(column -> QualifiedName.quoteIfNeeded(column.name()) + " " + column.type())
            .collect(Collectors.joining(", "));
    String lag = role.timing().lagText();
    String recipe = role.recipe().text();
    return "CREATE DYNAMIC TABLE "
        + table.name()
        + (" (" + columns + ") ")
        + (lag == null ? "SCHEDULER = DISABLE" : "TARGET_LAG = '" + lag + "'")
        + (select(table).isPresent() ? " AS " + recipe : " REFRESH USING (" + recipe + ")");
  }

  /** The statement for GET_DDL. Columns have their types only if they were declared with any. */
  static String recreation(
      SchemaObject<TableDefinition> table, String name, StatementContext context) {
    DynamicTable role = DynamicTable.of(table);
    String head =
        "create or replace " + DdlText.persistence(table.persistence()) + "dynamic table " + name;
    String options =
        DdlText.options(role.timing().options(), " ", "COMMENT", "REFRESH_MODE", "CLUSTER_BY")
            + DdlText.comment(table.comment());
    if (!(role.recipe() instanceof RefreshDefinition.Select select)) {
      return head
          + Recreations.elements(table, context)
          + options
          + "\n refresh using ("
          + role.recipe().text()
          + ")";
    }
    boolean typed = select.declared().stream().anyMatch(column -> column.type() != null);
    String columns =
        typed
            ? Recreations.elements(table, context)
            : Recreations.list(
                    table.definition().columns().stream()
                        .map(
                            column ->
                                QualifiedName.quoteIfNeeded(column.name())
                                    + Recreations.mask(column, table, context)
                                    + Recreations.remark(column))
                        .toList())
                + Recreations.rowPolicy(table, context);
    return head
        + columns
        + options
        + " refresh_mode="
        + select.mode()
        + (select.frozen() == null ? "" : " frozen where (" + select.frozenText() + ")")
        + "\n as "
        + select.text();
  }
}
