package dev.varve.spark.job;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.StringType;

import com.google.common.base.Splitter;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Encoders;
import org.jspecify.annotations.Nullable;

/**
 * Tells which rows are deletions, by the column and the values that {@code --deleted} names.
 *
 * @param values in lower case; if there are none, the column must speak for itself
 */
record DeletionMark(String column, List<String> values) implements Serializable {
  private static final Set<String> DELETE =
      Set.of("d", "del", "delete", "deleted", "remove", "removed");
  private static final Set<String> KEEP =
      Set.of("", "i", "u", "c", "r", "insert", "update", "upsert", "create", "modify", "read");
  private static final Set<String> YES = Set.of("true", "t", "yes", "y", "1", "wahr", "vrai");
  private static final Set<String> NO = Set.of("false", "f", "no", "n", "0", "falsch", "faux");

  /** A date outside these years stands in for no date. */
  private static final int FIRST_YEAR = 1971;

  private static final int LAST_YEAR = 2899;

  static DeletionMark parse(String argument, Input input) {
    List<String> parts = Splitter.on('=').limit(2).splitToList(argument);
    String values = parts.size() == 1 ? "" : parts.get(1).toLowerCase(Locale.ROOT);
    return new DeletionMark(
        input.find("--deleted", parts.get(0)),
        List.copyOf(Splitter.on(',').trimResults().omitEmptyStrings().splitToList(values)));
  }

  /** True for each deletion. Named values are first checked against what the column holds. */
  Column test(Input input, Column cells) {
    if (values.isEmpty()) {
      return input.map(cells, BooleanType, cell -> speaksOfDeletion(text(cell)));
    }
    Column telling =
        input.map(
            cells,
            StringType,
            cell -> isNamed(text(cell)) || looksLikeDeletion(text(cell)) ? text(cell) : null);
    requireNoneMissed(
        input.rows().select(telling).na().drop().distinct().as(Encoders.STRING()).collectAsList());
    return input.map(cells, BooleanType, cell -> isNamed(text(cell)));
  }

  private void requireNoneMissed(List<String> found) {
    boolean matched = found.stream().anyMatch(this::isNamed);
    boolean namesWord = values.stream().anyMatch(DELETE::contains);
    for (String text : found) {
      if (!isNamed(text) && (!matched || (namesWord && DELETE.contains(text)))) {
        throw new BadInput(
            "The column %s holds '%s', which --deleted does not name. If that marks a deletion, add it.",
            column, text);
      }
    }
  }

  private boolean isNamed(String text) {
    return values.contains(text)
        || (text.equals("true") && values.stream().anyMatch(YES::contains))
        || (text.equals("false") && values.stream().anyMatch(NO::contains));
  }

  private static boolean looksLikeDeletion(String text) {
    return DELETE.contains(text) || (YES.contains(text) && !text.equals("1"));
  }

  private boolean speaksOfDeletion(String text) {
    if (YES.contains(text) || DELETE.contains(text)) {
      return true;
    }
    if (NO.contains(text) || KEEP.contains(text)) {
      return false;
    }
    IsoTime time = IsoTime.parse(text.toUpperCase(Locale.ROOT));
    if (time == null) {
      throw new BadInput(
          "Does '%s' mark a deletion? Name the values that do, as in --deleted %s=D.",
          text, column);
    }
    if (time.date().getYear() < FIRST_YEAR || time.date().getYear() > LAST_YEAR) {
      throw new BadInput(
          "%s in %s looks like a stand-in for no deletion. Name it with --null-if, as the file spells it.",
          time.date(), column);
    }
    return true;
  }

  private static String text(@Nullable Object cell) {
    if (cell instanceof BigDecimal || cell instanceof Double) {
      return new BigDecimal(cell.toString()).stripTrailingZeros().toPlainString();
    }
    return cell == null ? "" : cell.toString().strip().toLowerCase(Locale.ROOT);
  }
}
