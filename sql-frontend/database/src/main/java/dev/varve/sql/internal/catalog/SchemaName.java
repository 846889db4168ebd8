package dev.varve.sql.internal.catalog;

import dev.varve.sql.internal.name.QualifiedName;

/** A schema's full name. */
public record SchemaName(String database, String schema) {
  /** The schema that every database starts with. */
  public static final String PUBLIC = "PUBLIC";

  /** The read-only schema in which every database describes itself. */
  public static final String INFORMATION_SCHEMA = "INFORMATION_SCHEMA";

  /** The schema that the first two parts of a full name spell. */
  public static SchemaName of(QualifiedName name) {
    return new SchemaName(name.parts().get(0), name.parts().get(1));
  }

  public QualifiedName qualified() {
    return QualifiedName.of(database, schema);
  }

  /** The full name of an object in this schema. */
  public QualifiedName resolve(String name) {
    return QualifiedName.of(database, schema, name);
  }

  @Override
  public String toString() {
    return qualified().toString();
  }
}
