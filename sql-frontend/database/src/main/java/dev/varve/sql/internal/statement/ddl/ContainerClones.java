package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.engine.internal.store.Table;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Dropped;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.read.TimeTravel;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.Ddl;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import dev.varve.sql.internal.timetravel.TimePointKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * CLONE of a database or a schema. What its objects refer to in it, their clones do in the clone.
 */
final class ContainerClones {
  private ContainerClones() {}

  /**
   * Cloning the past takes the objects that existed then, with their rows from then. Each is
   * defined as it is today, or as it was when it was dropped.
   */
  static Output create(Creation head, Ddl.Clone clone, StatementContext context) {
    Container target = Containers.describe(head, clone.options(), context);
    Container source = context.names().container(clone.kind(), clone.source());
    TimeTravel.Point point = clone.at() == null ? null : context.past().resolve(clone.at());
    Containers.Contents held =
        point == null
            ? new Containers.Contents(
                context.catalog().containersOf(source), context.catalog().objectsIn(source))
            : heldAt(point, source, context);
    List<SchemaObject<?>> originals =
        held.objects().stream()
            .filter(object -> object.session() == SchemaObject.SHARED)
            .filter(object -> object.kind() != ObjectKind.TASK || !isAtTimestamp(clone))
            .toList();
    Map<Long, Long> newIds = new HashMap<>();
    Map<Long, Table> storage = new HashMap<>();
    for (SchemaObject<?> original : originals) {
      newIds.put(original.id(), context.editor().newId());
      original
          .as(TableDefinition.class)
          .ifPresent(table -> storage.put(table.id(), copyRows(table, point, context)));
    }
    List<Container> containers = new ArrayList<>();
    for (Container old : held.containers()) {
      containers.add(copy(old, source, target, clone.options()));
    }

    return Containers.create(
        head,
        target,
        context,
        () -> {
          Cloning cloning = context.cloning(newIds, context.editor().nextCommit());
          List<SchemaObject<?>> objects = new ArrayList<>();
          for (SchemaObject<?> original : originals) {
            objects.add(copy(original, source, target, cloning, storage.get(original.id())));
          }
          return new Containers.Contents(containers, objects);
        });
  }

  /** Snowflake leaves tasks out of a clone at a TIMESTAMP. */
  private static boolean isAtTimestamp(Ddl.Clone clone) {
    return clone.at() != null && clone.at().kind() == TimePointKind.TIMESTAMP;
  }

  private static Containers.Contents heldAt(
      TimeTravel.Point point, Container source, StatementContext context) {
    context.past().checkRetained(source, point);
    Catalog catalog = context.catalog();
    List<Container> containers = new ArrayList<>(catalog.containersOf(source));
    List<SchemaObject<?>> objects = new ArrayList<>(catalog.objectsIn(source));
    for (Dropped dropped : catalog.droppedAfter(point.commit(), source)) {
      containers.addAll(dropped.containers());
      objects.addAll(dropped.objects());
    }

    // An object that was undropped comes up twice, and its latest definition first.
    Map<Long, SchemaObject<?>> existing = new TreeMap<>();
    for (SchemaObject<?> object : objects) {
      if (object.firstCommit() <= point.commit()) {
        existing.putIfAbsent(object.id(), object);
        if (object.kind() == ObjectKind.DYNAMIC_TABLE) {
          throw NOT_SUPPORTED.error("Cloning the past of %s is not supported.", object);
        }
      }
    }
    // A schema that was made later counts only if an older object has since moved into it.
    Set<QualifiedName> homes = new HashSet<>();
    existing.values().forEach(object -> homes.add(object.schema().qualified()));
    Map<QualifiedName, Container> byName = new LinkedHashMap<>();
    for (Container container : containers) {
      if (!container.created().isAfter(point.time()) || homes.contains(container.name())) {
        byName.putIfAbsent(container.name(), container);
      }
    }
    return new Containers.Contents(List.copyOf(byName.values()), List.copyOf(existing.values()));
  }

  private static Container copy(
      Container old, Container source, Container target, Options options) {
    boolean outermost = old.kind() == target.kind();
    Persistence persistence = persistence(old.persistence(), target);
    return new Container(
        source.move(old.name(), target.name()),
        persistence,
        target.created(),
        outermost
            ? Properties.retention(old.retention(), options, List.of(), persistence)
            : old.retention(),
        outermost && target.comment() != null ? target.comment() : old.comment());
  }

  private static SchemaObject<?> copy(
      SchemaObject<?> original,
      Container source,
      Container target,
      Cloning cloning,
      @Nullable Table storage) {
    Definition definition = original.definition().cloned(cloning);
    return new SchemaObject<>(
        cloning.idOf(original.id()),
        source.move(original.name(), target.name()),
        persistence(original.persistence(), target),
        SchemaObject.SHARED,
        cloning.time(),
        cloning.commit(),
        original.comment(),
        storage == null ? definition : ((TableDefinition) definition).withStorage(storage));
  }

  private static Persistence persistence(Persistence own, Container target) {
    return target.persistence() == Persistence.TRANSIENT ? Persistence.TRANSIENT : own;
  }

  private static Table copyRows(
      SchemaObject<TableDefinition> table,
      TimeTravel.@Nullable Point point,
      StatementContext context) {
    Transaction transaction = context.transaction();
    return transaction.create(
        point == null
            ? transaction.read(table.definition().storage())
            : context.past().state(table, point));
  }
}
