package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.varve.engine.internal.store.Directory;
import dev.varve.engine.internal.store.Table;
import dev.varve.sql.internal.catalog.ObjectIndex.Property;
import dev.varve.sql.internal.catalog.stage.LoadingState;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.pcollections.OrderedPMap;
import org.pcollections.PMap;

/** Every database, schema and object of an instance at one moment. It is immutable. */
public final class Catalog implements Directory<Catalog> {
  public static final Catalog EMPTY =
      new Catalog(OrderedPMap.empty(), ObjectIndex.EMPTY, RecycleBin.EMPTY, LoadingState.EMPTY);

  private final PMap<QualifiedName, Container> containers;
  private final ObjectIndex objects;
  private final RecycleBin bin;
  private final LoadingState loading;

  /** Each commit asks for the claims on its tables. Without pins they do not depend on the time. */
  private final Map<Table, Claim> lastingClaims = new ConcurrentHashMap<>();

  private Catalog(
      PMap<QualifiedName, Container> containers,
      ObjectIndex objects,
      RecycleBin bin,
      LoadingState loading) {
    this.containers = containers;
    this.objects = objects;
    this.bin = bin;
    this.loading = loading;
  }

  /** All databases and schemas. */
  public Collection<Container> containers() {
    return containers.values();
  }

  /** A database or schema by its full name. */
  public Optional<Container> container(QualifiedName name) {
    return Optional.ofNullable(containers.get(name));
  }

  /** Like {@link #container}, but fails with the outermost part of the name that is missing. */
  public Container requireContainer(QualifiedName name) {
    Container found = containers.get(name);
    if (found != null) {
      return found;
    }
    boolean isSchema = name.parts().size() == 2;
    Container parent = isSchema ? requireContainer(QualifiedName.of(name.parts().get(0))) : null;
    ObjectKind kind = isSchema ? ObjectKind.SCHEMA : ObjectKind.DATABASE;
    List<String> siblings =
        containers.values().stream()
            .filter(
                other -> other.kind() == kind && (parent == null || parent.covers(other.name())))
            .map(other -> other.name().last())
            .toList();
    throw Kinds.missing(kind, name, siblings);
  }

  /** All objects, those of every session included, in order of creation. */
  public Collection<SchemaObject<?>> objects() {
    return objects.byId().values();
  }

  /** The objects of exactly this kind, in order of creation. */
  public Collection<SchemaObject<?>> objects(ObjectKind kind) {
    return objects.ofKind(kind).values();
  }

  /** Whether no object of a kind has been added, changed or dropped since an earlier catalog. */
  public boolean isUnchanged(ObjectKind kind, Catalog earlier) {
    return objects.sharesKind(kind, earlier.objects);
  }

  /** The tables that have a foreign key to the one with this id. */
  public List<SchemaObject<?>> referrersOf(long table) {
    return objects.with(Property.REFERENCES, table);
  }

  /** An object by its id, unless it was dropped or replaced. */
  public Optional<SchemaObject<?>> object(long id) {
    return Optional.ofNullable(objects.byId().get(id));
  }

  /** An object that the statement has seen, but that another session may have dropped since. */
  public SchemaObject<?> requireObject(long id) {
    return object(id)
        .orElseThrow(() -> UNKNOWN_OBJECT.error("The object was dropped or replaced meanwhile."));
  }

  public <D extends Definition> Optional<SchemaObject<D>> object(long id, Class<D> type) {
    SchemaObject<?> object = objects.byId().get(id);
    return object == null ? Optional.empty() : object.as(type);
  }

  /**
   * The object that has a full name in a kind's {@linkplain Kinds#family family}.
   *
   * @param session the id of the session that owns it, or {@link SchemaObject#SHARED}
   */
  public Optional<SchemaObject<?>> find(ObjectKind kind, QualifiedName name, long session) {
    return objects.named(kind, name, session);
  }

  public LoadingState loading() {
    return loading;
  }

  public Catalog withLoading(LoadingState value) {
    return new Catalog(containers, objects, bin, value);
  }

  /** What can still be undropped, oldest first. */
  public List<Dropped> dropped() {
    return bin.drops();
  }

  /** A container's retention, with what it inherits. */
  public Retention retention(Container container) {
    return container.kind() == ObjectKind.DATABASE
        ? container.retention()
        : container.retention().within(requireContainer(databaseOf(container)).retention());
  }

  /** A table's retention, with what it inherits. Only a permanent table keeps more than a day. */
  public Retention retention(SchemaObject<TableDefinition> table) {
    Container schema = requireContainer(table.schema().qualified());
    Retention retention = table.definition().retention().within(retention(schema));
    return table.persistence() != Persistence.PERMANENT && retention.forTimeTravel().toDays() > 1
        ? new Retention(1, retention.extensionDays())
        : retention;
  }

  /** A table's constraints, without the foreign keys whose parent key has been dropped. */
  public List<TableConstraint> constraints(TableDefinition table) {
    return table.constraints().stream()
        .filter(
            one ->
                !(one instanceof TableConstraint.ForeignKey key) || referencedKey(key).isPresent())
        .toList();
  }

