package dev.varve.spark.job;

/** Keeps a spreadsheet from running a text as a formula, in the way that the command line does. */
final class Formulas {
  private static final String STARTS = "=+-@\t\r\n＝＋－＠";

  private Formulas() {}

  static String guard(String text) {
    return isFormula(text) ? "'" + text : text;
  }

  /** Takes off that guard, and the one in {@code ="001"}. */
  static String unguard(String text) {
    if (text.startsWith("=\"") && text.indexOf('"', 2) == text.length() - 1) {
      return text.substring(2, text.length() - 1);
    }
    return text.startsWith("'") && isFormula(text) ? text.substring(1) : text;
  }

  /** A signed number or a lone sign is no formula. */
  private static boolean isFormula(String text) {
    int start = 0;
    while (start < text.length() && (text.charAt(start) == '\'' || text.charAt(start) == ' ')) {
      start++;
    }
    return start + 1 < text.length()
        && STARTS.indexOf(text.charAt(start)) >= 0
        && !Spelling.isAnyNumber(text.substring(start));
  }
}
