package dev.varve.sql.internal.type;

/**
 * A named, typed column of a table or a result.
 *
 * @param notNull whether it is known to hold no NULL. Only the result of a SELECT says so
 */
public record Field(String name, SqlType type, boolean notNull) {
  public Field(String name, SqlType type) {
    this(name, type, false);
  }
}
