package dev.varve.sql.internal.function;

import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import org.jspecify.annotations.Nullable;

/**
 * What is known of an argument before any row is read.
 *
 * @param constant its value if it is a literal
 */
public record Argument(SqlType type, @Nullable Value constant) {
  public static Argument of(SqlType type) {
    return new Argument(type, null);
  }

  public static Argument of(Value constant) {
    return new Argument(constant.type(), constant);
  }
}
