package dev.varve.testkit.internal.description;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A source table as its user described it. No name has been checked yet, and what is null or empty
 * is to be worked out. A column may be a path into one, such as {@code payload:after.id}.
 *
 * @param values for some columns, the only values to generate
 */
public record SourceSpec(
    @Nullable String table,
    List<String> key,
    @Nullable String time,
    @Nullable String deleted,
    @Nullable Load load,
    @Nullable Duration maxLateness,
    Map<String, List<Object>> values) {
  public static final SourceSpec UNSAID =
      new SourceSpec(null, List.of(), null, null, null, null, Map.of());

  /** Whether {@code deleted} is {@code false}, which names no column. */
  public boolean neverDeletes() {
    return "false".equalsIgnoreCase(deleted);
  }

  /** The flag or operation code that marks a deletion, if one is named. */
  public @Nullable String marker() {
    return neverDeletes() ? null : deleted;
  }

  public SourceSpec withTable(String name) {
    return new SourceSpec(name, key, time, deleted, load, maxLateness, values);
  }

  /** This description, with another's answer wherever it has none. */
  public SourceSpec orElse(SourceSpec other) {
    return new SourceSpec(
        table == null ? other.table : table,
        key.isEmpty() ? other.key : key,
        time == null ? other.time : time,
        deleted == null ? other.deleted : deleted,
        load == null ? other.load : load,
        maxLateness == null ? other.maxLateness : maxLateness,
        values.isEmpty() ? other.values : values);
  }
}
