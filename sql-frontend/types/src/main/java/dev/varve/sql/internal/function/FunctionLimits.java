package dev.varve.sql.internal.function;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.text.CodePoints;

/** The sizes at which a function fails rather than exhausting memory or time. */
public final class FunctionLimits {
  private static final int MAX_ELEMENTS = SqlType.DEFAULT_LENGTH;

  /** The character comparisons that one call may make, which take a few seconds. */
  private static final long MAX_STEPS = 1_000_000_000;

  private FunctionLimits() {}

  public static void checkText(long characters) {
    if (characters > SqlType.DEFAULT_LENGTH) {
      throw LIMIT_EXCEEDED.error(
          "The result would be longer than %,d characters.", SqlType.DEFAULT_LENGTH);
    }
  }

  public static void checkArray(long elements) {
    if (elements > MAX_ELEMENTS) {
      throw LIMIT_EXCEEDED.error("The result would have more than %,d elements.", MAX_ELEMENTS);
    }
  }

  public static void checkSteps(long steps, String pattern) {
    if (steps > MAX_STEPS) {
      throw LIMIT_EXCEEDED.error(
          "Matching %s against one value takes more than %,d steps.",
          CodePoints.quoted(pattern), MAX_STEPS);
    }
  }
}
