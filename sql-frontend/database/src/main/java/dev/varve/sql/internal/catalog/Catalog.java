package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every database, schema and object of an instance at one moment. A change copies the maps that it
 * touches, which is cheap beside the statement that makes it, and leaves readers without locks.
 */
public final class Catalog {
  public static final Catalog EMPTY = new Catalog(Map.of(), Map.of(), Map.of(), List.of());

  /** How many drops UNDROP reaches back, so that replacing a table in a loop fills no heap. */
  private static final int MAX_DROPPED = 100;

  private final Map<QualifiedName, Container> containers;
  private final Map<Long, SchemaObject<?>> objects;
  private final Map<Key, Long> ids;
  private final List<Dropped> dropped;

  private Catalog(
      Map<QualifiedName, Container> containers,
      Map<Long, SchemaObject<?>> objects,
      Map<Key, Long> ids,
      List<Dropped> dropped) {
    this.containers = containers;
    this.objects = objects;
    this.ids = ids;
    this.dropped = dropped;
  }

  /** All databases and schemas. */
  public Collection<Container> containers() {
    return Collections.unmodifiableCollection(containers.values());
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
    return Collections.unmodifiableCollection(objects.values());
  }

  /** The objects whose definition is of the given class. */
  public <D extends Definition> List<SchemaObject<D>> objects(Class<D> type) {
    List<SchemaObject<D>> found = new ArrayList<>();
    for (SchemaObject<?> object : objects.values()) {
      object.as(type).ifPresent(found::add);
    }
    return found;
  }

  /** An object by its id, unless it was dropped or replaced. */
  public Optional<SchemaObject<?>> object(long id) {
    return Optional.ofNullable(objects.get(id));
  }

  /** An object that the statement has seen, but that another session may have dropped since. */
  public SchemaObject<?> requireObject(long id) {
    return object(id)
        .orElseThrow(() -> UNKNOWN_OBJECT.error("The object was dropped or replaced meanwhile."));
  }

  public <D extends Definition> Optional<SchemaObject<D>> object(long id, Class<D> type) {
    SchemaObject<?> object = objects.get(id);
    return object == null ? Optional.empty() : object.as(type);
  }

  /**
   * The object that has a full name in a kind's {@linkplain Kinds#family family}.
   *
   * @param session the id of the session that owns it, or {@link SchemaObject#SHARED}
   */
  public Optional<SchemaObject<?>> find(ObjectKind kind, QualifiedName name, long session) {
    Long id = ids.get(new Key(Kinds.family(kind), name, session));
    return id == null ? Optional.empty() : object(id);
  }

  /** What can still be undropped, oldest first. */
  public List<Dropped> dropped() {
    return dropped;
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
    Catalog next = copy();
    for (Container container : newContainers) {
      if (next.containers.putIfAbsent(container.name(), container) != null) {
        throw Kinds.taken(container.kind(), container.name());
      }
      next.requireContainer(databaseOf(container));
    }
    for (SchemaObject<?> object : newObjects) {
      next.requireContainer(object.schema().qualified());
      Long holder = next.ids.putIfAbsent(Key.of(object), object.id());
      if (holder != null) {
        throw Kinds.taken(next.object(holder).orElseThrow().kind(), object.name());
      }
      next.objects.put(object.id(), object);
    }
    return next;
  }

  /** Changes anything about an object but its id and name. If it is gone, nothing happens. */
  public Catalog update(long id, UnaryOperator<SchemaObject<?>> change) {
    SchemaObject<?> object = objects.get(id);
    if (object == null) {
      return this;
    }
    Map<Long, SchemaObject<?>> updated = new TreeMap<>(objects);
    updated.put(id, change.apply(object));
    return new Catalog(containers, updated, ids, dropped);
  }

  /** Changes an object's definition. If the object is gone, nothing happens. */
  public <D extends Definition> Catalog update(long id, Class<D> type, UnaryOperator<D> change) {
    return update(id, object -> object.with(change.apply(type.cast(object.definition()))));
  }

