package dev.varve.engine.internal.snapshot;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A row's unique key.
 *
 * @param parts what it is matched by
 * @param texts the same as text, which goes into ids and messages
 */
public record Key(List<? extends @Nullable Object> parts, List<? extends @Nullable String> texts) {
  public boolean hasNull() {
    return parts.stream().anyMatch(Objects::isNull);
  }

  /** The id of this key's version that starts at the given time. Null reads as empty text. */
  public String idAt(@Nullable String time) {
    String key =
        texts.stream().map(text -> text == null ? "" : text).collect(Collectors.joining("|"));
    return ScdIds.of(List.of(key, time == null ? "" : time));
  }

  @Override
  public String toString() {
    String shown =
        texts.stream().map(text -> text == null ? "NULL" : text).collect(Collectors.joining(", "));
    return texts.size() == 1 ? shown : "(" + shown + ")";
  }
}
