package dev.varve.sql.internal.file.scan;

import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.Multiset;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.RawRows;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * Finds the rows above a table's header. Taking the header for one of them would lose a row of
 * data, so a row counts only if it could not be the header.
 */
final class Titles {
  static final int SAMPLE_ROWS = 100;
  private static final int MOST = 30;

  private final RawRows rows;
  private final int usualWidth;

  private Titles(RawRows rows) {
    this.rows = rows;
    Multiset<Integer> widths =
        ImmutableMultiset.copyOf(IntStream.range(0, rows.size()).mapToObj(rows::width).toList());
    this.usualWidth =
        widths.elementSet().stream()
            .max(
                Comparator.<Integer>comparingInt(widths::count)
                    .thenComparing(Comparator.naturalOrder()))
            .orElse(0);
  }

  /** The rows by which a layout is judged. */
  static RawRows sample(RawRows rows) {
    return rows.slice(0, Math.min(rows.size(), SAMPLE_ROWS));
  }

  /** How many of a sample's rows are titles: none, unless an even table follows them. */
  static int count(RawRows sample, ReadOptions options) {
    if (options.has(ReadOption.SKIP) || !options.flag(ReadOption.HEADER).orElse(true)) {
      return 0;
    }
    int titles = new Titles(sample).count(options.isRagged());
    return titles + 1 < sample.size() && unevenShare(sample, titles) < 0.5 ? titles : 0;
  }

  /** The share of the rows below a header that differ from it in width. Notes do not count. */
  static double unevenShare(RawRows rows, int header) {
    int end = rows.size();
    while (end > header + 2 && rows.width(end - 1) == 1 && rows.width(header + 1) > 1) {
      end--;
    }
    long uneven =
        IntStream.range(header + 1, end)
            .filter(row -> rows.width(row) != rows.width(header))
            .count();
    return (double) uneven / Math.max(1, end - header - 1);
  }

  /** Where rows may be uneven, being short is no sign of a title. */
  private int count(boolean ragged) {
    int limit = Math.min(MOST, rows.size());
    int plain = 0;
    while (plain < limit && isPlainTitle(plain)) {
      plain++;
    }
    if (plain == limit) {
      return 0;
    }
    int full = plain;
    while (full < limit && !rows.text(full, 0).isEmpty() && rows.filledCount(full) < usualWidth) {
      full++;
    }
    return !ragged && full > plain && full < limit && standsOutAsHeader(full) ? full : plain;
  }

  /** A comment, or nothing but a first field. */
  private boolean isPlainTitle(int row) {
    String first = rows.text(row, 0);
    return (first.startsWith("#") && rows.width(row) != usualWidth)
        || rows.filledCount(row) == (first.isEmpty() ? 0 : 1);
  }

  /** Whether the row is all words, and has an empty line above it or data below it. */
  private boolean standsOutAsHeader(int row) {
    return rows.filledCount(row) == usualWidth
        && !holdsData(row)
        && row + 1 < rows.size()
        && (holdsData(row + 1) || isSetOff(row));
  }

  /** Some programs put an empty line after every row, which sets none of them off. */
  private boolean isSetOff(int row) {
    return rows.line(row) - rows.line(row - 1) > rows.line(row + 1) - rows.line(row);
  }

  private boolean holdsData(int row) {
    return rows.texts(row).stream().anyMatch(ColumnNames::looksLikeData);
  }
}
