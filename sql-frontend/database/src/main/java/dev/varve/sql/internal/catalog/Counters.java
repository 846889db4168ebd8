package dev.varve.sql.internal.catalog;

import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;

import java.math.BigDecimal;
import java.util.Map;
import java.util.WeakHashMap;

/** How far a database has drawn each {@link Counter}. No two threads draw the same number. */
public final class Counters {
  /** Few enough that scrambled numbers from 1 fit a column of three digits at first. */
  private static final int SPARE_NUMBERS = 400;

  /** Weak, so that a counter is forgotten with its sequence or table. */
  private final Map<Counter, Counter.Position> moved = new WeakHashMap<>();

  /**
   * A number that the counter has not given before.
   *
   * @param scrambled whether to use NOORDER's licence: such numbers run backwards, with gaps
   */
  public synchronized long draw(Counter counter, boolean scrambled) {
    Counter.Position position = position(counter);
    Long last = position.last();
    long increment = position.increment();
    Counter.Spare spare = position.spare();
    try {
      if (scrambled && spare.count() > 0) {
        moved.put(
            counter,
            new Counter.Position(
                increment,
                last,
                new Counter.Spare(spare.next() + spare.step(), spare.step(), spare.count() - 1)));
        return spare.next();
      }
      long next = last == null ? counter.start() : Math.addExact(last, increment);
      if (scrambled) {
        long step = Math.multiplyExact(increment, -2);
        next = Math.subtractExact(next, Math.multiplyExact(step, SPARE_NUMBERS));
        spare = new Counter.Spare(next + step, step, SPARE_NUMBERS);
      }
      moved.put(counter, new Counter.Position(increment, next, spare));
      return next;
    } catch (ArithmeticException e) {
      throw OUT_OF_RANGE
          .error(
              "The sequence has no 64-bit number after %d.", last == null ? counter.start() : last)
          .causedBy(e);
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
    moved.put(
        counter, new Counter.Position(increment, position(counter).last(), Counter.Spare.NONE));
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
