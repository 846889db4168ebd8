package dev.varve.sql.internal.statement.show;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Dropped;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.PolicyDefinition;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.catalog.ViewDefinition;
import dev.varve.sql.internal.error.Suggestions;
import dev.varve.sql.internal.function.scalar.LikePattern;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.client.Variables;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Inspection;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * SHOW. A listing computes the columns that mean something here, and {@link Layouts} adds the rest.
 */
final class Show {
  /** What Snowflake has and Varve cannot create, so that the true answer is no rows. */
  private static final ImmutableSet<String> ALWAYS_EMPTY =
      ImmutableSet.of("EXTERNAL TABLES", "HYBRID TABLES", "ICEBERG TABLES");

  private static final ImmutableSet<String> WITH_HISTORY =
      ImmutableSet.of("DATABASES", "SCHEMAS", "TABLES");

  private static final ImmutableList<String> TERSE_COLUMNS =
      ImmutableList.of("created_on", "name", "kind", "database_name", "schema_name");

  private final Inspection.Show show;
  private final StatementContext context;
  private final Selection selection;

  private Show(Inspection.Show show, StatementContext context) {
    this.show = show;
    this.context = context;
    this.selection = new Selection(show, context);
  }

  static Output run(Inspection.Show show, StatementContext context) {
    if (show.history() && !WITH_HISTORY.contains(show.what())) {
      throw NOT_SUPPORTED
          .error("SHOW %s HISTORY is not supported.", show.what())
          .at(show.position());
    }
    Output all = Layouts.arrange("SHOW " + show.what(), new Show(show, context).list());
    return show.terse() ? terse(all) : all;
  }

  private Output list() {
    return switch (show.what()) {
      case "DATABASES" -> containers(ObjectKind.DATABASE, databases(), any -> true);
      case "SCHEMAS" ->
          containers(
              ObjectKind.SCHEMA,
              InformationSchema.schemas(context.catalog()),
              selection.scope(ObjectKind.DATABASE));
      case "TABLES" -> tables();
      case "OBJECTS" ->
          Listings.objects(context).of(selection.objects(one -> Kinds.hasOwnColumns(one.kind())));
      case "COLUMNS" -> ColumnListings.show().of(columns());
      case "PRIMARY KEYS" -> KeyListings.keys().of(keys(KeyColumn::isPrimary));
      case "UNIQUE KEYS" -> KeyListings.keys().of(keys(KeyColumn::isUnique));
      case "IMPORTED KEYS" ->
          KeyListings.foreignKeys(context.catalog()).of(keys(KeyColumn::isForeign));
      case "MATERIALIZED VIEWS" ->
          Listings.materializedViews(context)
              .of(objects(ObjectKind.MATERIALIZED_VIEW, ViewDefinition.class));
      case "MASKING POLICIES" ->
          Listings.policies(context).of(objects(ObjectKind.MASKING_POLICY, PolicyDefinition.class));
      case "ROW ACCESS POLICIES" ->
          Listings.policies(context)
              .of(objects(ObjectKind.ROW_ACCESS_POLICY, PolicyDefinition.class));
      case "GRANTS" -> noRows();
      case "INDEXES" -> noIndexes();
      case "LOCKS" -> TransactionListings.locks(show, context);
      case "TRANSACTIONS" -> TransactionListings.transactions(show, context);
      case "WAREHOUSES" -> warehouses();
      case "VARIABLES" -> variables();
      case "PARAMETERS" -> ParameterListings.parameters(show, context);
      case "USER FUNCTIONS" -> registered("FUNCTIONS");
      case "USER PROCEDURES" -> registered("PROCEDURES");
      default -> ALWAYS_EMPTY.contains(show.what()) ? nothing() : registered(show.what());
    };
  }

  private Output registered(String what) {
    List<String> known =
        new ArrayList<>(List.of("DATABASES", "SCHEMAS", "TABLES", "OBJECTS", "COLUMNS"));
    for (Map.Entry<ObjectKind, Commands.Listing> entry : context.commands().listings().entrySet()) {
      String plural = entry.getKey().sql() + "S";
      if (plural.equals(what)) {
        return entry
            .getValue()
            .list(selection.objects(one -> one.kind() == entry.getKey()), context);
      }
      known.add(plural);
    }
    throw NOT_SUPPORTED
        .error(
            "SHOW %s is not supported.%s", show.what(), Suggestions.didYouMean(show.what(), known))
        .at(show.position());
  }

  private <D extends Definition> List<SchemaObject<D>> objects(ObjectKind kind, Class<D> type) {
    return Lists.transform(
        selection.objects(one -> one.definition().isA(kind)), one -> one.as(type).orElseThrow());
  }

  private List<Container> databases() {
    return context.catalog().containers().stream()
        .filter(one -> one.kind() == ObjectKind.DATABASE)
        .toList();
  }

