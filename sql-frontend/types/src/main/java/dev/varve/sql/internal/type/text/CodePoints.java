package dev.varve.sql.internal.type.text;

/** Measures and orders text by code point, where Java's own methods count UTF-16 units. */
public final class CodePoints {
  private static final int LONGEST_QUOTE = 100;

  private CodePoints() {}

  public static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  public static int compare(String left, String right) {
    int shared = Math.min(left.length(), right.length());
    for (int i = 0; i < shared; i++) {
      if (left.charAt(i) != right.charAt(i)) {
        return Integer.compare(left.codePointAt(i), right.codePointAt(i));
      }
    }
    return Integer.compare(left.length(), right.length());
  }

  /** The code points from {@code start} up to {@code end}, counted from 0, as far as they exist. */
  public static String slice(String text, long start, long end) {
    int length = length(text);
    int first = (int) Math.max(0, Math.min(start, length));
    int last = (int) Math.max(first, Math.min(end, length));
    if (length == text.length()) {
      return text.substring(first, last);
    }
    int offset = text.offsetByCodePoints(0, first);
    return text.substring(offset, text.offsetByCodePoints(offset, last - first));
  }

  /** The text, cut short if it would swamp a message. */
  public static String abridged(String text) {
    return length(text) <= LONGEST_QUOTE ? text : slice(text, 0, LONGEST_QUOTE) + "...";
  }

  /** The text in single quotes, for a message. */
  public static String quoted(String text) {
    return "'" + abridged(text) + "'";
  }
}
