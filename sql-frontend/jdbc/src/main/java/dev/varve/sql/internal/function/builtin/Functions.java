package dev.varve.sql.internal.function.builtin;

import dev.varve.sql.internal.function.AggregateFunction;
import dev.varve.sql.internal.function.ScalarFunction;
import java.util.Optional;
import java.util.Set;

/** The built-in functions, by upper-case name. Operators go by their symbols. */
public final class Functions {
  private Functions() {}

  public static Optional<ScalarFunction> scalar(String name) {
    return Optional.empty();
  }

  public static Optional<AggregateFunction> aggregate(String name) {
    return Optional.empty();
  }

  /** The names that users can call. It prepares every function, so it is meant for suggestions. */
  public static Set<String> names() {
    return Set.of();
  }

  /** Whether Snowflake documents a function of this name, be it implemented here or not. */
  public static boolean existsInSnowflake(String name) {
    return false;
  }
}
