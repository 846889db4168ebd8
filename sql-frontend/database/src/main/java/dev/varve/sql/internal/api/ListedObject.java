package dev.varve.sql.internal.api;

import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table, view, stream or procedure, as a client's metadata lists it.
 *
 * @param name in full
 * @param columns of a table or a view; of a stream, only its METADATA$ columns
 */
public record ListedObject(
    QualifiedName name,
    Kind kind,
    @Nullable String comment,
    List<Attribute> columns,
    @Nullable Key primaryKey,
    List<ForeignKey> foreignKeys) {
  /** A dynamic table and a snapshot count as tables. */
  public enum Kind {
    TABLE,
    VIEW,
    STREAM,
    PROCEDURE
  }

  /**
   * A column.
   *
   * @param defaultValue the SQL of its DEFAULT; null for an identity column too
   */
  public record Attribute(
      String name,
      SqlType type,
      boolean notNull,
      boolean isIdentity,
      @Nullable String defaultValue,
      @Nullable String comment) {}

  /** A constraint's name and columns. */
  public record Key(@Nullable String name, List<String> columns) {}

  /** Columns that refer, one by one, to those of a key of the parent table. */
  public record ForeignKey(Key key, QualifiedName parent, Key parentKey) {}

  public String database() {
    return name.parts().get(0);
  }

  public String schema() {
    return name.parts().get(1);
  }
}
