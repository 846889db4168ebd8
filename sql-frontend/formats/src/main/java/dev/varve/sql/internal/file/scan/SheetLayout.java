package dev.varve.sql.internal.file.scan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.CharMatcher;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.notation.CellKind;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.RawColumn;
import dev.varve.sql.internal.file.raw.RawRows;
import dev.varve.sql.internal.file.raw.Sample;
import dev.varve.sql.internal.file.scan.RawTable.SkippedRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Cuts the table out of rows that people lay out: a title, a header, the data and a footer. */
final class SheetLayout {
  private static final int RAGGED_LINES_SHOWN = 5;
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');

  private final InputFile file;
  private final ReadOptions options;
  private final long headerLine;
  private final List<String> names = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private RawRows rows;

  /** The layout of a file's rows that are not blank, the first of which are titles. */
  SheetLayout(InputFile file, ReadOptions options, RawRows all, int titles) {
    this.file = file;
    this.options = options;
    boolean empty = titles == all.size();
    boolean hasHeader = !empty && options.flag(ReadOption.HEADER).orElse(true);
    this.headerLine = empty ? 1 : all.line(titles);
    this.rows = all.slice(titles + (hasHeader ? 1 : 0), all.size());
    for (int field = 0; !empty && field < all.width(titles); field++) {
      names.add(hasHeader ? all.text(titles, field) : "column" + (field + 1));
    }
    if (titles > 0) {
      warnings.add("took line " + headerLine + " as the header, and skipped the text above it");
    }
  }

  RawTable table(FileType type, String delimiter) {
    SkippedRows skipped = cutFooter();
    cutUnits();
    refuseSecondHeader();
    checkWidths();
    return new RawTable(
        type, names, List.of(), rows, headerLine, delimiter, Set.of(), skipped, warnings);
  }

  private SkippedRows cutFooter() {
    Optional<Footer> footer = Footer.find(rows, names.size());
    Optional<Integer> stated = options.count(ReadOption.SKIP_FOOTER);
    int size = rows.size();
    if (stated.isPresent()) {
      rows = rows.slice(0, Math.max(0, size - stated.get()));
      return rows.size() == size
          ? SkippedRows.NONE
          : footer.isPresent() ? SkippedRows.FOOTER : SkippedRows.DATA;
    }
    if (footer.isPresent()) {
      Footer found = footer.get();
      long line = rows.line(found.row());
      if (!found.certain()) {
        throw file.fault(
            line,
            "The row of %s looks like a total or a note. %s, or set %s if it is data.",
            Sample.quoted(found.label()),
            found.endsTable()
                ? "Leave out the footer with "
                    + options.spell(ReadOption.SKIP_FOOTER, "" + (size - found.row()))
                : "Remove it",
            options.spell(ReadOption.SKIP_FOOTER, "0"));
      }
      warnings.add(
          "skipped the footer from line %s on, which starts with %s"
              .formatted(line, Sample.quoted(found.label())));
      rows = rows.slice(0, found.row());
    }
    return SkippedRows.NONE;
  }

  /** A first row with no first cell, and only words above numbers, goes on with the header. */
  private void cutUnits() {
    if (rows.size() < 2 || options.has(ReadOption.HEADER) || !rows.text(0, 0).isEmpty()) {
      return;
    }
    RawRows sample = Titles.sample(rows);
    int[] filled =
        IntStream.range(0, rows.width(0)).filter(f -> !rows.text(0, f).isEmpty()).toArray();
    if (filled.length > 0 && Arrays.stream(filled).allMatch(field -> isUnit(sample, field))) {
      warnings.add("skipped line " + rows.line(0) + ", which gives the columns' units");
      rows = rows.slice(1, rows.size());
    }
  }

  private static boolean isUnit(RawRows sample, int field) {
    Set<CellKind> below =
        IntStream.range(1, sample.size())
            .mapToObj(row -> CellKind.of(sample.text(row, field)))
            .collect(toSet());
    return CellKind.of(sample.text(0, field)) == CellKind.WORD
        && below.contains(CellKind.NUMBER)
        && Set.of(CellKind.NUMBER, CellKind.GAP).containsAll(below);
  }

  private void refuseSecondHeader() {
    if (options.has(ReadOption.HEADER) || names.size() < 2) {
      return;
    }
    RawColumn second = rows.column(1);
    for (int row = 0; row < rows.size(); row++) {
      if (second.word(row) >= 0 && names.get(1).equals(second.text(row)) && repeatsHeader(row)) {
        throw file.fault(
            rows.line(row),
            "The row repeats the header, as where two files were joined. Remove it, or set %s if it is data.",
            options.spell(ReadOption.HEADER, "true"));
      }
    }
  }

  /** A joined file may have brought its byte order mark along. */
  private boolean repeatsHeader(int row) {
    return rows.texts(row).stream().map(BYTE_ORDER_MARK::trimLeadingFrom).toList().equals(names);
  }

  private void checkWidths() {
    int[] uneven =
        IntStream.range(0, rows.size()).filter(row -> rows.width(row) != names.size()).toArray();
    if (uneven.length == 0) {
      return;
    }
    if (!options.isRagged()) {
      int width = rows.width(uneven[0]);
      throw file.fault(
          rows.line(uneven[0]),
          "The row has %d %s, but line %d has %d. Mend it, or set %s to pad or cut uneven rows.",
          width,
          width == 1 ? "field" : "fields",
          headerLine,
          names.size(),
          options.spell(ReadOption.RAGGED, "true"));
    }
    int more = uneven.length - RAGGED_LINES_SHOWN;
    warnings.add(
        Arrays.stream(uneven)
            .limit(RAGGED_LINES_SHOWN)
            .mapToObj(
                row ->
                    "line "
                        + rows.line(row)
                        + (rows.width(row) < names.size() ? " padded" : " cut"))
            .collect(joining(", ", "uneven rows: ", more > 0 ? " and " + more + " more" : "")));
  }
}
