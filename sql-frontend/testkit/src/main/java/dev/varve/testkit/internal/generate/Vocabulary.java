package dev.varve.testkit.internal.generate;

import java.math.BigDecimal;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The constants in a pipeline's SQL. Code that mentions {@code 'gold'} or {@code 1000} probably
 * treats them specially, and chance alone would never try them.
 *
 * @param words constants that look like data, and each number's neighbours
 * @param markers constants that were picked for not looking like data: {@code '|'}, {@code
 *     '<null>'}, {@code '1900-01-01'}, {@code -999}
 */
public record Vocabulary(List<String> words, List<String> markers) {
  private static final int MOST = 48;
  private static final Pattern TOKEN =
      Pattern.compile(
          "--[^\\n]*+|/\\*.*?\\*/|\"[^\"]*+\"|[\\p{L}_$][\\w$]*+"
              + "|'(?<text>(?:[^'\\\\]++|''|\\\\.)*+)'|(?<number>\\d{1,18}+(?:\\.\\d{1,9}+)?)",
          Pattern.DOTALL);
  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\d _/]*+(?<!_)");

  public static Vocabulary of(String sql) {
    Set<String> words = new LinkedHashSet<>();
    Set<String> markers = new LinkedHashSet<>();
    for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
      String text = token.group("text");
      if (token.group("number") != null) {
        BigDecimal number = new BigDecimal(token.group("number"));
        for (int step = -1; step <= 1; step++) {
          words.add(number.add(BigDecimal.valueOf(step)).toPlainString());
        }
        if (sql.startsWith("-", token.start() - 1)) {
          markers.add("-" + number.toPlainString());
        }
      } else if (text != null && !text.isBlank() && !text.contains("\\")) {
        boolean word =
            WORD.matcher(text).matches() && !text.toLowerCase(Locale.ROOT).contains("null");
        (word ? words : markers).add(text.replace("''", "'"));
      }
    }
    return new Vocabulary(
        words.stream().limit(MOST).toList(), markers.stream().limit(MOST).toList());
  }
}
