package dev.varve.engine.internal.history;

import java.util.Arrays;
import java.util.Set;

/**
 * How a table reads its feed. The first batch or snapshot fixes it.
 *
 * @param fields the fields whose change starts a version or, with {@code allExcept}, those whose
 *     change does not; only in the second form are fields that are added later tracked
 * @param ignoresNulls whether a null takes the value just before it in valid time
 */
public record TrackingOptions(Set<Integer> fields, boolean allExcept, boolean ignoresNulls) {
  /** Every field is tracked, and null is a value. */
  public static final TrackingOptions ALL = new TrackingOptions(Set.of(), true, false);

  public TrackingOptions {
    fields = Set.copyOf(fields);
  }

  public boolean tracks(int field) {
    return fields.contains(field) != allExcept;
  }

  int[] trackedAmong(int[] candidates) {
    return Arrays.stream(candidates).filter(this::tracks).toArray();
  }
}
