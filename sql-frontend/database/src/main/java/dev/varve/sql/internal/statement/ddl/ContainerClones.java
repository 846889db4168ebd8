package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.engine.internal.store.Table;
import dev.varve.engine.internal.store.Transaction;
import dev.varve.sql.internal.catalog.Cloning;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.Definition;
import dev.varve.sql.internal.catalog.Dropped;
import dev.varve.sql.internal.catalog.Kinds;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableDefinition;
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
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * CLONE of a database or a schema. What its objects refer to in it, their clones do in the clone.
 */
final class ContainerClones {
  private ContainerClones() {}

  /** Cloning the past takes today's objects that existed then, with their rows from then. */
  static Output create(Creation head, Ddl.Clone clone, StatementContext context) {
    Container target = Containers.describe(head, clone.options(), context);
    Container source = context.names().container(clone.kind(), clone.source());
    TimeTravel.Point point = clone.at() == null ? null : context.past().resolve(clone.at());
    List<SchemaObject<?>> originals =
        context.catalog().objectsIn(source).stream()
            .filter(object -> object.session() == SchemaObject.SHARED)
            .filter(object -> point == null || object.firstCommit() <= point.commit())
            .filter(object -> object.kind() != ObjectKind.TASK || !isAtTimestamp(clone))
            .toList();
    if (point != null) {
      checkPastIsWhole(source, originals, point, context);
    }
    Map<Long, Long> newIds = new HashMap<>();
    Map<Long, Table> storage = new HashMap<>();
    for (SchemaObject<?> original : originals) {
      newIds.put(original.id(), context.editor().newId());
      original
          .as(TableDefinition.class)
          .ifPresent(table -> storage.put(table.id(), copyRows(table, point, context)));
    }
    List<Container> containers = new ArrayList<>();
    for (Container old : context.catalog().containersOf(source)) {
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

  /** The catalog has no past of its own, so the clone is refused where it would lack a table. */
  private static void checkPastIsWhole(
      Container source,
      List<SchemaObject<?>> originals,
      TimeTravel.Point point,
      StatementContext context) {
    if (point.time().isBefore(source.created())) {
      throw HISTORY_UNAVAILABLE.error("%s did not yet exist at that time.", source.name());
    }
    for (Dropped dropped : context.catalog().dropped()) {
      if (source.covers(dropped.name())
          && !dropped.time().isBefore(point.time())
          && dropped.objects().stream().anyMatch(o -> o.firstCommit() <= point.commit())) {
        throw NOT_SUPPORTED.error(
            "%s was dropped or replaced since that time, and cloning it with its %s is not"
                + " supported. UNDROP it first.",
            dropped.name(), Kinds.noun(source.kind()));
      }
    }
    for (SchemaObject<?> object : originals) {
      if (object.kind() == ObjectKind.DYNAMIC_TABLE) {
        throw NOT_SUPPORTED.error("Cloning the past of %s is not supported.", object);
      }
    }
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
