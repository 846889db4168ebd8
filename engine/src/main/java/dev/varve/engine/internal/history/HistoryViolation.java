package dev.varve.engine.internal.history;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write that breaks a rule of the history. It carries cells, for the caller to put in words. */
public final class HistoryViolation extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** What is wrong, and what {@link #times} holds. An open end is given as null. */
  public enum Kind {
    /** A cell of the key is null. No times. */
    NULL_KEY,
    /** An instant, or the start of a period or portion, is null. No times. */
    NULL_TIME,
    /** The one time is not a narrow cell, so it is finer than a microsecond. */
    TOO_FINE,
    /** The one time is a start at or after the open-end sentinel, or an end after it. */
    PAST_OPEN_END,
    /** The two times are a period or portion that does not end after it starts. */
    EMPTY_PERIOD,
    /** The four times are the period that is written, and one that it overlaps. */
    OVERLAP,
    /**
     * A snapshot at the one time has two different rows for the key. With no times, a type 1 table
     * would.
     */
    DUPLICATE_KEY,
    /** Two rows of the statement differ at the one time. */
    CONFLICT_IN_STATEMENT,
    /** The statement differs, at the one time, from an earlier change or snapshot. */
    CONFLICT_WITH_EARLIER,
    /** As above, but the statement is a snapshot, which has no tie-break to settle it. */
    CONFLICT_OF_SNAPSHOT,
    /** The statement differs, at the one time, from an end of a direct write. */
    CONFLICT_WITH_WRITE,
    /** The first statement fixed another {@link TrackingOptions}. No key and no times. */
    TRACKING_DIFFERS
  }

  private final Kind kind;
  private final transient List<@Nullable Object> key;
  private final transient List<@Nullable Object> times;
  private final transient List<List<@Nullable Object>> rivals;

  HistoryViolation(Kind kind, List<@Nullable Object> key, @Nullable Object... times) {
    this(kind, key, Arrays.asList(times), List.of());
  }

  HistoryViolation(
      Kind kind,
      List<@Nullable Object> key,
      List<@Nullable Object> times,
      List<List<@Nullable Object>> rivals) {
    super(kind + " for key " + key + " at " + times);
    this.kind = kind;
    this.key = key;
    this.times = times;
    this.rivals = rivals;
  }

  public Kind kind() {
    return kind;
  }

  /** A cell for each key field, or none if the fault is not in one row. */
  public List<@Nullable Object> key() {
    return key;
  }

  public List<@Nullable Object> times() {
    return times;
  }

  /**
   * For a conflict, what was held and then what came in. Each is a cell for every field, null in
   * the period, or else an empty list for a deletion or an absence from a snapshot.
   */
  public List<List<@Nullable Object>> rivals() {
    return rivals;
  }
}
