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
   * @param last the number drawn last, or null before the first
   */
  record Position(long increment, @Nullable Long last) {}

  public Counter(long start, long increment) {
    this(start, new Position(increment, null));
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