  /** Changes anything about a database or schema but its name. */
  public Catalog update(QualifiedName name, UnaryOperator<Container> change) {
    Map<QualifiedName, Container> updated = new LinkedHashMap<>(containers);
    updated.put(name, change.apply(requireContainer(name)));
    return new Catalog(updated, objects, ids, dropped);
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
        .withDropped(dropped.stream().map(gone -> moved(gone, newNames)).toList());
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
    List<Dropped> rest = new ArrayList<>(dropped);
    rest.remove(gone);
    rest.addAll(gone.earlier());
    return addAll(gone.containers(), gone.objects()).withDropped(rest);
  }

  private Catalog removeAll(List<Container> oldContainers, List<SchemaObject<?>> oldObjects) {
    Catalog next = copy();
    oldContainers.forEach(container -> next.containers.remove(container.name()));
    for (SchemaObject<?> object : oldObjects) {
      next.objects.remove(object.id());
      next.ids.remove(Key.of(object));
    }
    return next;
  }

  /** Drops an object. A table can be undropped within its retention. */
  public Catalog drop(SchemaObject<?> object, Instant now) {
    Duration kept =
        object
            .as(TableDefinition.class)
            .map(table -> retention(table).forTimeTravel())
            .orElse(Duration.ZERO);
    return drop(
        new Dropped(
            object.kind(),
            object.name(),
            now,
            now.plus(kept),
            List.of(),
            List.of(object),
            List.of()));
  }

  /** Drops a database or schema with all that it holds. */
  public Catalog drop(Container container, Instant now) {
    Instant expires = now.plus(retention(container).forTimeTravel());
    return drop(
        new Dropped(
            container.kind(),
            container.name(),
            now,
            expires,
            containersOf(container),
            objectsIn(container),
            dropped.stream().filter(gone -> gone.isFrom(container)).toList()));
  }

  private Catalog drop(Dropped gone) {
    List<Dropped> kept = new ArrayList<>(dropped);
    kept.removeIf(gone.earlier()::contains);
    if (gone.expires().isAfter(gone.time())) {
      kept.add(gone);
    }
    int count = kept.stream().mapToInt(Dropped::count).sum();
    while (count > MAX_DROPPED && kept.size() > 1) {
      count -= kept.remove(0).count();
    }
    return removeAll(gone.containers(), gone.objects()).withDropped(kept);
  }

  private Catalog withDropped(List<Dropped> value) {
    return new Catalog(containers, objects, ids, List.copyOf(value));
  }

  /** Puts the matching drops beyond the reach of UNDROP. */
  public Catalog forget(Predicate<Dropped> test) {
    return dropped.stream().noneMatch(test)
        ? this
        : withDropped(dropped.stream().filter(test.negate()).toList());
  }

  /** Without a session's temporary objects, dropped or not. */
  public Catalog withoutSession(long session) {
    Predicate<SchemaObject<?>> owned = object -> object.session() == session;
    List<SchemaObject<?>> temporary = objects.values().stream().filter(owned).toList();
    return (temporary.isEmpty() ? this : removeAll(List.of(), temporary))
        .forget(gone -> gone.containers().isEmpty() && gone.objects().stream().allMatch(owned));
  }

  /** The container itself, and then the schemas in it. */
  public List<Container> containersOf(Container container) {
    return containers.values().stream().filter(other -> container.covers(other.name())).toList();
  }

  public List<SchemaObject<?>> objectsIn(Container container) {
    return objects.values().stream().filter(object -> container.covers(object.name())).toList();
  }

  private Catalog copy() {
    return new Catalog(
        new LinkedHashMap<>(containers), new TreeMap<>(objects), new HashMap<>(ids), dropped);
  }

  private static QualifiedName databaseOf(Container container) {
    return QualifiedName.of(container.database());
  }

  private record Key(ObjectKind family, QualifiedName name, long session) {
    static Key of(SchemaObject<?> object) {
      return new Key(Kinds.family(object.kind()), object.name(), object.session());
    }

    // Written out because a record's own methods are linked at first use, which slows start-up.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && family == key.family
          && session == key.session
          && name.equals(key.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode() * 31 + Long.hashCode(session);
    }
  }
}
