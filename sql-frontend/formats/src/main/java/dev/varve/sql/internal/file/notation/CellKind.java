package dev.varve.sql.internal.file.notation;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cell's text looks like, on its own. */
public enum CellKind {
  /** What programs and people write for a missing number, date or flag, such as {@code n/a}. */
  GAP,
  /** {@code true} or {@code false}. */
  FLAG,
  NUMBER,
  /** Would read as a number, but numbers are not written so: 001, +81312345678, 12E3. */
  CODE,
  /** A number dressed for display: $5, 12%, (5.00). */
  AMOUNT,
  DATE,
  /** A date whose year has two digits, or the number of a release such as 1.2.10. */
  SHORT_DATE,
  /** What a spreadsheet leaves where it has lost a value: #DIV/0!, ####, or 2-Sep for SEPT2. */
  DAMAGE,
  WORD;

  private static final Set<String> GAPS =
      Set.of(
          "", "\\n", "null", "(null)", "<null>", "none", "nil", "n/a", "n.a.", "na", "<na>", "#n/a",
          "#nv", "nan", "nat");
  private static final Set<String> YES = Set.of("true", "t", "yes", "y", "1", "wahr", "vrai");
  private static final Set<String> NO = Set.of("false", "f", "no", "n", "0", "falsch", "faux");
  private static final int LONGEST_KEYWORD = 6;

  private static final Pattern CODE_TEXT = Pattern.compile("-?0\\d.*|\\+.*|\\d+[eE]\\d+");
  private static final Pattern CURRENCY = Pattern.compile(" ?(?:\\p{Sc}|円|EUR|USD|GBP|CHF|JPY) ?");
  private static final Pattern DAMAGE_TEXT =
      Pattern.compile(
          "#{3,}|#[A-Z/0]{3,}[!?]|\\d\\d?-MONTH|MONTH-\\d\\d"
              .replace("MONTH", "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"));
  private static final Set<String> WORDY_STARTS =
      Set.of(
          "jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun eur usd gbp chf jpy"
              .split(" "));
  private static final Pattern NUMERIC_DATE = Pattern.compile("\\d\\d?[-/.]\\d\\d?[-/.]\\d");
  private static final CharMatcher DIGIT =
      CharMatcher.inRange('0', '9').or(CharMatcher.inRange('０', '９'));
  private static final int LONGEST_VALUE = 400;
  private static final int LONGEST_PLACEHOLDER = 40;

  /** The kind of a text without outer spaces. */
  public static CellKind of(String text) {
    if (isGap(text)) {
      return GAP;
    }
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return FLAG;
    }
    if (text.length() > LONGEST_VALUE || !mayBeTyped(text)) {
      return WORD;
    }
    if (DecimalMark.isNumber(text)) {
      return CODE_TEXT.matcher(text).matches() ? CODE : NUMBER;
    }
    for (DateOrder order : DateOrder.values()) {
      DateText date = DateText.parse(text, order);
      if (date != null) {
        return date.shortYear() ? SHORT_DATE : DATE;
      }
      if (!NUMERIC_DATE.matcher(text).lookingAt()) {
        break;
      }
    }
    if (DecimalMark.isNumber(CharMatcher.anyOf(" %").trimTrailingFrom(undressed(text)))) {
      return AMOUNT;
    }
    return DAMAGE_TEXT.matcher(text).matches() ? DAMAGE : WORD;
  }

  /** A quick test that spares most words the patterns. Only a few kinds start with a letter. */
  private static boolean mayBeTyped(String text) {
    return Character.isLetter(text.charAt(0))
        ? text.length() > 3
            && WORDY_STARTS.contains(text.substring(0, 3).toLowerCase(Locale.ROOT))
            && hasDigit(text)
        : text.charAt(0) == '#' || hasDigit(text);
  }

  public static boolean isGap(String text) {
    return text.length() <= LONGEST_KEYWORD
        ? GAPS.contains(text.toLowerCase(Locale.ROOT))
        : text.equals("0000-00-00") || text.equals("0000-00-00 00:00:00");
  }

  /** Whether the text is a word or an error code that someone may have put for a missing value. */
  public static boolean isPlaceholder(String text) {
    return text.length() <= LONGEST_PLACEHOLDER && (text.startsWith("#") || !hasDigit(text));
  }

  public static boolean hasDigit(String text) {
    return DIGIT.matchesAnyOf(text);
  }

  /** The truth of a word such as {@code yes} or {@code 0}, or null if it has none. */
  public static @Nullable Boolean truth(String text) {
    String word = text.length() <= LONGEST_KEYWORD ? text.toLowerCase(Locale.ROOT) : "";
    return YES.contains(word) ? Boolean.TRUE : NO.contains(word) ? Boolean.FALSE : null;
  }

  /** An amount as a plain number: without its currency, and with its sign in front. */
  public static String undressed(String text) {
    if (DecimalMark.isNumber(text)) {
      return text;
    }
    String plain =
        CURRENCY.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC)).replaceFirst("");
    if (plain.startsWith("(") && plain.endsWith(")")) {
      return "-" + plain.substring(1, plain.length() - 1);
    }
    if (plain.endsWith("-")) {
      return "-" + plain.substring(0, plain.length() - 1);
    }
    return plain.startsWith("'") ? plain.substring(1) : plain;
  }

  /** The kind of which this is a spelling: NUMBER for a code, say. */
  public CellKind family() {
    return switch (this) {
      case CODE, AMOUNT -> NUMBER;
      case SHORT_DATE -> DATE;
      default -> this;
    };
  }
}