  /** The key that a foreign key refers to, if that still exists. */
  public Optional<TableConstraint.Key> referencedKey(TableConstraint.ForeignKey key) {
    return object(key.table(), TableDefinition.class)
        .flatMap(parent -> parent.definition().keyOn(key.referenced()));
  }

  /** Adds an object, whose schema must exist and whose name must be free. */
  public Catalog add(SchemaObject<?> object) {
    return addAll(List.of(), List.of(object));
  }

  /** Adds containers, outermost first, and then objects. Every name must be free. */
  public Catalog addAll(List<Container> newContainers, List<SchemaObject<?>> newObjects) {
    Catalog next = this;
    for (Container container : newContainers) {
      if (next.containers.containsKey(container.name())) {
        throw Kinds.taken(container.kind(), container.name());
      }
      next = new Catalog(next.containers.plus(container.name(), container), objects, bin, loading);
      next.requireContainer(databaseOf(container));
    }
    for (SchemaObject<?> object : newObjects) {
      next.requireContainer(object.schema().qualified());
      Optional<SchemaObject<?>> holder = next.find(object.kind(), object.name(), object.session());
      if (holder.isPresent()) {
        throw Kinds.taken(holder.get().kind(), object.name());
      }
      next = new Catalog(next.containers, next.objects.plus(object), bin, loading);
    }
    return next;
  }

  /** Changes anything about an object but its id and name. If it is gone, nothing happens. */
  public Catalog update(long id, UnaryOperator<SchemaObject<?>> change) {
    SchemaObject<?> object = objects.byId().get(id);
    if (object == null) {
      return this;
    }
    return new Catalog(containers, objects.plus(change.apply(object)), bin, loading);
  }

  /** Changes an object's definition. If the object is gone, nothing happens. */
  public <D extends Definition> Catalog update(long id, Class<D> type, UnaryOperator<D> change) {
    return update(id, object -> object.with(change.apply(type.cast(object.definition()))));
  }

  /** Changes anything about a database or schema but its name. */
  public Catalog update(QualifiedName name, UnaryOperator<Container> change) {
    return new Catalog(
        containers.plus(name, change.apply(requireContainer(name))), objects, bin, loading);
  }

  /** Gives objects, by id, new full names all at once, so that two can swap theirs. */
  public Catalog renameObjects(Map<Long, QualifiedName> newNames) {
    List<SchemaObject<?>> before = new ArrayList<>();
    List<SchemaObject<?>> after = new ArrayList<>();
    newNames.forEach(
        (id, name) -> {
          before.add(requireObject(id));
          after.add(requireObject(id).withName(name));
        });
    return removeAll(List.of(), before).addAll(List.of(), after);
  }

  /** Gives databases or schemas new full names all at once. What is in them goes along. */
  public Catalog renameContainers(Map<QualifiedName, QualifiedName> newNames) {
    Catalog rest = this;
    List<Container> movedContainers = new ArrayList<>();
    List<SchemaObject<?>> movedObjects = new ArrayList<>();
    for (Map.Entry<QualifiedName, QualifiedName> rename : newNames.entrySet()) {
      Container old = requireContainer(rename.getKey());
      QualifiedName to = rename.getValue();
      containersOf(old).forEach(one -> movedContainers.add(one.withName(old.move(one.name(), to))));
      objectsIn(old).forEach(one -> movedObjects.add(one.withName(old.move(one.name(), to))));
      rest = rest.removeAll(containersOf(old), objectsIn(old));
    }
    return rest.addAll(movedContainers, movedObjects)
        .with(bin.renamed(gone -> moved(gone, newNames)));
  }

  private Dropped moved(Dropped gone, Map<QualifiedName, QualifiedName> newNames) {
    for (Map.Entry<QualifiedName, QualifiedName> rename : newNames.entrySet()) {
      Container old = requireContainer(rename.getKey());
      if (gone.isFrom(old)) {
        return gone.moved(old, rename.getValue());
      }
    }
    return gone;
  }

  /** Undoes a drop, if the names are free. */
  public Catalog restore(Dropped gone) {
    return addAll(gone.containers(), gone.objects()).with(bin.restoring(gone));
  }

  private Catalog removeAll(List<Container> oldContainers, List<SchemaObject<?>> oldObjects) {
    ObjectIndex rest = objects;
    for (SchemaObject<?> object : oldObjects) {
      rest = rest.minus(object.id());
    }
    return new Catalog(
        containers.minusAll(Lists.transform(oldContainers, Container::name)), rest, bin, loading);
  }

  /** Drops an object. A table can be undropped within its retention. */
  public Catalog drop(SchemaObject<?> object, Instant now, long commit) {
    Duration kept =
        object
            .as(TableDefinition.class)
            .map(table -> retention(table).forTimeTravel())
            .orElse(Duration.ZERO);
    Dropped gone = Dropped.of(object, now, now.plus(kept));
    return object.session() == SchemaObject.SHARED
        ? drop(gone, requireContainer(object.schema().qualified()), commit)
        : drop(gone);
  }

