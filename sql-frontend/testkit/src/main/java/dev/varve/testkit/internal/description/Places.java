package dev.varve.testkit.internal.description;

import dev.varve.testkit.internal.script.InvalidInput;
import java.util.Map;

/**
 * Where each field of a pipeline was written.
 *
 * @param file empty for a pipeline that was described in Java
 * @param lines by the field's path, such as {@code source.key}; empty for a plain script
 */
public record Places(String file, Map<String, Integer> lines) {
  public static final Places NONE = new Places("", Map.of());

  private static final Map<String, String> OPTIONS =
      Map.of(
          "source.table", "--source",
          "source.key", "--key",
          "source.time", "--time",
          "source.load", "--load",
          "source.max_lateness", "--max-lateness",
          "target.table", "--target",
          "inputs", "--with");

  /** Whether the pipeline is a plain script, described by options alone. */
  public boolean isScript() {
    return !file.isEmpty() && lines.isEmpty();
  }

  /** A mistake in a field. One that was left out is placed at the section that lacks it. */
  public InvalidInput mistake(String field, String message) {
    String name = isScript() ? OPTIONS.getOrDefault(field, field) : field;
    return new InvalidInput(place(field) + (name.isEmpty() ? "" : name + ": ") + message);
  }

  /** Something that could not be worked out, and the field or option that settles it. */
  public InvalidInput unclear(String field, String message) {
    String remedy;
    if (!isScript()) {
      remedy = "Settle it with " + field + ".";
    } else if (OPTIONS.containsKey(field)) {
      remedy = "Settle it with " + OPTIONS.get(field) + ".";
    } else {
      remedy =
          "Settle it with "
              + field
              + " in a pipeline file"
              + (field.startsWith("target") ? ", or name another --target." : ".");
    }
    return new InvalidInput(place(field) + message + " " + remedy);
  }

  /** A reading that may be wrong, and the field or option that settles it. */
  public Doubt doubt(String field, String sentence) {
    return new Doubt(sentence, unclear(field, sentence));
  }

  private String place(String field) {
    String path = field;
    while (!lines.containsKey(path) && path.contains(".")) {
      path = path.substring(0, path.lastIndexOf('.'));
    }
    return file.isEmpty()
        ? ""
        : file + (isScript() ? "" : ":" + lines.getOrDefault(path, 1)) + ": ";
  }
}
