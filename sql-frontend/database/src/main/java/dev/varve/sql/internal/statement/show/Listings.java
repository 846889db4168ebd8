package dev.varve.sql.internal.statement.show;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyDefinition;
import dev.varve.sql.internal.catalog.Retention;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.SequenceDefinition;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.SessionContext;
import dev.varve.sql.internal.session.read.Streams;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of SHOW for each built-in kind of object. */
final class Listings {
  private Listings() {}

  static ListingColumns<Container> containers(
      ObjectKind kind, Predicate<Container> isDropped, StatementContext context) {
    SessionContext session = context.session();
    ListingColumns<Container> report =
        new ListingColumns<Container>()
            .time("created_on", Container::created)
            .text("name", one -> one.name().last())
            .text("is_default", one -> "N")
            .text("is_current", one -> flag(!isDropped.test(one) && isCurrent(one, session)));
    if (kind == ObjectKind.SCHEMA) {
      report.text("database_name", Container::database);
    }
    return report
        .text("owner", one -> session.role())
        .text("comment", one -> orEmpty(one.comment()))
        .text("options", one -> one.persistence() == Persistence.TRANSIENT ? "TRANSIENT" : "")
        .text("retention_time", one -> days(context.catalog().retention(one)));
  }

  static ListingColumns<SchemaObject<TableDefinition>> tables(StatementContext context) {
    return Listings.<SchemaObject<TableDefinition>>named()
        .text(
            "kind",
            one -> one.persistence() == Persistence.PERMANENT ? "TABLE" : one.persistence().name())
        .text("comment", one -> orEmpty(one.comment()))
        .number("rows", one -> rows(one, context))
        .text("owner", one -> context.session().role())
        .text("retention_time", one -> days(context.catalog().retention(one)))
        .text("change_tracking", one -> onOff(one.definition().isTracked()))
        .text("is_dynamic", one -> flag(one.kind() == ObjectKind.DYNAMIC_TABLE));
  }

  static ListingColumns<SchemaObject<?>> objects(StatementContext context) {
    return Listings.<SchemaObject<?>>named()
        .text("kind", one -> one.kind() == ObjectKind.VIEW ? "VIEW" : "TABLE")
        .text("comment", one -> orEmpty(one.comment()))
        .number("rows", one -> rows(one, context))
        .text("owner", one -> context.session().role())
        .text(
            "retention_time",
            one ->
                one.as(TableDefinition.class)
                    .map(table -> days(context.catalog().retention(table)))
                    .orElse(null))
        .text("is_dynamic", one -> flag(one.kind() == ObjectKind.DYNAMIC_TABLE));
  }

  static ListingColumns<SchemaObject<ViewDefinition>> views(StatementContext context) {
    return Listings.<SchemaObject<ViewDefinition>>named()
        .text("kind", one -> viewKind(one).name())
        .text("owner", one -> context.session().role())
        .text("comment", one -> orEmpty(one.comment()))
        .text("text", Listings::viewText)
        .text("is_materialized", one -> String.valueOf(one.definition().materialized() != null))
        .text("change_tracking", one -> onOff(one.definition().tracked()));
  }

  static ListingColumns<SchemaObject<ViewDefinition>> materializedViews(StatementContext context) {
    Catalog catalog = context.catalog();
    Function<SchemaObject<ViewDefinition>, ViewDefinition.Materialized> own =
        one -> requireNonNull(one.definition().materialized());
    ListingColumns<SchemaObject<ViewDefinition>> report = named();
    List<String> parts = List.of("database", "schema", "table");
    for (String part : parts) {
      report.text(
          "source_" + part + "_name",
          one ->
              catalog
                  .object(own.apply(one).table())
                  .map(table -> table.name().parts().get(parts.indexOf(part)))
                  .orElse(null));
    }
    return report
        .text("owner", one -> context.session().role())
        .text("invalid", one -> String.valueOf(own.apply(one).fault(catalog).isPresent()))
        .text("invalid_reason", one -> own.apply(one).fault(catalog).orElse(null))
        .text("comment", one -> orEmpty(one.comment()))
        .text("text", Listings::viewText);
  }

