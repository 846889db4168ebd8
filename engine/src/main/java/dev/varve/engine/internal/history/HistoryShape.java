package dev.varve.engine.internal.history;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What is fixed when a history table is created.
 *
 * @param keyFields the fields that make the key, without the period
 * @param period where versions show their period, or null for a type 1 table, which shows only the
 *     latest state of each key
 * @param lastTieWins whether a later statement overrides a tied observation, rather than failing
 * @param keepsRepeats whether an observation starts a version even if nothing tracked has changed
 */
public record HistoryShape(
    List<Integer> keyFields,
    @Nullable PeriodFields period,
    boolean lastTieWins,
    boolean keepsRepeats) {

  /**
   * The two fields of a period. Instants are narrow cells.
   *
   * @param openEnd the cell that shows an open end, or null for NULL
   */
  public record PeriodFields(int from, int to, @Nullable Long openEnd) {}

  public HistoryShape {
    keyFields = List.copyOf(keyFields);
  }

  /**
   * Whether the field belongs to the key or the period, so that it cannot be dropped or altered.
   */
  public boolean isStructural(int field) {
    return keyFields.contains(field) || isPeriod(field);
  }

  boolean isPeriod(int field) {
    return period != null && (field == period.from || field == period.to);
  }

  PeriodFields requirePeriod() {
    return Objects.requireNonNull(period, "A type 1 table has no period");
  }

  int[] key() {
    return Ints.toArray(keyFields);
  }

  /** The fields that identify a row: its key and, if it shows one, its start. */
  int[] identity() {
    return period == null ? key() : Ints.concat(key(), new int[] {period.from});
  }
}
