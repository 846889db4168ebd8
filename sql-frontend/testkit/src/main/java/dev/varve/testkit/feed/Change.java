package dev.varve.testkit.feed;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a source said about one key at one instant.
 *
 * <p>Generated numbers are {@code BigDecimal}s, dates and times are {@code java.time} values in
 * UTC, binary values are hex text, and semi-structured values are JSON text.
 *
 * @param key the key columns, in the order in which the source names them. With several sources,
 *     the name of the change's table follows
 * @param time when the change happened, in UTC
 * @param values the attributes, in the order of the source table's columns. With several sources,
 *     those of all in turn, of which only its own table's count. A deletion has them too, since its
 *     row must hold something
 * @param deletion whether the key ceased to exist
 */
public record Change(
    List<Object> key, LocalDateTime time, List<@Nullable Object> values, boolean deletion) {
  public Change {
    key = List.copyOf(key);
    Objects.requireNonNull(time, "time");
    values = Collections.unmodifiableList(new ArrayList<>(values));
  }

  @Override
  public String toString() {
    return key + " at " + time + (deletion ? " deleted " : " = ") + values;
  }
}
