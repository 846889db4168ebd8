package dev.varve.sql.internal.file.read;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.file.Encodings;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.scan.ColumnNames;
import dev.varve.sql.internal.file.scan.RowScanner;
import dev.varve.sql.internal.file.scan.RowScanner.Shape;
import dev.varve.sql.internal.file.scan.Sample;
import dev.varve.sql.internal.file.scan.TextRow;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A CSV or JSON file after the first pass: its columns are known, and its rows can be read. */
public final class DataFile {
  /** A column to read, and its type. With no column in this file, it is all NULL. */
  public record Request(Optional<FileColumn> column, ColumnType type) {
    public static final Request NOTHING =
        new Request(Optional.empty(), ColumnType.of(SqlType.NULL));
  }

  private final InputFile file;
  private final ReadOptions options;
  private final RowScanner scanner;
  private final List<String> warnings = new ArrayList<>();
  private final List<ColumnEvidence> evidence = new ArrayList<>();
  private final List<FileColumn> columns = new ArrayList<>();
  private int size;

  private DataFile(InputFile file, ReadOptions options, RowScanner scanner) {
    this.file = file;
    this.options = options;
    this.scanner = scanner;
  }

  /** Makes the first pass. The keys of JSON records become columns. */
  public static DataFile open(InputFile file, ReadOptions options) {
    return open(file, options, Shape.COLUMN_PER_KEY);
  }

  /** As {@link #open}, but each JSON record stays whole, in one column. */
  public static DataFile openRecords(InputFile file, ReadOptions options) {
    return open(file, options, Shape.ONE_COLUMN);
  }

  private static DataFile open(InputFile file, ReadOptions options, Shape shape) {
    Charset charset =
        options
            .encoding()
            .map(stated -> Encodings.confirm(file, stated))
            .orElseGet(() -> Encodings.detect(file, likely -> encodingAdvice(options, likely)));
    DataFile data = new DataFile(file, options, RowScanner.of(file, charset, options, shape));
    if (!options.has(ReadOption.ENCODING) && !charset.name().startsWith("UTF")) {
      data.warn("it is not UTF-8, and was read as " + charset.name());
    }
    data.survey();
    return data;
  }

  public String name() {
    return file.name();
  }

  public List<FileColumn> columns() {
    return List.copyOf(columns);
  }

  public List<String> columnNames() {
    return columns.stream().map(FileColumn::name).toList();
  }

  /** The column of that name, in any case and spacing. */
  private Optional<FileColumn> column(String name) {
    int index = ColumnNames.indexOf(name, columnNames());
    return index < 0 ? Optional.empty() : Optional.of(columns.get(index));
  }

  public int size() {
    return size;
  }

  /** What was assumed or mended, for the user to see. */
  public List<String> warnings() {
    return List.copyOf(warnings);
  }

  public boolean isJson() {
    return scanner.type() == FileType.JSON;
  }

  public boolean headerLooksLikeData() {
    return !isJson() && columnNames().stream().anyMatch(ColumnNames::looksLikeData);
  }

  /** Fails unless the columns can be told apart by name, and no row was lost to their names. */
  public DataFile requireHeader() {
    if (columns.isEmpty()) {
      throw BAD_FILE.error("%s is empty: it does not even name its columns.", name());
    }
    if (!options.has(ReadOption.HEADER) && headerLooksLikeData()) {
      throw file.fault(
          scanner.headerLine(),
          "This should name the columns, but looks like data. Set %s if it is, or else %s.",
          options.spell(ReadOption.HEADER, "false"),
          options.spell(ReadOption.HEADER, "true"));
    }
    Map<String, Integer> seen = new HashMap<>();
    for (FileColumn column : columns) {
      int number = column.field() + 1;
      if (column.name().isEmpty()) {
        throw file.fault(
            scanner.headerLine(),
            "Column %d has values but no name. If the header comes later, set %s.",
            number,
            options.spell(ReadOption.SKIP, Long.toString(scanner.headerLine())));
      }
      Integer twin = seen.put(ColumnNames.sqlName(column.name()), number);
      if (twin != null) {
        throw file.fault(
            scanner.headerLine(),
            "Columns %d and %d are both named %s. Rename one.",
            twin,
            number,
            Sample.quoted(column.name()));
      }
    }
    return this;
  }

  /** Fails if the columns that are to stay text include one that none of the files has. */
  public static void requireTextColumns(List<DataFile> files, ReadOptions options) {
    for (String name : options.list(ReadOption.TEXT)) {
      if (files.stream().allMatch(file -> file.column(name).isEmpty())) {
        throw INVALID_OPTION.error("%s names no column.", options.spell(ReadOption.TEXT, name));
      }
    }
  }

  /** Makes the second pass. */
  public FileRows read(List<Request> requests, Formats formats) {
    // A program that quotes every field has no other way to write NULL than "".
    boolean emptyIsNull =
        scanner.quotesEverything()
            && columns.stream().allMatch(column -> column.evidence().textCount() == size);
    CellReader[] readers = new CellReader[requests.size()];
    ColumnBuilder[] cells = new ColumnBuilder[requests.size()];
    for (int i = 0; i < cells.length; i++) {
      Request request = requests.get(i);
      if (request.column().isPresent()) {
        readers[i] = new CellReader(request.column().get(), request.type(), formats, emptyIsNull);
      }
      cells[i] = ColumnBuilder.ofNulls(size);
    }
    ColumnBuilder lines = new ColumnBuilder(size);
    scanner.scan(
        row -> {
          for (int i = 0; i < cells.length && lines.size() < size; i++) {
            if (readers[i] != null) {
              cells[i].set(lines.size(), readers[i].read(row));
            }
          }
          lines.addNarrow(row.line());
        },
        warning -> {});
    if (lines.size() != size) {
      throw BAD_FILE.error("%s changed while it was being read.", name());
    }
    Column[] built = Arrays.stream(cells).map(ColumnBuilder::build).toArray(Column[]::new);
    return new FileRows(RowBatch.of(size, built), lines.build());
  }

  private void survey() {
    List<String> names = scanner.scan(this::gather, this::warn);
    widen(names.size());
    Conventions conventions = Conventions.of(scanner.delimiter(), evidence);
    for (int field = 0; field < names.size(); field++) {
      String name = names.get(field);
      // A delimiter at the end of each line makes no column. A data frame's index has no name.
      if (!name.isEmpty() || evidence.get(field).first() != null) {
        name = name.isEmpty() && field == 0 ? "column1" : name;
        columns.add(new FileColumn(file, options, conventions, name, field, evidence.get(field)));
      }
    }
  }

  private void gather(TextRow row) {
    size = Math.incrementExact(size);
    widen(row.width());
    for (int field = 0; field < row.width(); field++) {
      String text = row.text(field);
      if (text != null) {
        evidence.get(field).add(text, row.form(field), row.line());
      }
    }
  }

  private void widen(int width) {
    while (evidence.size() < width) {
      evidence.add(new ColumnEvidence(options));
    }
  }

  private void warn(String warning) {
    warnings.add(name() + ": " + warning);
  }

  private static String encodingAdvice(ReadOptions options, String likely) {
    return "Name the encoding, as in " + options.spell(ReadOption.ENCODING, likely) + ".";
  }
}
