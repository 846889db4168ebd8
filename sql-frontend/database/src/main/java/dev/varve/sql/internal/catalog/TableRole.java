package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import java.util.List;

/**
 * What a stored table is for. A dynamic table or a snapshot is a table whose role, an immutable
 * value, holds its query and its progress. Each check is given the table's name for its message.
 */
public interface TableRole {
  /** A table that only statements write. */
  TableRole PLAIN = () -> ObjectKind.TABLE;

  ObjectKind kind();

  /** Fails if the rows cannot be read yet. */
  default void checkReadable(QualifiedName table) {}

  /** Fails if users may not write rows. The table's own refresh is not asked. */
  default void checkWritable(QualifiedName table) {}

  /** Fails if ALTER TABLE may not add, drop, rename or retype this column. */
  default void checkAlterable(QualifiedName table, String column) {}

  /** Fails if no stream may be put on the table. */
  default void checkStreamable(QualifiedName table) {}

  /** See {@link Definition#pins}. */
  default List<Pin> pins() {
    return List.of();
  }

  /** See {@link Definition#cloned}. */
  default TableRole cloned(Cloning cloning) {
    return this;
  }
}
