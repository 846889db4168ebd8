package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What one DROP or OR REPLACE took away, kept for UNDROP.
 *
 * @param name the full name of what the statement named
 * @param expires when its retention ends
 * @param containers the databases and schemas that went, outermost first
 * @param earlier what had been dropped in those containers, and can be undropped once they are back
 */
public record Dropped(
    ObjectKind kind,
    QualifiedName name,
    Instant time,
    Instant expires,
    List<Container> containers,
    List<SchemaObject<?>> objects,
    List<Dropped> earlier) {

  static Dropped of(SchemaObject<?> object, Instant time, Instant expires) {
    return new Dropped(
        object.kind(), object.name(), time, expires, List.of(), List.of(object), List.of());
  }

  /** Whether it was dropped out of a container. A namesake of the container itself was not. */
  boolean isFrom(Container container) {
    return container.covers(name) && !name.equals(container.name());
  }

  /** This drop, once the container that it is from has a new name. */
  Dropped moved(Container container, QualifiedName to) {
    return new Dropped(
        kind,
        container.move(name, to),
        time,
        expires,
        containers.stream().map(one -> one.withName(container.move(one.name(), to))).toList(),
        objects.stream()
            .<SchemaObject<?>>map(one -> one.withName(container.move(one.name(), to)))
            .toList(),
        earlier.stream().map(one -> one.moved(container, to)).toList());
  }

  /** How many drops this is, with the earlier ones. */
  int count() {
    return 1 + earlier.stream().mapToInt(Dropped::count).sum();
  }

  /** Its objects, and those of the earlier drops. */
  List<SchemaObject<?>> allObjects() {
    List<SchemaObject<?>> all = new ArrayList<>(objects);
    earlier.forEach(one -> all.addAll(one.allObjects()));
    return all;
  }
}
