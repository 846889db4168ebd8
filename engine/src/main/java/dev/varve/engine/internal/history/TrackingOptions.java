package dev.varve.engine.internal.history;

import java.util.Arrays;

/**
 * How a table reads its feed. The first batch or snapshot fixes it.
 *
 * @param tracked the fields whose change starts a version
 * @param inherited the fields in which a null takes the value just before it in valid time
 */
public record TrackingOptions(FieldChoice tracked, FieldChoice inherited) {
  /** Every field is tracked, and null is a value. */
  public static final TrackingOptions ALL = new TrackingOptions(FieldChoice.ALL, FieldChoice.NONE);

  boolean ignoresNulls() {
    return !inherited.equals(FieldChoice.NONE);
  }

  /** Whether both treat each of the fields alike. */
  boolean agreesWith(TrackingOptions other, int[] fields) {
    return Arrays.equals(tracked.among(fields), other.tracked.among(fields))
        && Arrays.equals(inherited.among(fields), other.inherited.among(fields));
  }
}
