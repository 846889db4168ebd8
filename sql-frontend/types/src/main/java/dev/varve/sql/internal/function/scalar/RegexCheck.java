package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.sql.internal.type.text.CodePoints;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Refuses the patterns that RE2 would take but should not: Perl's extensions, which Snowflake
 * lacks, and those too large to compile safely.
 */
final class RegexCheck {
  private static final int MAX_DEPTH = 100;

  /** The most items that a pattern may have once its counted repeats are written out. */
  private static final int MAX_SIZE = 3000;

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\\\.|\\[\\^?+]?+(?:\\[:\\^?[a-z]+:]|\\\\.|[^]])*+]"
              + "|(?<repeat>[*+?]|\\{(?<least>[0-9]{1,9})(?:,(?<most>[0-9]{1,9})?)?})(?<lazy>\\?)?|\\(\\??|.",
          Pattern.DOTALL);

  private RegexCheck() {}

  static void check(String pattern) {
    Deque<Long> sizesBeforeGroups = new ArrayDeque<>();
    long size = 0;
    long latestItem = 0;
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      if (token.group("lazy") != null || token.group().equals("(?")) {
        throw NOT_SUPPORTED.error(
            "%s in the regular expression %s is not POSIX syntax, and is not supported.",
            token.group(), CodePoints.quoted(pattern));
      } else if (token.group("repeat") != null) {
        String count =
            Objects.requireNonNullElse(
                token.group("most"), Objects.requireNonNullElse(token.group("least"), "1"));
        size += latestItem * Math.max(0, Long.parseLong(count) - 1);
      } else if (token.group().equals("(")) {
        sizesBeforeGroups.push(size++);
      } else {
        size++;
        latestItem =
            token.group().equals(")") && !sizesBeforeGroups.isEmpty()
                ? size - sizesBeforeGroups.pop()
                : 1;
      }
      if (size > MAX_SIZE || sizesBeforeGroups.size() > MAX_DEPTH) {
        throw LIMIT_EXCEEDED.error(
            "The regular expression %s is too large. With its repeats written out it may have %d items, nested %d deep.",
            CodePoints.quoted(pattern), MAX_SIZE, MAX_DEPTH);
      }
    }
  }
}
