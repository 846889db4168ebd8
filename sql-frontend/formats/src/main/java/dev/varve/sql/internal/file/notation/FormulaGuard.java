package dev.varve.sql.internal.file.notation;

/**
 * Keeps a spreadsheet from running a CSV file's text as a formula, by an apostrophe in front of it.
 * A text that already looks guarded gets a further apostrophe, so taking one off is always right.
 */
public final class FormulaGuard {
  private static final String FORMULA_STARTS = "=+-@\t\r\n＝＋－＠";

  private FormulaGuard() {}

  /** Whether the text needs the apostrophe. A signed number or a lone sign is no formula. */
  public static boolean isNeeded(CharSequence text) {
    return isFormula(text, 0);
  }

  /** Whether the text is the apostrophe, and then a text that needs it. */
  public static boolean isGuarded(CharSequence text) {
    return text.length() > 0 && text.charAt(0) == '\'' && isFormula(text, 1);
  }

  private static boolean isFormula(CharSequence text, int from) {
    int start = from;
    while (start < text.length() && (text.charAt(start) == '\'' || text.charAt(start) == ' ')) {
      start++;
    }
    return start + 1 < text.length()
        && FORMULA_STARTS.indexOf(text.charAt(start)) >= 0
        && !DecimalMark.isNumber(text.subSequence(start, text.length()).toString());
  }
}
