package dev.varve.sql.internal.function;

import java.util.List;

/** A function that gives one value for a group of rows, or for a window's frame. */
public interface AggregateFunction {
  /**
   * Checks the arguments and settles the types. {@code COUNT(*)} has no arguments. A percentile
   * takes the fraction and then the key of its WITHIN GROUP clause, whose rows arrive in that
   * order.
   */
  AggregateCall bind(List<Argument> arguments, boolean windowed);
}
