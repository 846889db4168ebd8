package dev.varve.sql.internal.file.scan;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.notation.DecimalMark;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.TextRow.Form;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The data rows of a CSV file: below its title and header, above its footer, all of one width. */
final class CsvScanner implements RowScanner {
  private static final int RAGGED_LINES_SHOWN = 5;
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "grand total", "sum", "summe", "gesamt", "итого", "合計", "総計");

  private final CsvLayout layout;
  private final InputFile file;
  private final ReadOptions options;
  private final boolean hasHeader;

  CsvScanner(CsvLayout layout) {
    this.layout = layout;
    this.file = layout.rows().file();
    this.options = layout.rows().options();
    this.hasHeader = options.flag(ReadOption.HEADER).orElse(true);
  }

  @Override
  public List<String> scan(Consumer<TextRow> rows, Consumer<String> warnings) {
    Pass pass = new Pass(rows);
    layout.rows().scan(pass::accept);
    return pass.finish(warnings);
  }

  @Override
  public FileType type() {
    return FileType.CSV;
  }

  @Override
  public long headerLine() {
    return layout.firstLine();
  }

  @Override
  public String delimiter() {
    return layout.rows().delimiter();
  }

  @Override
  public boolean quotesEverything() {
    if (!hasHeader || layout.sample().isEmpty()) {
      return false;
    }
    TextRow header = layout.sample().get(layout.titles());
    return IntStream.range(0, header.width())
        .anyMatch(
            field ->
                header.form(field) == Form.QUOTED && text(header, field).matches("[\\p{L}\\d_]+"));
  }

  private static String text(TextRow row, int field) {
    return Objects.requireNonNullElse(row.text(field), "").strip();
  }

  private final class Pass {
    private final Consumer<TextRow> rows;
    private final long firstLine = layout.firstLine();
    private final boolean quotesBlanks = quotesEverything();
    private final boolean headerStated = options.has(ReadOption.HEADER);
    private final boolean ragged = options.isRagged();
    private final int footerSize = options.count(ReadOption.SKIP_FOOTER).orElse(0);
    private final List<String> nullTexts = options.list(ReadOption.NULL_IF);
    private final boolean quotedNulls = options.has(ReadOption.NULL_IF);

    /** The latest rows, held back in case they are the footer. */
    private final Deque<TextRow> held = new ArrayDeque<>();

    private final List<String> names = new ArrayList<>();
    private final List<String> raggedLines = new ArrayList<>();
    private long raggedCount;
    private @Nullable TextRow last;

    Pass(Consumer<TextRow> rows) {
      this.rows = rows;
    }

    boolean accept(TextRow row) {
      if (row.line() < firstLine || (quotesBlanks && row.filledCount() == 0)) {
        return true;
      }
      if (names.isEmpty()) {
        for (int field = 0; field < row.width(); field++) {
          names.add(hasHeader ? text(row, field) : "column" + (field + 1));
        }
        if (hasHeader) {
          return true;
        }
      }
      held.add(row);
      if (held.size() > footerSize) {
        pass(held.remove());
      }
      return true;
    }

    private void pass(TextRow row) {
      if (repeatsHeader(row)) {
        throw file.fault(
            row.line(),
            "The row repeats the header, as where two files were joined. Remove it, or set %s if it is data.",
            options.spell(ReadOption.HEADER, "true"));
      }
      if (row.width() != names.size()) {
        noteUneven(row);
      }
      for (int field = 0; field < row.width(); field++) {
        String text = row.text(field);
        boolean bare = row.form(field) == Form.BARE;
        if (field >= names.size()
            || (bare && "".equals(text))
            || ((bare || quotedNulls) && nullTexts.contains(text))) {
          row.set(field, null, Form.BARE);
        }
      }
      last = row;
      rows.accept(row);
    }

    private boolean repeatsHeader(TextRow row) {
      boolean same = !headerStated && names.size() > 1 && row.width() == names.size();
      for (int field = 0; same && field < names.size(); field++) {
        // A joined file may have brought its byte order mark along.
        same = BYTE_ORDER_MARK.trimLeadingFrom(text(row, field)).equals(names.get(field));
      }
      return same;
    }

    private void noteUneven(TextRow row) {
      if (!ragged) {
        throw file.fault(
            row.line(),
            "The row has %d %s, but line %d has %d. Mend it, or set %s to pad or cut uneven rows.",
            row.width(),
            row.width() == 1 ? "field" : "fields",
            firstLine,
            names.size(),
            options.spell(ReadOption.RAGGED, "true"));
      }
      if (raggedCount++ < RAGGED_LINES_SHOWN) {
        raggedLines.add("line " + row.line() + (row.width() < names.size() ? " padded" : " cut"));
      }
    }

    List<String> finish(Consumer<String> warnings) {
      if (last != null && !options.has(ReadOption.SKIP_FOOTER) && isTotal(last)) {
        throw file.fault(
            last.line(),
            "The last row looks like a total. Set %s to leave it out, or %s if it is data.",
            options.spell(ReadOption.SKIP_FOOTER, "1"),
            options.spell(ReadOption.SKIP_FOOTER, "0"));
      }
      if (layout.titles() > 0) {
        warnings.accept("took line " + firstLine + " as the header, and skipped the text above it");
      }
      if (raggedCount > 0) {
        long more = raggedCount - raggedLines.size();
        warnings.accept(
            "uneven rows: "
                + String.join(", ", raggedLines)
                + (more > 0 ? " and " + more + " more" : ""));
      }
      return names;
    }

    /** A word for a sum, and then nothing but numbers. */
    private static boolean isTotal(TextRow row) {
      List<String> filled =
          IntStream.range(0, row.width())
              .filter(row::isFilled)
              .mapToObj(f -> text(row, f))
              .toList();
      return filled.size() > 1
          && TOTALS.contains(filled.get(0).toLowerCase(Locale.ROOT).replace(":", ""))
          && filled.stream().skip(1).allMatch(DecimalMark::isNumber);
    }
  }
}
