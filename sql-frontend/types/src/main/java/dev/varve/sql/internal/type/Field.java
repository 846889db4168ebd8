package dev.varve.sql.internal.type;

import org.jspecify.annotations.Nullable;

/**
 * A named, typed column of a table or a result.
 *
 * @param notNull whether it is known to hold no NULL. Only the result of a SELECT says so
 */
public record Field(String name, SqlType type, boolean notNull) {
  public Field(String name, SqlType type) {
    this(name, type, false);
  }

  // Written out because a record's own methods are slow until compiled, and each reuse of a plan
  // compares the fields of its tables.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Field field
        && name.equals(field.name)
        && type.equals(field.type)
        && notNull == field.notNull;
  }

  @Override
  public int hashCode() {
    return name.hashCode() * 31 + type.hashCode();
  }
}
