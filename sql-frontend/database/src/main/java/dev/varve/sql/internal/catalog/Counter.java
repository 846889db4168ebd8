package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;

import java.math.BigDecimal;

/**
 * The numbers of a sequence or an AUTOINCREMENT column. It is the one thing in a catalog that
 * changes in place: no rollback gives a number back, and no two threads draw the same one.
 */
public final class Counter {
  private final long start;
  private long increment;
  private long last;
  private boolean drawn;

  public Counter(long start, long increment) {
    this.start = start;
    this.increment = increment;
  }

  public long start() {
    return start;
  }

  public synchronized long increment() {
    return increment;
  }

  public synchronized void setIncrement(long increment) {
    this.increment = increment;
  }

  /** The number that the next draw gives, which may be more than a long holds. */
  public synchronized BigDecimal peek() {
    return drawn
        ? BigDecimal.valueOf(last).add(BigDecimal.valueOf(increment))
        : BigDecimal.valueOf(start);
  }

  public synchronized long draw() {
    try {
      last = drawn ? Math.addExact(last, increment) : start;
    } catch (ArithmeticException e) {
      throw OUT_OF_RANGE.error("The sequence has no 64-bit number after %d.", last).causedBy(e);
    }
    drawn = true;
    return last;
  }

  /** A counter that goes on from here by itself. */
  public synchronized Counter copy() {
    Counter copy = new Counter(start, increment);
    copy.last = last;
    copy.drawn = drawn;
    return copy;
  }
}
