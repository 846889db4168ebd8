package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Persistence;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table, view, stream or anything else that lives in a schema.
 *
 * @param id stays the same through RENAME, SWAP and UNDROP; a replacement gets a new one
 * @param name in full: database, schema and the object's own
 * @param session the session that alone sees a temporary object, otherwise {@link #SHARED}
 * @param firstCommit as of earlier commits it did not exist, whatever the clock read
 */
public record SchemaObject<D extends Definition>(
    long id,
    QualifiedName name,
    Persistence persistence,
    long session,
    Instant created,
    long firstCommit,
    @Nullable String comment,
    D definition) {

  /** In place of a session's id: every session sees the object. */
  public static final long SHARED = 0;

  public SchemaName schema() {
    return SchemaName.of(name);
  }

  public ObjectKind kind() {
    return definition.kind();
  }

  public boolean isVisibleTo(long sessionId) {
    return session == SHARED || session == sessionId;
  }

  /** This object, if its definition is of the given class. */
  public <T extends Definition> Optional<SchemaObject<T>> as(Class<T> type) {
    return type.isInstance(definition)
        ? Optional.of(with(type.cast(definition)))
        : Optional.empty();
  }

  public <T extends Definition> SchemaObject<T> with(T newDefinition) {
    return new SchemaObject<>(
        id, name, persistence, session, created, firstCommit, comment, newDefinition);
  }

  public SchemaObject<D> withName(QualifiedName newName) {
    return new SchemaObject<>(
        id, newName, persistence, session, created, firstCommit, comment, definition);
  }

  public SchemaObject<D> withComment(@Nullable String newComment) {
    return new SchemaObject<>(
        id, name, persistence, session, created, firstCommit, newComment, definition);
  }

  /** Kind and name, to stand inside a sentence: {@code dynamic table VARVE.PUBLIC.D}. */
  @Override
  public String toString() {
    return Kinds.noun(kind()) + " " + name;
  }
}
