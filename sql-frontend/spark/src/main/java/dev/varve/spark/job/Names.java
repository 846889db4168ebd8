package dev.varve.spark.job;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;

/** The names of columns, which people retype in another case or with other spacing. */
final class Names {
  private static final CharMatcher SPACING = CharMatcher.anyOf("_-").or(CharMatcher.whitespace());

  private Names() {}

  /** The name itself, or else the only one that is like it. */
  static Optional<String> find(String wanted, List<String> names) {
    List<String> alike = names.stream().filter(name -> match(name, wanted)).toList();
    return names.contains(wanted)
        ? Optional.of(wanted)
        : alike.stream().filter(name -> alike.size() == 1).findAny();
  }

  static boolean match(String name, String other) {
    return loose(name).equals(loose(other));
  }

  /** The column of this name, whatever dots or backticks it holds. */
  static Column column(String name) {
    return functions.col('`' + name.replace("`", "``") + '`');
  }

  private static String loose(String name) {
    return SPACING.removeFrom(
        Normalizer.normalize(name, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT));
  }
}