  static ListingColumns<SchemaObject<PolicyDefinition>> policies(StatementContext context) {
    return Listings.<SchemaObject<PolicyDefinition>>named()
        .text("kind", one -> one.kind().name())
        .text("owner", one -> context.session().role())
        .text("comment", one -> orEmpty(one.comment()))
        .text(
            "options",
            one -> one.definition().exempts() ? "{\"EXEMPT_OTHER_POLICIES\": \"TRUE\"}" : "");
  }

  static ObjectKind viewKind(SchemaObject<?> view) {
    return view.definition().isA(ObjectKind.MATERIALIZED_VIEW)
        ? ObjectKind.MATERIALIZED_VIEW
        : ObjectKind.VIEW;
  }

  static ListingColumns<SchemaObject<StreamDefinition>> streams(StatementContext context) {
    Catalog catalog = context.catalog();
    Streams streams = context.streams();
    LongFunction<String> nameOf =
        id -> catalog.object(id).map(one -> one.name().toString()).orElse("(dropped)");
    return Listings.<SchemaObject<StreamDefinition>>named()
        .text("owner", one -> context.session().role())
        .text("comment", one -> orEmpty(one.comment()))
        .text("table_name", one -> nameOf.apply(one.definition().source()))
        .text(
            "source_type",
            one ->
                catalog
                    .object(one.definition().source())
                    .map(source -> Kinds.title(source.kind()))
                    .orElse(null))
        .text(
            "base_tables",
            one -> String.join(", ", Lists.transform(one.definition().tables(), nameOf::apply)))
        .text("type", one -> "DELTA")
        .text("stale", one -> String.valueOf(streams.staleness(one.definition()).isPresent()))
        .text("mode", one -> one.definition().appendOnly() ? "APPEND_ONLY" : "DEFAULT")
        .time("stale_after", one -> streams.staleAfter(one.definition()).orElse(null))
        .text("invalid_reason", one -> streams.staleness(one.definition()).orElse("N/A"));
  }

  static ListingColumns<SchemaObject<SequenceDefinition>> sequences(StatementContext context) {
    return Listings.<SchemaObject<SequenceDefinition>>named()
        .number("next_value", one -> context.counters().peek(one.definition().counter()))
        .number("interval", one -> context.counters().increment(one.definition().counter()))
        .text("owner", one -> context.session().role())
        .text("comment", one -> orEmpty(one.comment()))
        .text("ordered", one -> flag(one.definition().ordered()));
  }

  static String viewText(SchemaObject<ViewDefinition> view) {
    String columns =
        view.definition().fields().stream()
            .map(field -> QualifiedName.quoteIfNeeded(field.name()))
            .collect(Collectors.joining(", "));
    return "CREATE "
        + viewKind(view).sql()
        + " "
        + view.name()
        + " ("
        + columns
        + ") AS "
        + view.definition().query().text();
  }

  /** Null for a view. */
  static @Nullable Integer rows(SchemaObject<?> object, StatementContext context) {
    return object.definition() instanceof TableDefinition table
        ? context.transaction().read(table.storage()).size()
        : null;
  }

  static String flag(boolean value) {
    return value ? "Y" : "N";
  }

  private static <T extends SchemaObject<?>> ListingColumns<T> named() {
    return new ListingColumns<T>()
        .time("created_on", one -> one.created())
        .text("name", one -> one.name().last())
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema());
  }

  private static boolean isCurrent(Container container, SessionContext session) {
    return container.database().equals(session.database())
        && (container.kind() == ObjectKind.DATABASE
            || container.name().last().equals(session.schema()));
  }

  private static String days(Retention retention) {
    return String.valueOf(retention.forTimeTravel().toDays());
  }

  private static String onOff(boolean value) {
    return value ? "ON" : "OFF";
  }

  private static String orEmpty(@Nullable String comment) {
    return comment == null ? "" : comment;
  }
}
