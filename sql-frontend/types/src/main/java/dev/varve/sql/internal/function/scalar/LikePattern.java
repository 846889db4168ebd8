package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;

import dev.varve.sql.internal.function.FunctionLimits;
import dev.varve.sql.internal.type.text.CodePoints;
import java.util.Arrays;

/** A pattern of LIKE, in which {@code _} is any one character and {@code %} any run of them. */
public final class LikePattern {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  private final String written;
  private final boolean ignoresCase;

  /** Code points and wildcards. */
  private final int[] items;

  /** The escape is one character, or empty for none. */
  public LikePattern(String pattern, String escape, boolean ignoresCase) {
    if (CodePoints.length(escape) > 1) {
      throw INVALID_ARGUMENT.error(
          "An ESCAPE is one character, not %s.", CodePoints.quoted(escape));
    }
    this.written = pattern;
    this.ignoresCase = ignoresCase;
    int[] parsed = new int[pattern.length()];
    int count = 0;
    boolean escaped = false;
    for (int i = 0; i < pattern.length(); i = pattern.offsetByCodePoints(i, 1)) {
      int character = pattern.codePointAt(i);
      if (!escaped && !escape.isEmpty() && character == escape.codePointAt(0)) {
        escaped = true;
      } else {
        parsed[count++] =
            !escaped && character == '_'
                ? ANY_ONE
                : !escaped && character == '%' ? ANY_RUN : fold(character);
        escaped = false;
      }
    }
    if (escaped) {
      throw INVALID_ARGUMENT.error(
          "The pattern %s ends in its escape character.", CodePoints.quoted(pattern));
    }
    this.items = Arrays.copyOf(parsed, count);
  }

  /**
   * On a mismatch only the latest run is made longer, since it can absorb what earlier ones could.
   */
  public boolean matches(String text) {
    int item = 0;
    int index = 0;
    int afterRun = -1;
    int runEnd = 0;
    for (long steps = 0; index < text.length(); steps++) {
      FunctionLimits.checkSteps(steps, written);
      int character = text.codePointAt(index);
      if (item < items.length && items[item] == ANY_RUN) {
        afterRun = ++item;
        runEnd = index;
      } else if (item < items.length
          && (items[item] == ANY_ONE || items[item] == fold(character))) {
        item++;
        index += Character.charCount(character);
      } else if (afterRun < 0 || afterRun == items.length) {
        return afterRun >= 0;
      } else {
        runEnd += Character.charCount(text.codePointAt(runEnd));
        index = runEnd;
        item = afterRun;
      }
    }
    while (item < items.length && items[item] == ANY_RUN) {
      item++;
    }
    return item == items.length;
  }

  private int fold(int character) {
    return ignoresCase ? Character.toLowerCase(Character.toUpperCase(character)) : character;
  }
}
