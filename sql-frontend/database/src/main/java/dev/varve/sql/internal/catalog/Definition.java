package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.List;

/**
 * What a schema object is, apart from its name. A new kind of object implements this with an
 * immutable value; DROP, RENAME, SWAP, COMMENT and the cloning of schemas then work on it.
 */
public interface Definition {
  ObjectKind kind();

  /** Whether a statement that says {@code kind} may name this object. */
  default boolean isA(ObjectKind kind) {
    return kind() == kind;
  }

  /** The columns that listings show for a table or a view. Other objects have none. */
  default List<TableColumn> columns() {
    return List.of();
  }

  /** The masking and row access policies of a table or a view. */
  default List<PolicyUse> policies() {
    return List.of();
  }

  /** The log that this object has yet to read. It is kept for as long as the object says so. */
  default List<Pin> pins() {
    return List.of();
  }

  /** Fails if a DROP that names the object of this id may not go ahead. */
  default void checkDroppable(long id, Catalog catalog) {}

  /** The definition of a clone. */
  default Definition cloned(Cloning cloning) {
    return this;
  }
}
