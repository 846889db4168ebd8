package dev.varve.sql.internal.api.lineage;

import java.util.List;
import java.util.stream.Stream;

/** A column by its name alone, or a path of keys into the JSON that it holds. */
public record ColumnPath(String column, List<String> keys) {
  /** The key that stands for an element of an array. */
  public static final String ELEMENT = "[]";

  public static ColumnPath of(String column) {
    return new ColumnPath(column, List.of());
  }

  ColumnPath then(List<String> more) {
    return new ColumnPath(column, Stream.concat(keys.stream(), more.stream()).toList());
  }

  /** Whether another path leads into this one's value. */
  boolean holds(ColumnPath other) {
    return column.equals(other.column)
        && keys.size() < other.keys.size()
        && keys.equals(other.keys.subList(0, keys.size()));
  }
}
