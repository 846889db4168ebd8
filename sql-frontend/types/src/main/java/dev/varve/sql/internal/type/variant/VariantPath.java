package dev.varve.sql.internal.type.variant;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.type.text.CodePoints;
import dev.varve.sql.internal.type.text.CompiledTexts;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A way into a variant, such as {@code items[0].name} or {@code ['odd key']."Other key"}. */
public final class VariantPath {
  private static final CompiledTexts<VariantPath> COMPILED = new CompiledTexts<>(VariantPath::new);

  private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_$]*+");
  private static final Pattern STEP =
      Pattern.compile(
          "(?:^|[.:])(?:(?<plain>[^\\[\\].:\"'\\s]++)|\"(?<doubleQuoted>(?:[^\"]|\"\")*+)\")"
              + "|\\[\\s*+(?:(?<index>[0-9]{1,9})|'(?<singleQuoted>(?:[^']|'')*+)'|\"(?<bracketed>[^\"]*+)\")\\s*+]");

  /** Keys as strings, and indexes as integers. */
  private final List<Object> steps = new ArrayList<>();

  private VariantPath(String path) {
    Matcher step = STEP.matcher(path).useAnchoringBounds(false);
    for (int index = 0; index < path.length(); index = step.end()) {
      if (!step.region(index, path.length()).lookingAt()) {
        throw INVALID_ARGUMENT.error(
            "The path %s is not valid at character %d.", CodePoints.quoted(path), index + 1);
      }
      steps.add(keyOrIndex(step));
    }
  }

  public static VariantPath of(String path) {
    return COMPILED.get(path);
  }

  /** The path to a member of the object at {@code parent}. */
  static String toMember(String parent, String key) {
    if (PLAIN_KEY.matcher(key).matches()) {
      return parent.isEmpty() ? key : parent + "." + key;
    }
    return parent + "['" + key.replace("'", "''") + "']";
  }

  /** What lies at the end of the path, or null if the path leads nowhere. */
  public @Nullable Variant find(Variant root) {
    Variant found = root;
    for (int i = 0; i < steps.size() && found != null; i++) {
      found =
          steps.get(i) instanceof Integer index
              ? found.element(index)
              : found.members().get(steps.get(i));
    }
    return found;
  }

  private static Object keyOrIndex(Matcher step) {
    if (step.group("index") != null) {
      return Integer.valueOf(step.group("index"));
    } else if (step.group("doubleQuoted") != null) {
      return step.group("doubleQuoted").replace("\"\"", "\"");
    } else if (step.group("singleQuoted") != null) {
      return step.group("singleQuoted").replace("''", "'");
    }
    return Objects.requireNonNullElse(step.group("plain"), step.group("bracketed"));
  }
}
