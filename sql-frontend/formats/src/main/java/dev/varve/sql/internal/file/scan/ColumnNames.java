package dev.varve.sql.internal.file.scan;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.notation.DecimalMark;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Compares the names in headers, which people retype in another case or with other spacing. */
public final class ColumnNames {
  private static final CharMatcher SPACING = CharMatcher.anyOf(" _-");

  private ColumnNames() {}

  /** The name as SQL needs no quotes for it: {@code Date added} becomes {@code DATE_ADDED}. */
  public static String sqlName(String name) {
    String plain = Normalizer.normalize(name, Normalizer.Form.NFC).toUpperCase(Locale.ROOT);
    return CharMatcher.whitespace().trimAndCollapseFrom(plain, '_');
  }

  /** Whether the names differ at most in case, spacing and the width of their characters. */
  public static boolean match(String name, String other) {
    return loose(name).equals(loose(other));
  }

  /** The place of the name that is nearest to the wanted one, or -1 if no single one matches. */
  public static int indexOf(String wanted, List<String> names) {
    int index = names.indexOf(wanted);
    if (index < 0) {
      index = names.stream().map(ColumnNames::sqlName).toList().indexOf(sqlName(wanted));
    }
    if (index >= 0) {
      return index;
    }
    int[] matches =
        IntStream.range(0, names.size()).filter(i -> match(wanted, names.get(i))).toArray();
    return matches.length == 1 ? matches[0] : -1;
  }

  /** Whether a would-be name is a date, or a number other than a year. */
  public static boolean looksLikeData(String name) {
    return (DecimalMark.isNumber(name) && !name.matches("(19|20)\\d\\d"))
        || CellKind.of(name).family() == CellKind.DATE;
  }

  private static String loose(String name) {
    return SPACING.removeFrom(sqlName(Normalizer.normalize(name, Normalizer.Form.NFKC)));
  }
}
