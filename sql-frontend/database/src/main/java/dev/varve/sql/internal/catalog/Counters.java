package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;

import java.math.BigDecimal;
import java.util.Map;
import java.util.WeakHashMap;

/** How far a database has drawn each {@link Counter}. No two threads draw the same number. */
public final class Counters {
  /** Weak, so that a counter is forgotten with its sequence or table. */
  private final Map<Counter, Counter.Position> moved = new WeakHashMap<>();

  public synchronized long draw(Counter counter) {
    Counter.Position position = position(counter);
    Long last = position.last();
    try {
      long next = last == null ? counter.start() : Math.addExact(last, position.increment());
      moved.put(counter, new Counter.Position(position.increment(), next));
      return next;
    } catch (ArithmeticException e) {
      throw OUT_OF_RANGE.error("The sequence has no 64-bit number after %d.", last).causedBy(e);
    }
  }

  /** The number that the next draw gives, which may be more than a long holds. */
  public BigDecimal peek(Counter counter) {
    Counter.Position position = position(counter);
    return position.last() == null
        ? BigDecimal.valueOf(counter.start())
        : BigDecimal.valueOf(position.last()).add(BigDecimal.valueOf(position.increment()));
  }

  public long increment(Counter counter) {
    return position(counter).increment();
  }

  public synchronized void setIncrement(Counter counter, long increment) {
    moved.put(counter, new Counter.Position(increment, position(counter).last()));
  }

  /** A new counter that goes on from where this one stands. */
  Counter copyOf(Counter counter) {
    return new Counter(counter.start(), position(counter));
  }

  /** An independent copy, for a fork of the database. */
  public synchronized Counters fork() {
    Counters fork = new Counters();
    fork.moved.putAll(moved);
    return fork;
  }

  private synchronized Counter.Position position(Counter counter) {
    return moved.getOrDefault(counter, counter.initial);
  }
}
