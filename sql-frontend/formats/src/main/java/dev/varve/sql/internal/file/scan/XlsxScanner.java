package dev.varve.sql.internal.file.scan;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Lists;
import com.google.common.io.ByteStreams;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.RawRows;
import dev.varve.sql.internal.file.raw.RawRowsBuilder;
import dev.varve.sql.internal.file.raw.Sample;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** One sheet of an Excel workbook, laid out as the CSV that Excel would save from it. */
final class XlsxScanner {
  private static final long MAX_UNPACKED_BYTES = 1L << 30;
  private static final long MAX_CELLS = 100_000_000;
  private static final int MOST_NOTES = 30;

  private final InputFile file;
  private final ReadOptions options;

  /** A row that is not blank, with its cells that are not, from left to right. */
  private record Line(int number, List<SheetCell> cells) {}

  private XlsxScanner(InputFile file, ReadOptions options) {
    this.file = file;
    this.options = options;
  }

  static RawTable scan(InputFile file, ReadOptions options) {
    XlsxScanner scanner = new XlsxScanner(file, options);
    RawRows rows = scanner.rectangle(scanner.read(file.content()));
    return new SheetLayout(file, options, rows, Titles.count(Titles.sample(rows), options))
        .table(FileType.XLSX, "");
  }

  private List<Line> read(byte[] bytes) {
    try {
      checkArchive(bytes);
      try (ReadableWorkbook workbook =
          new ReadableWorkbook(new ByteArrayInputStream(bytes), new ReadingOptions(true, true))) {
        return chosenSheet(workbook);
      }
    } catch (SqlError e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw BAD_FILE
          .error(
              "%s is damaged, or it is no .xlsx workbook. Save it as .xlsx without a password, or as CSV.",
              file.name())
          .causedBy(e);
    }
  }

  /** The workbook's reader neither checks the archive's checksums nor limits its size. */
  private void checkArchive(byte[] bytes) throws IOException {
    long room = MAX_UNPACKED_BYTES;
    try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        room -= Math.max(0, entry.getSize());
        if (room < 0) {
          throw LIMIT_EXCEEDED.error(
              "%s unpacks to more than %,d bytes.", file.name(), MAX_UNPACKED_BYTES);
        }
        try (CheckedInputStream in =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          if (ByteStreams.exhaust(ByteStreams.limit(in, entry.getSize() + 1)) != entry.getSize()
              || in.getChecksum().getValue() != entry.getCrc()) {
            throw new IOException(entry.getName() + " is not what the archive lists");
          }
        }
        file.checkpoint();
      }
    }
  }

  /** The stated sheet, or else the only visible one that holds more than notes. */
  private List<Line> chosenSheet(ReadableWorkbook workbook) throws IOException {
    if (options.has(ReadOption.SHEET)) {
      String name = options.list(ReadOption.SHEET).get(0);
      Optional<Sheet> sheet =
          workbook.getSheets().filter(one -> one.getName().equalsIgnoreCase(name)).findFirst();
      if (sheet.isEmpty()) {
        throw INVALID_OPTION.error(
            "%s has no sheet %s. Its sheets are %s.",
            file.name(), Sample.quoted(name), names(workbook.getSheets().toList()));
      }
      return lines(sheet.get(), Long.MAX_VALUE);
    }
    List<Sheet> filled = new ArrayList<>();
    List<Sheet> notes = new ArrayList<>();
    for (Sheet sheet : workbook.getSheets().toList()) {
      List<Line> first =
          sheet.getVisibility() == SheetVisibility.VISIBLE
              ? lines(sheet, MOST_NOTES + 1)
              : List.of();
      if (!first.isEmpty()) {
        (areNotes(first) ? notes : filled).add(sheet);
      }
    }
    if (filled.isEmpty()) {
      filled.addAll(notes);
    }
    if (filled.size() > 1) {
      throw BAD_FILE.error(
          "%s has data in the sheets %s. Choose one, as in %s.",
          file.name(), names(filled), options.spell(ReadOption.SHEET, filled.get(0).getName()));
    }
    return filled.isEmpty() ? List.of() : lines(filled.get(0), Long.MAX_VALUE);
  }

  /** A few lines of one cell each, of which the first is a phrase and not a column's name. */
  private static boolean areNotes(List<Line> lines) {
    return lines.size() <= MOST_NOTES
        && lines.stream().allMatch(line -> line.cells.size() == 1)
        && CharMatcher.whitespace().countIn(lines.get(0).cells.get(0).text()) > 1;
  }

  private static String names(List<Sheet> sheets) {
    return String.join(", ", Lists.transform(sheets, sheet -> Sample.quoted(sheet.getName())));
  }

  private List<Line> lines(Sheet sheet, long limit) throws IOException {
    int skipped = options.count(ReadOption.SKIP).orElse(0);
    try (Stream<Row> rows = sheet.openStream()) {
      return rows.filter(row -> row.getRowNum() > skipped)
          .map(this::line)
          .filter(line -> !line.cells.isEmpty())
          .limit(limit)
          .toList();
    }
  }

  private Line line(Row row) {
    file.checkpoint();
    List<SheetCell> cells = new ArrayList<>();
    for (Cell cell : row) {
      if (cell != null
          && cell.getFormula() != null
          && cell.getValue() == null
          && cell.getRawValue() == null) {
        throw file.fault(
            row.getRowNum(),
            "The formula in %s was saved without its result. Open the workbook in a spreadsheet, and save it again.",
            cell.getAddress());
      } else if (cell != null) {
        SheetCell.of(cell).ifPresent(cells::add);
      }
    }
    return new Line(row.getRowNum(), cells);
  }

  /** The lines at one width, from the first column in use to the last. */
  private RawRows rectangle(List<Line> lines) {
    int first = lines.stream().mapToInt(line -> line.cells.get(0).column()).min().orElse(0);
    int width =
        lines.stream()
                .mapToInt(line -> line.cells.get(line.cells.size() - 1).column() + 1)
                .max()
                .orElse(0)
            - first;
    if (width > RawRowsBuilder.MAX_COLUMNS || (long) width * lines.size() > MAX_CELLS) {
      throw LIMIT_EXCEEDED.error(
          "A sheet of %s may span %,d columns and %,d cells.",
          file.name(), RawRowsBuilder.MAX_COLUMNS, MAX_CELLS);
    }
    RawRowsBuilder rows = new RawRowsBuilder();
    for (Line line : lines) {
      rows.startRow(line.number);
      line.cells.forEach(cell -> rows.set(cell.column() - first, cell.text(), cell.form()));
      rows.widenRow(width);
    }
    return rows.build();
  }
}
