package dev.varve.sql.internal.syntax;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A data type as written. The parser does not judge whether it exists.
 *
 * @param name upper case, with words joined by one space: {@code TIMESTAMP WITHOUT TIME ZONE}
 * @param arguments length, or precision and scale
 */
public record TypeName(String name, List<Integer> arguments) {
  public TypeName {
    arguments = List.copyOf(arguments);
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
