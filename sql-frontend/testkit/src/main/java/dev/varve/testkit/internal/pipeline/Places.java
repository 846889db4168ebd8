package dev.varve.testkit.internal.pipeline;

import dev.varve.testkit.internal.script.InvalidInput;
import java.util.Map;

/**
 * Where each field of a pipeline was written.
 *
 * @param file empty for a pipeline that was described in Java
 * @param lines by the field's path, such as {@code source.key}
 */
public record Places(String file, Map<String, Integer> lines) {
  public static final Places NONE = new Places("", Map.of());

  /** A mistake in a field. One that was left out is placed at the section that lacks it. */
  public InvalidInput mistake(String field, String message) {
    String path = field;
    while (!lines.containsKey(path) && path.contains(".")) {
      path = path.substring(0, path.lastIndexOf('.'));
    }
    String place = file.isEmpty() ? "" : file + ":" + lines.getOrDefault(path, 1) + ": ";
    return new InvalidInput(place + (field.isEmpty() ? "" : field + ": ") + message);
  }
}
