package dev.varve.sql.internal.file.scan;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Finds the rows above a table's header. Taking the header for one of them would lose a row of
 * data, so a row counts only if it could not be the header.
 */
final class Titles {
  private static final int MOST = 30;

  private final List<TextRow> rows;
  private final int usualWidth;

  Titles(List<TextRow> rows) {
    this.rows = rows;
    Multiset<Integer> widths = ImmutableMultiset.copyOf(rows.stream().map(TextRow::width).toList());
    this.usualWidth =
        widths.elementSet().stream()
            .max(
                Comparator.<Integer>comparingInt(widths::count)
                    .thenComparing(Comparator.naturalOrder()))
            .orElse(0);
  }

  /** How many there are. Where rows may be uneven, being short is no sign of a title. */
  int count(boolean ragged) {
    int limit = Math.min(MOST, rows.size());
    int plain = 0;
    while (plain < limit && isPlainTitle(rows.get(plain))) {
      plain++;
    }
    if (plain == limit) {
      return 0;
    }
    int full = plain;
    while (full < limit
        && rows.get(full).isFilled(0)
        && rows.get(full).filledCount() < usualWidth) {
      full++;
    }
    return !ragged && full > plain && full < limit && standsOutAsHeader(full) ? full : plain;
  }

  /** A comment, or nothing but a first field. */
  private boolean isPlainTitle(TextRow row) {
    boolean comment = Objects.requireNonNullElse(row.text(0), "").startsWith("#");
    return (comment && row.width() != usualWidth) || row.filledCount() == (row.isFilled(0) ? 1 : 0);
  }

  /** Whether the row is all words, and has an empty line above it or data below it. */
  private boolean standsOutAsHeader(int index) {
    TextRow row = rows.get(index);
    return row.filledCount() == usualWidth
        && !holdsData(row)
        && index + 1 < rows.size()
        && (holdsData(rows.get(index + 1)) || isSetOff(index));
  }

  /** Some programs put an empty line after every row, which sets none of them off. */
  private boolean isSetOff(int index) {
    long line = rows.get(index).line();
    return line - rows.get(index - 1).line() > rows.get(index + 1).line() - line;
  }

  private static boolean holdsData(TextRow row) {
    return IntStream.range(0, row.width())
        .anyMatch(
            field -> ColumnNames.looksLikeData(Objects.requireNonNullElse(row.text(field), "")));
  }
}
