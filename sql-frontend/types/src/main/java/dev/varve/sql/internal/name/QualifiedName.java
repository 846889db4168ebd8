package dev.varve.sql.internal.name;

import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A dotted name. Parts that were not quoted are already upper case. */
public record QualifiedName(List<String> parts) {
  public QualifiedName {
    if (parts.isEmpty()) {
      throw new IllegalArgumentException("A name has at least one part");
    }
    parts = List.copyOf(parts);
  }

  public static QualifiedName of(String... parts) {
    return new QualifiedName(List.of(parts));
  }

  /** The object's own name, without database and schema. */
  public String last() {
    return parts.get(parts.size() - 1);
  }

  /** Whether a shorter or equally long name can stand for this one. */
  public boolean endsWith(List<String> last) {
    return last.equals(parts.subList(Math.max(0, parts.size() - last.size()), parts.size()));
  }

  /** SQL for one part of a name: bare if that reads back the same, otherwise in double quotes. */
  public static String quoteIfNeeded(String part) {
    boolean bare = !part.isEmpty() && !ReservedWords.contains(part);
    for (int i = 0; bare && i < part.length(); i++) {
      char c = part.charAt(i);
      bare = (c >= 'A' && c <= 'Z') || c == '_' || (i > 0 && ((c >= '0' && c <= '9') || c == '$'));
    }
    return bare ? part : '"' + part.replace("\"", "\"\"") + '"';
  }

  /** SQL that reads back as this name. */
  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(".");
    for (String part : parts) {
      text.add(quoteIfNeeded(part));
    }
    return text.toString();
  }

  // Written out because a record's own methods are linked at first use, which slows start-up.
  // Each statement looks up several names, so these make no iterator either.
  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof QualifiedName name) || parts.size() != name.parts.size()) {
      return false;
    }
    for (int i = 0; i < parts.size(); i++) {
      if (!parts.get(i).equals(name.parts.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    int hash = 1;
    for (int i = 0; i < parts.size(); i++) {
      hash = hash * 31 + parts.get(i).hashCode();
    }
    return hash;
  }
}
