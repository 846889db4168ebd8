package dev.varve.sql.internal.catalog;

import org.jspecify.annotations.Nullable;

/**
 * Identifies the numbers of a sequence or an AUTOINCREMENT column. How far they have been drawn is
 * in {@link Counters}, outside the catalog, because no rollback gives a number back.
 */
public final class Counter {
  private final long start;
  final Position initial;

  /**
   * Where a counter stands.
   *
   * @param last the furthest number drawn or set aside, or null before the first
   * @param spare the numbers that were set aside to be drawn out of order
   */
  record Position(long increment, @Nullable Long last, Spare spare) {}

  /** So many numbers, from {@code next} on in steps. */
  record Spare(long next, long step, int count) {
    static final Spare NONE = new Spare(0, 0, 0);
  }

  public Counter(long start, long increment) {
    this(start, new Position(increment, null, Spare.NONE));
  }

  Counter(long start, Position initial) {
    this.start = start;
    this.initial = initial;
  }

  public long start() {
    return start;
  }

  /** The increment that it was created with. Only a sequence can be given another. */
  public long increment() {
    return initial.increment();
  }
}
