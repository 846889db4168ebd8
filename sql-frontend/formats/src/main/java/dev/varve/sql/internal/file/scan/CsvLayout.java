package dev.varve.sql.internal.file.scan;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a CSV file's table starts, and what divides its fields.
 *
 * <p>Each usual delimiter is tried on the first rows, and the one that leaves the fewest uneven
 * rows wins.
 *
 * @param sample the first rows, from the title on
 * @param titles how many of them lie above the table
 */
record CsvLayout(CsvRows rows, List<TextRow> sample, int titles) {
  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|");
  private static final int SAMPLE_ROWS = 100;
  private static final int SAMPLE_LENGTH = 1 << 20;

  /** The first line by which a file tells Excel its delimiter. */
  private static final Pattern HINT = Pattern.compile("(?i)\"?sep=([^\r\n\"])\"?[\r\n]");

  private static final Comparator<CsvLayout> BEST_FIRST =
      Comparator.comparingDouble(CsvLayout::unevenShare).thenComparingInt(l -> -l.width());

  static CsvLayout detect(InputFile file, Charset charset, ReadOptions options) {
    Matcher hint = HINT.matcher(file.start(charset));
    boolean hinted = hint.lookingAt();
    int skipped = options.count(ReadOption.SKIP).orElse(hinted ? 1 : 0);
    List<String> delimiters =
        options.delimiter().map(List::of).orElse(hinted ? List.of(hint.group(1)) : DELIMITERS);
    List<CsvLayout> tried =
        delimiters.stream()
            .map(delimiter -> attempt(new CsvRows(file, charset, options, skipped, delimiter)))
            .toList();
    List<CsvLayout> tables =
        tried.stream()
            .filter(layout -> layout.width() > 1)
            .filter(layout -> tried.stream().noneMatch(layout::skipsHeaderOf))
            .sorted(BEST_FIRST)
            .toList();
    if (tables.size() > 1 && BEST_FIRST.compare(tables.get(0), tables.get(1)) == 0) {
      String first = tables.get(0).rows.delimiter();
      String second = tables.get(1).rows.delimiter();
      throw file.fault(
          tables.get(0).firstLine(),
          "Both %s and %s could be the delimiter. Set %s or %s.",
          Sample.quoted(first),
          Sample.quoted(second),
          options.spell(ReadOption.DELIMITER, first.replace("\t", "tab")),
          options.spell(ReadOption.DELIMITER, second.replace("\t", "tab")));
    }
    return tables.isEmpty() ? tried.get(0) : tables.get(0);
  }

  /** The line of the table's first row. */
  long firstLine() {
    return sample.isEmpty() ? 1 : sample.get(titles).line();
  }

  private int width() {
    return sample.isEmpty() ? 0 : sample.get(titles).width();
  }

  private double unevenShare() {
    List<TextRow> body = sample.subList(titles + 1, sample.size());
    long uneven = body.stream().filter(row -> row.width() != width()).count();
    return (double) uneven / Math.max(1, body.size());
  }

  /** Whether a line taken for a title starts a table when split by the other delimiter. */
  private boolean skipsHeaderOf(CsvLayout other) {
    return other.width() > 1
        && other.firstLine() < firstLine()
        && other.sample.size() > other.titles + 1
        && other.sample.get(other.titles + 1).width() == other.width()
        && other.unevenShare() < 0.5;
  }

  private static CsvLayout attempt(CsvRows rows) {
    List<TextRow> sample = sample(rows);
    ReadOptions options = rows.options();
    if (options.has(ReadOption.SKIP) || !options.flag(ReadOption.HEADER).orElse(true)) {
      return new CsvLayout(rows, sample, 0);
    }
    int titles = new Titles(sample).count(options.isRagged());
    CsvLayout titled = new CsvLayout(rows, sample, titles);
    boolean tableFollows = titles + 1 < sample.size() && titled.unevenShare() < 0.5;
    return tableFollows ? titled : new CsvLayout(rows, sample, 0);
  }

  private static List<TextRow> sample(CsvRows rows) {
    List<TextRow> sample = new ArrayList<>();
    long[] length = {0};
    try {
      rows.scan(
          row -> {
            sample.add(row);
            for (int field = 0; field < row.width(); field++) {
              length[0] += Objects.requireNonNullElse(row.text(field), "").length();
            }
            return sample.size() < SAMPLE_ROWS && length[0] < SAMPLE_LENGTH;
          });
    } catch (SqlError e) {
      // The wrong delimiter misplaces quotes. A true fault comes up again in the full scan.
      if (e.code() != ErrorCode.BAD_FILE) {
        throw e;
      }
    }
    return sample;
  }
}
