package dev.varve.cli.internal.history;

import com.google.common.base.Splitter;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code --deleted}: a column, and perhaps which of its values mean a deletion.
 *
 * @param values in lower case; if there are none, the column must speak for itself
 */
record DeletionMark(String column, List<String> values) {
  private static final Set<String> YES =
      Set.of("true", "t", "yes", "y", "1", "d", "delete", "deleted");
  private static final Set<String> NO =
      Set.of(
          "", "false", "f", "no", "n", "0", "i", "u", "c", "r", "insert", "update", "upsert",
          "create");

  static DeletionMark parse(String argument) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(argument);
    String values = parts.size() == 1 ? "" : parts.get(1).toLowerCase(Locale.ROOT);
    return new DeletionMark(
        parts.get(0), Splitter.on(',').trimResults().omitEmptyStrings().splitToList(values));
  }

  /** Whether a value marks a deletion; empty if that cannot be told. A time of deletion does. */
  Optional<Boolean> isDeletion(SqlType type, @Nullable String text) {
    String word = text == null ? "" : text.strip().toLowerCase(Locale.ROOT);
    if (!values.isEmpty()) {
      return Optional.of(values.contains(word));
    }
    if (NO.contains(word)) {
      return Optional.of(false);
    }
    return YES.contains(word) || type.isTemporal() ? Optional.of(true) : Optional.empty();
  }
}
