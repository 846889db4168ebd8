package dev.varve.engine.internal.column;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A wide cell that equals others from which it can still be told apart, as two times of one instant
 * can by their offsets. Such cells match in a join, but replacing one by the other is a change.
 */
public interface LooseCell {
  /** An object that equals another cell's only if nothing tells the two cells apart. */
  Object exact();

  /** Whether a history that tracks this cell shows it apart from the one before it. */
  default boolean startsVersionAfter(LooseCell other) {
    return !exact().equals(other.exact());
  }

  /** Whether nothing tells two cells of any kind apart. */
  static boolean identical(@Nullable Object cell, @Nullable Object other) {
    if (cell != other && cell instanceof LooseCell left && other instanceof LooseCell right) {
      return left.exact().equals(right.exact());
    }
    return Objects.equals(cell, other);
  }
}