  private Output containers(ObjectKind kind, List<Container> live, Predicate<QualifiedName> scope) {
    List<Container> all = new ArrayList<>(live);
    // Containers have no ids, and a dropped one may equal its replacement.
    IdentityHashMap<Container, Instant> droppedOn = new IdentityHashMap<>();
    ListingColumns<Container> report = Listings.containers(kind, droppedOn::containsKey, context);
    if (show.history()) {
      for (Dropped dropped : restorable(one -> one.kind() == kind)) {
        all.add(dropped.containers().get(0));
        droppedOn.put(dropped.containers().get(0), dropped.time());
      }
      report.time("dropped_on", droppedOn::get);
    }
    all.removeIf(one -> !scope.test(one.name()));
    return report.of(selection.of(all, Container::name));
  }

  /** The drops that UNDROP still reaches, latest first. */
  private List<Dropped> restorable(Predicate<Dropped> test) {
    return Lists.reverse(context.catalog().dropped()).stream()
        .filter(one -> !context.now().isAfter(one.expires()) && test.test(one))
        .toList();
  }

  private Output tables() {
    ListingColumns<SchemaObject<TableDefinition>> report = Listings.tables(context);
    List<SchemaObject<?>> tables =
        new ArrayList<>(selection.inScope(ObjectKind.SCHEMA, one -> Kinds.storesRows(one.kind())));
    if (show.history()) {
      Predicate<QualifiedName> scope = selection.scope(ObjectKind.SCHEMA);
      Map<Long, Instant> droppedOn = new HashMap<>();
      for (Dropped dropped : restorable(one -> Kinds.storesRows(one.kind()))) {
        if (scope.test(dropped.name())
            && dropped.objects().get(0).isVisibleTo(context.session().id())) {
          tables.addAll(dropped.objects());
          droppedOn.put(dropped.objects().get(0).id(), dropped.time());
        }
      }
      report.time("dropped_on", table -> droppedOn.get(table.id()));
    }
    List<SchemaObject<?>> selected = selection.of(tables, SchemaObject::name);
    return report.of(Lists.transform(selected, one -> one.as(TableDefinition.class).orElseThrow()));
  }

  /** LIKE is about the columns' names here, and they stay in their table's order. */
  private List<ListedColumn> columns() {
    LikePattern like = show.like() == null ? null : new LikePattern(show.like(), "\\", true);
    return selection.inScope(ObjectKind.TABLE, one -> Kinds.hasOwnColumns(one.kind())).stream()
        .flatMap(relation -> ListedColumn.of(relation).stream())
        .filter(listed -> like == null || like.matches(listed.column().name()))
        .toList();
  }

  private List<KeyColumn> keys(Predicate<KeyColumn> test) {
    List<SchemaObject<?>> tables =
        selection.inScope(ObjectKind.TABLE, one -> Kinds.storesRows(one.kind()));
    return KeyColumn.of(tables, context.catalog()).stream().filter(test).toList();
  }

  private Output variables() {
    Variables variables = context.session().variables();
    return new ListingColumns<String>()
        .number("session_id", name -> context.session().id())
        .text("name", name -> name)
        .text(
            "value",
            name -> (String) variables.get(name).castTo(SqlType.VARCHAR, context.settings()).cell())
        .text(
            "type",
            name -> ListedTypes.internalName(variables.get(name).type()).toLowerCase(Locale.ROOT))
        .of(selection.of(variables.names(), QualifiedName::of));
  }

  /** Warehouses are not kept, so the only one known is the session's. */
  private Output warehouses() {
    List<String> current = Stream.ofNullable(context.session().warehouse()).toList();
    return new ListingColumns<String>()
        .text("name", name -> name)
        .of(selection.of(current, QualifiedName::of));
  }

  private Output nothing() {
    selection.scope(ObjectKind.SCHEMA);
    return noRows("name", "schema_name", "database_name", "catalog_name", "is_builtin", "comment");
  }

  /** Only hybrid tables have any. */
  private Output noIndexes() {
    selection.scope(ObjectKind.SCHEMA);
    return noRows();
  }

  private static Output noRows(String... columns) {
    ListingColumns<Object> report = new ListingColumns<>().time("created_on", any -> null);
    for (String name : columns) {
      report.text(name, any -> null);
    }
    return report.of(List.of());
  }

  /** The five columns of every TERSE listing. One that the full listing lacks is null. */
  private static Output terse(Output all) {
    List<String> names = Lists.transform(all.fields(), Field::name);
    List<Field> fields = new ArrayList<>();
    Column[] columns = new Column[TERSE_COLUMNS.size()];
    for (String name : TERSE_COLUMNS) {
      int index = names.indexOf(name);
      columns[fields.size()] =
          index < 0 ? Column.nulls(all.rows().size()) : all.rows().column(index);
      fields.add(index < 0 ? new Field(name, SqlType.VARCHAR) : all.fields().get(index));
    }
    return names.contains("created_on") && names.contains("name")
        ? Output.of(fields, RowBatch.of(all.rows().size(), columns))
        : all;
  }
}
