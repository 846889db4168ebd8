package dev.varve.sql.internal.function.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.io.Resources;
import dev.varve.sql.internal.function.AggregateFunction;
import dev.varve.sql.internal.function.ScalarFunction;
import dev.varve.sql.internal.function.aggregate.AggregateFunctions;
import dev.varve.sql.internal.function.scalar.ScalarFunctions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The built-in functions, by upper-case name. Operators go by their symbols. */
public final class Functions {
  private Functions() {}

  public static Optional<ScalarFunction> scalar(String name) {
    return ScalarFunctions.find(name);
  }

  public static Optional<AggregateFunction> aggregate(String name) {
    return AggregateFunctions.find(name);
  }

  /** The names that users can call. It prepares every function, so it is meant for suggestions. */
  public static Set<String> names() {
    return Snowflake.NAMES.stream()
        .filter(name -> aggregate(name).isPresent() || scalar(name).isPresent())
        .collect(ImmutableSet.toImmutableSet());
  }

  /** Whether Snowflake documents a function of this name, be it implemented here or not. */
  public static boolean existsInSnowflake(String name) {
    return Snowflake.NAMES.contains(name) || Snowflake.PREFIXES.stream().anyMatch(name::startsWith);
  }

  /** Read only when a name is not found. */
  private static final class Snowflake {
    /** Large families of functions that are told by how their names start. */
    static final List<String> PREFIXES =
        List.of(
            "SYSTEM$", "ST_", "H3_", "AI_", "FL_", "VECTOR_", "MAP_", "DATASKETCHES_", "PERIOD_");

    static final Set<String> NAMES = read();

    private static Set<String> read() {
      try {
        String names =
            Resources.toString(
                Resources.getResource(Functions.class, "snowflake-functions.txt"), UTF_8);
        return ImmutableSortedSet.copyOf(
            Splitter.onPattern("\\s+").omitEmptyStrings().split(names));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
