package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A database, whose name has one part, or a schema, whose name has two. */
public record Container(
    QualifiedName name,
    Persistence persistence,
    Instant created,
    Retention retention,
    @Nullable String comment) {

  /** A permanent container that sets nothing. */
  public static Container of(QualifiedName name, Instant created) {
    return new Container(name, Persistence.PERMANENT, created, Retention.INHERITED, null);
  }

  public ObjectKind kind() {
    return name.parts().size() == 1 ? ObjectKind.DATABASE : ObjectKind.SCHEMA;
  }

  public String database() {
    return name.parts().get(0);
  }

  /** Whether a full name is this container's own, or that of something in it. */
  public boolean covers(QualifiedName other) {
    int size = name.parts().size();
    return other.parts().size() >= size && other.parts().subList(0, size).equals(name.parts());
  }

  /** What a name that this container covers becomes if the container is called {@code newName}. */
  public QualifiedName move(QualifiedName covered, QualifiedName newName) {
    List<String> parts = new ArrayList<>(newName.parts());
    parts.addAll(covered.parts().subList(parts.size(), covered.parts().size()));
    return new QualifiedName(parts);
  }

  public Container withName(QualifiedName newName) {
    return new Container(newName, persistence, created, retention, comment);
  }

  public Container withRetention(Retention newRetention) {
    return new Container(name, persistence, created, newRetention, comment);
  }

  public Container withComment(@Nullable String newComment) {
    return new Container(name, persistence, created, retention, newComment);
  }
}
