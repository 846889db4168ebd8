package dev.varve.sql.internal.catalog;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The period of a history table. Columns are named by their {@linkplain TableColumn#field fields}.
 *
 * @param keys the columns that have one timeline for each of their values
 * @param openEnd the cell that shows an open end, or null if NULL does
 */
public record Validity(
    String name, List<Integer> keys, int from, int to, @Nullable Object openEnd) {
  /** Whether a stored field is one of the period's two. */
  public boolean includes(int field) {
    return field == from || field == to;
  }
}
