package dev.varve.sql.internal.display;

import java.util.Locale;

/** Measures and fits text in the cells of a terminal. */
public final class DisplayText {
  private static final int JOINER = 0x200D;
  private static final int EMOJI_STYLE = 0xFE0F;

  /** The blocks of East Asian Wide and Fullwidth characters, as first and last code points. */
  private static final int[] WIDE = {
    0x1100, 0x115F, 0x231A, 0x231B, 0x23E9, 0x23EC, 0x2614, 0x2615, 0x26A1, 0x26A1, 0x26AA, 0x26AB,
    0x26D4, 0x26D4, 0x2705, 0x2705, 0x2728, 0x2728, 0x274C, 0x274C, 0x2753, 0x2755, 0x2757, 0x2757,
    0x2B50, 0x2B50, 0x2B55, 0x2B55, 0x2E80, 0x303E, 0x3041, 0xA4CF, 0xA960, 0xA97F, 0xAC00, 0xD7A3,
    0xF900, 0xFAFF, 0xFE10, 0xFE19, 0xFE30, 0xFE6F, 0xFF01, 0xFF60, 0xFFE0, 0xFFE6, 0x16FE0,
    0x1B2FF, 0x1F200, 0x1F64F, 0x1F680, 0x1F6FF, 0x1F7E0, 0x1F7F0, 0x1F90C, 0x1F9FF, 0x1FA70,
    0x1FAFF, 0x20000, 0x3FFFD
  };

  private DisplayText() {}

  /** How many cells the text takes. It must be {@linkplain #printable printable}. */
  public static int width(String text) {
    int width = 0;
    int previous = 0;
    for (int i = 0; i < text.length(); i += Character.charCount(previous)) {
      int character = text.codePointAt(i);
      width += width(previous, character);
      previous = character;
    }
    return width;
  }

  /** The text with control characters spelled out, so that data cannot steer a terminal. */
  public static String printable(String text) {
    if (text.chars().noneMatch(DisplayText::isControl)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '\n' -> shown.append("\\n");
        case '\r' -> shown.append("\\r");
        case '\t' -> shown.append("\\t");
        default -> shown.append(isControl(c) ? String.format(Locale.ROOT, "\\u%04X", (int) c) : c);
      }
    }
    return shown.toString();
  }

  /** The text, ending in an ellipsis if it had to be cut to fit. */
  public static String cut(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    int used = 0;
    int end = 0;
    for (int previous = 0; ; end += Character.charCount(previous)) {
      int character = text.codePointAt(end);
      used += width(previous, character);
      if (used >= width) {
        return width <= 0 ? "" : text.substring(0, end) + "…";
      }
      previous = character;
    }
  }

  /** The spaces that fill the text up to a width. */
  public static String padding(String text, int width) {
    return " ".repeat(Math.max(0, width - width(text)));
  }

  private static int width(int previous, int character) {
    if (character < 0x300) {
      return 1;
    }
    int type = Character.getType(character);
    boolean skinTone = character >= 0x1F3FB && character <= 0x1F3FF;
    boolean hangulTail = character >= 0x1160 && character <= 0x11FF;
    if (character == EMOJI_STYLE) {
      return isWide(previous) ? 0 : 1;
    }
    if (type == Character.NON_SPACING_MARK
        || type == Character.ENCLOSING_MARK
        || type == Character.FORMAT
        || skinTone
        || hangulTail
        || (previous == JOINER && type == Character.OTHER_SYMBOL)) {
      return 0;
    }
    return isWide(character) ? 2 : 1;
  }

  private static boolean isWide(int character) {
    for (int i = 0; i < WIDE.length && character >= WIDE[i]; i += 2) {
      if (character <= WIDE[i + 1]) {
        return true;
      }
    }
    return false;
  }

  /** Also the line separators and the marks that reverse the direction of what follows. */
  private static boolean isControl(int c) {
    return Character.isISOControl(c)
        || (c >= 0x2028 && c <= 0x202E)
        || (c >= 0x2066 && c <= 0x2069);
  }
}
