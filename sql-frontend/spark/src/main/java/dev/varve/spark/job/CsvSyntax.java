package dev.varve.spark.job;

import com.google.common.base.CharMatcher;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the CSV files of a run are written. */
record CsvSyntax(String encoding, char delimiter, List<String> nullIf, boolean verbatim)
    implements Serializable {
  static final String NULL_MARKER = "\\N";
  static final CharMatcher SPACE =
      CharMatcher.forPredicate(c -> Character.isWhitespace(c) || Character.isSpaceChar(c));

  /** What a field means. One without quotes loses its outer spaces, and is NULL if it is empty. */
  @Nullable String cell(String field, boolean quoted) {
    String text = quoted ? field : SPACE.trimFrom(field);
    if ((!quoted && (text.isEmpty() || text.equals(NULL_MARKER))) || nullIf.contains(text)) {
      return null;
    }
    return verbatim ? text : Formulas.unguard(text);
  }
}
