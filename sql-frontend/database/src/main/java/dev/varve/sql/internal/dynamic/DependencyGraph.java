package dev.varve.sql.internal.dynamic;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import dev.varve.sql.internal.api.value.FileAccess;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.dynamic.refresh.Refresh;
import dev.varve.sql.internal.dynamic.refresh.RefreshDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.scheduler.option.Spans;
import dev.varve.sql.internal.session.Instance;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Which dynamic tables read which, directly or through views. Tables are given by their ids. */
final class DependencyGraph {
  private final Catalog catalog;
  private final Function<SchemaObject<TableDefinition>, List<Long>> sources;
  private final Map<Long, List<Long>> upstream = new HashMap<>();

  private DependencyGraph(
      Catalog catalog, Function<SchemaObject<TableDefinition>, List<Long>> sources) {
    this.catalog = catalog;
    this.sources = sources;
  }

  /** By the sources that each table had at its last refresh, or what has taken their names. */
  static DependencyGraph asLastRefreshed(Catalog catalog) {
    return new DependencyGraph(catalog, table -> remembered(table, catalog));
  }

  /** Like {@link #asLastRefreshed}, but a table is planned if its sources may now be others. */
  static DependencyGraph asDefined(Instance instance, Instant now) {
    Catalog catalog = instance.catalog();
    return new DependencyGraph(
        catalog,
        table -> {
          DynamicTable role = DynamicTable.of(table);
          boolean current =
              role.recipe() == role.progress().recipe()
                  && role.progress().sources().stream().allMatch(one -> one.isCurrent(catalog));
          return current ? remembered(table, catalog) : planned(table, instance, now);
        });
  }

  private static List<Long> remembered(SchemaObject<TableDefinition> table, Catalog catalog) {
    return DynamicTable.of(table).progress().sources().stream()
        .flatMap(
            source ->
                catalog
                    .object(source.id())
                    .or(() -> catalog.find(ObjectKind.TABLE, source.name(), SchemaObject.SHARED))
                    .stream())
        .map(SchemaObject::id)
        .toList();
  }

  private static List<Long> planned(
      SchemaObject<TableDefinition> table, Instance instance, Instant now) {
    try (Session worker = instance.openWorker(table.schema(), FileAccess.NONE, now)) {
      RefreshDefinition recipe = DynamicTable.of(table).recipe();
      return worker.transact(
          StatementKind.SELECT,
          context ->
              Refresh.sources(table, recipe, context).stream().map(SchemaObject::id).toList());
    } catch (SqlError broken) {
      // A refresh upstream may mend it; if not, the table's own refresh reports the fault.
      return remembered(table, instance.catalog());
    }
  }

  /** A dynamic table, unless it is gone or the id is that of something else. */
  Optional<SchemaObject<TableDefinition>> find(long id) {
    return catalog
        .object(id, TableDefinition.class)
        .filter(table -> table.kind() == ObjectKind.DYNAMIC_TABLE);
  }

  SchemaObject<TableDefinition> get(long id) {
    return find(id).orElseThrow(() -> UNKNOWN_OBJECT.error("The table was dropped meanwhile."));
  }

  /** Those of some objects that are dynamic tables and are refreshed for their consumers. */
  List<Long> linked(List<Long> ids) {
    return ids.stream()
        .filter(id -> find(id).filter(one -> !DynamicTable.of(one).timing().isolated()).isPresent())
        .toList();
  }

  /** The tables that are refreshed for this one, and that it reads itself. */
  List<Long> upstream(long id) {
    return upstream.computeIfAbsent(
        id, key -> role(id).timing().isolated() ? List.of() : linked(sources.apply(get(id))));
  }

  /** Some tables and all that are refreshed for them, each after those that it reads. */
  List<Long> chain(List<Long> ids) {
    return ImmutableList.copyOf(Traverser.<Long>forGraph(this::upstream).depthFirstPostOrder(ids));
  }

  /** The tables that are suspended, or wait for one that is. */
  Set<Long> suspended() {
    List<Long> all = all();
    Set<Long> held = new HashSet<>();
    all.stream().filter(id -> role(id).state().suspended()).forEach(held::add);
    if (!held.isEmpty()) {
      for (long id : chain(all)) {
        if (upstream(id).stream().anyMatch(held::contains)) {
          held.add(id);
        }
      }
    }
    return held;
  }

  private List<Long> all() {
    return catalog.objects(ObjectKind.DYNAMIC_TABLE).stream().map(SchemaObject::id).toList();
  }

  /** Fails if a table reads itself through others. */
  void checkNoCycle(long id) {
    for (long other : upstream(id)) {
      if (chain(List.of(other)).contains(id)) {
        throw INVALID_DEFINITION.error(
            "Dynamic table %s reads itself, through %s.", get(id).name(), get(other).name());
      }
    }
  }

  /** Fails if this table promises fresher data than one that it reads, or the reverse. */
  void checkLags(long id) {
    Duration lag = role(id).timing().lag();
    if (lag == null) {
      return;
    }
    chain(List.of(id)).forEach(source -> checkLag(id, source));
    Set<Long> readers = new HashSet<>(Set.of(id));
    for (long other : chain(all())) {
      if (upstream(other).stream().anyMatch(readers::contains)) {
        readers.add(other);
        checkLag(other, id);
      }
    }
  }

  private void checkLag(long consumer, long source) {
    Duration wanted = role(consumer).timing().lag();
    Duration given = role(source).timing().lag();
    if (wanted != null && given != null && wanted.compareTo(given) < 0) {
      throw INVALID_DEFINITION.error(
          "The TARGET_LAG of %s, %s, cannot be shorter than the %s of %s, which it reads.",
          get(consumer).name(), Spans.print(wanted), Spans.print(given), get(source).name());
    }
  }

  private DynamicTable role(long id) {
    return DynamicTable.of(get(id));
  }
}