  /** Drops a database or schema with all that it holds. */
  public Catalog drop(Container container, Instant now, long commit) {
    Instant expires = now.plus(retention(container).forTimeTravel());
    return drop(
        new Dropped(
            container.kind(),
            container.name(),
            now,
            expires,
            containersOf(container),
            objectsIn(container),
            dropped().stream().filter(gone -> gone.isFrom(container)).toList()),
        container,
        commit);
  }

  /** Leaves a tombstone for as long as the container or its database can be cloned from before. */
  private Catalog drop(Dropped gone, Container container, long commit) {
    Duration reach =
        Comparators.max(
            retention(container).forTimeTravel(),
            requireContainer(databaseOf(container)).retention().forTimeTravel());
    Tombstones.Tombstone tombstone =
        new Tombstones.Tombstone(gone, commit, gone.time().plus(reach));
    return with(bin.with(bin.tombstones().plus(tombstone))).drop(gone);
  }

  private Catalog drop(Dropped gone) {
    return removeAll(gone.containers(), gone.objects()).with(bin.plus(gone));
  }

  private Catalog with(RecycleBin value) {
    return new Catalog(containers, objects, value, loading);
  }

  /** What was dropped out of a database or schema after a commit, newest first. */
  public List<Dropped> droppedAfter(long commit, Container container) {
    return bin.tombstones().after(commit, container);
  }

  /** Without the drops whose retention has ended. */
  public Catalog withoutExpired(Instant now) {
    Catalog rest = forget(gone -> gone.expires().isBefore(now));
    Tombstones kept = bin.tombstones().withoutExpired(now);
    return kept.recent().size() == bin.tombstones().recent().size()
        ? rest
        : rest.with(rest.bin.with(kept));
  }

  /** Puts the matching drops beyond the reach of UNDROP. */
  public Catalog forget(Predicate<Dropped> test) {
    Catalog rest = this;
    for (Dropped gone : dropped()) {
      rest = test.test(gone) ? rest.with(rest.bin.minus(gone)) : rest;
    }
    return rest;
  }

  /** Without a session's temporary objects, dropped or not. */
  public Catalog withoutSession(long session, Instant now) {
    Catalog rest = this;
    for (SchemaObject<?> object : objects.temporaryObjects()) {
      rest = object.session() == session ? rest.drop(Dropped.of(object, now, now)) : rest;
    }
    return rest.forget(
        gone -> gone.containers().isEmpty() && gone.objects().get(0).session() == session);
  }

  /** The container itself, and then the schemas in it. */
  public List<Container> containersOf(Container container) {
    return container.kind() == ObjectKind.SCHEMA
        ? List.of(container)
        : containers.values().stream().filter(other -> container.covers(other.name())).toList();
  }

  public List<SchemaObject<?>> objectsIn(Container container) {
    return containersOf(container).stream()
        .flatMap(schema -> objects.with(Property.SCHEMA, schema.name()).stream())
        .sorted(Comparator.comparingLong(SchemaObject::id))
        .toList();
  }

  /** Without the temporary objects of all sessions but one, dropped or not. */
  public Catalog withoutOtherSessions(long session, Instant now) {
    Catalog rest = this;
    for (SchemaObject<?> object : objects.temporaryObjects()) {
      rest = object.session() == session ? rest : rest.drop(Dropped.of(object, now, now));
    }
    return rest.forget(
        gone -> gone.containers().isEmpty() && !gone.objects().get(0).isVisibleTo(session));
  }

  @Override
  public Optional<Claim> claim(Table storage, Instant now) {
    Claim known = lastingClaims.get(storage);
    if (known != null) {
      return Optional.of(known);
    }
    Optional<SchemaObject<?>> owner = objects.only(Property.STORAGE, storage);
    if (owner.isEmpty()) {
      // A dropped table keeps its whole log, until it can no longer be undropped.
      return bin.tables().contains(storage)
          ? Optional.of(new Claim(Duration.ZERO, 0))
          : Optional.empty();
    }
    SchemaObject<TableDefinition> table = owner.get().as(TableDefinition.class).orElseThrow();
    Retention retention = retention(table);
    if (objects.pins().isEmpty()) {
      Claim claim = new Claim(retention.forTimeTravel(), Long.MAX_VALUE);
      lastingClaims.put(storage, claim);
      return Optional.of(claim);
    }
    long pinned = objects.oldestPin(table.id(), now.minus(retention.forReaders()));
    return Optional.of(new Claim(retention.forTimeTravel(), pinned));
  }

  @Override
  public Collection<Table> released() {
    return bin.released().isEmpty() ? List.of() : RecycleBin.tablesOf(bin.released());
  }

  /** What has left the bin for good takes its staged files and its load history along. */
  @Override
  public Catalog withoutReleased() {
    if (bin.released().isEmpty()) {
      return this;
    }
    List<Long> gone =
        bin.released().stream()
            .map(SchemaObject::id)
            .filter(id -> object(id).isEmpty() && !bin.ids().contains(id))
            .toList();
    return new Catalog(containers, objects, bin.withoutReleased(), loading.without(gone));
  }

  private static QualifiedName databaseOf(Container container) {
    return QualifiedName.of(container.database());
  }
}
