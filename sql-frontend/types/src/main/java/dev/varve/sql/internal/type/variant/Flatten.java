package dev.varve.sql.internal.type.variant;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns one value into the rows of FLATTEN.
 *
 * @param path where in the input to start; empty for the input itself
 * @param outer whether a value without parts still gives one row
 * @param recursive whether each part is followed by its own parts
 */
public record Flatten(String path, boolean outer, boolean recursive, Mode mode) {
  /** What is taken apart. */
  public enum Mode {
    OBJECT,
    ARRAY,
    BOTH;

    public static Mode named(String name) {
      for (Mode mode : values()) {
        if (Ascii.equalsIgnoreCase(mode.name(), name)) {
          return mode;
        }
      }
      throw INVALID_ARGUMENT.error(
          "The MODE of FLATTEN is OBJECT, ARRAY or BOTH, not %s.", CodePoints.quoted(name));
    }

    private boolean expands(Variant value) {
      return value.type() == Variant.Type.OBJECT
          ? this != ARRAY
          : value.type() == Variant.Type.ARRAY && this != OBJECT;
    }
  }

  /** One row. Its components are the cells of KEY, PATH, INDEX, VALUE and THIS. */
  public record Entry(
      @Nullable String key,
      @Nullable String path,
      @Nullable Long index,
      @Nullable Variant value,
      @Nullable Variant container) {}

  public List<Entry> entries(@Nullable Variant input) {
    Variant start = input == null ? null : VariantPath.of(path).find(input);
    boolean expandable = start != null && mode.expands(start);
    List<Entry> entries = new ArrayList<>();
    if (start != null) {
      addParts(start, path, entries);
    }
    if (outer && entries.isEmpty()) {
      entries.add(new Entry(null, expandable ? path : null, null, null, expandable ? start : null));
    }
    return entries;
  }

  private void addParts(Variant container, String containerPath, List<Entry> entries) {
    if (!mode.expands(container)) {
      return;
    }
    for (Map.Entry<String, Variant> member : container.members().entrySet()) {
      String key = member.getKey();
      add(
          new Entry(
              key, VariantPath.toMember(containerPath, key), null, member.getValue(), container),
          entries);
    }
    for (long index = 0; index < container.elements().size(); index++) {
      Variant element = container.element(index);
      if (element != null) {
        add(new Entry(null, containerPath + "[" + index + "]", index, element, container), entries);
      }
    }
  }

  private void add(Entry entry, List<Entry> entries) {
    entries.add(entry);
    if (recursive) {
      addParts(requireNonNull(entry.value()), requireNonNull(entry.path()), entries);
    }
  }
}
