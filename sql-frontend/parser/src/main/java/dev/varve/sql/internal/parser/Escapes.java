package dev.varve.sql.internal.parser;

import dev.varve.sql.internal.error.ErrorCode;

/** Decodes what stands between single quotes. */
final class Escapes {
  private Escapes() {}

  static String decode(String text) {
    if (text.indexOf('\\') < 0) {
      return text.indexOf('\'') < 0 ? text : text.replace("''", "'");
    }
    StringBuilder decoded = new StringBuilder(text.length());
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == '\\') {
        at = appendEscape(text, at + 1, decoded);
      } else {
        decoded.append(c);
        at += c == '\'' ? 2 : 1;
      }
    }
    return decoded.toString();
  }

  /** Appends the escape that starts just after a backslash, and returns where it ends. */
  private static int appendEscape(String text, int at, StringBuilder decoded) {
    char c = text.charAt(at);
    if (c == 'x' || c == 'u') {
      int digits = c == 'x' ? 2 : 4;
      if (!hasDigits(text, at + 1, digits, 16)) {
        throw ErrorCode.SYNTAX_ERROR.error(
            "\\%s in a string needs %d hexadecimal digits after it. Write \\\\ for a backslash, or"
                + " put the text between $$ and $$.",
            c, digits);
      }
      decoded.append((char) Integer.parseInt(text, at + 1, at + 1 + digits, 16));
      return at + 1 + digits;
    }
    if (hasDigits(text, at, 3, 8)) {
      decoded.append((char) Integer.parseInt(text, at, at + 3, 8));
      return at + 3;
    }
    decoded.append(
        switch (c) {
          case 'b' -> '\b';
          case 'f' -> '\f';
          case 'n' -> '\n';
          case 'r' -> '\r';
          case 't' -> '\t';
          case '0' -> '\0';
          default -> c;
        });
    return at + 1;
  }

  private static boolean hasDigits(String text, int from, int count, int radix) {
    for (int i = from; i < from + count; i++) {
      if (i >= text.length()
          || text.charAt(i) > 'f'
          || Character.digit(text.charAt(i), radix) < 0) {
        return false;
      }
    }
    return true;
  }
}
