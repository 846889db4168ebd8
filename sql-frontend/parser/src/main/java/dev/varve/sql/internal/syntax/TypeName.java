package dev.varve.sql.internal.syntax;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A data type as written. The parser does not judge whether it exists.
 *
 * @param name upper case, with words joined by one space: {@code TIMESTAMP WITHOUT TIME ZONE}
 * @param arguments length, or precision and scale
 * @param collation the specification after COLLATE in the definition of a column
 */
public record TypeName(String name, List<Integer> arguments, @Nullable String collation) {
  public TypeName {
    arguments = List.copyOf(arguments);
  }

  public TypeName(String name, List<Integer> arguments) {
    this(name, arguments, null);
  }

  public TypeName collated(String specification) {
    return new TypeName(name, arguments, specification);
  }

  public static TypeName of(String name) {
    return new TypeName(name, List.of());
  }

  @Override
  public String toString() {
    return arguments.isEmpty()
        ? name
        : arguments.stream().map(String::valueOf).collect(Collectors.joining(",", name + "(", ")"));
  }
}
