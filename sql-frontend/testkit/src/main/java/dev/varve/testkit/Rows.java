package dev.varve.testkit;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.read.DataFile;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Formats;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.ResultTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rows to load or to expect. They name only the columns that matter to the test, and each value is
 * read as its column's type: {@code 1.50} equals {@code 1.5}, and {@code 2026-03-01} is midnight in
 * a timestamp column. Times are in UTC.
 */
public final class Rows {
  private static final Pattern RULE = Pattern.compile("[-+|: ]*--[-+|: ]*");
  private static final Pattern CELL = Pattern.compile("\\G\\s*+(?:'(.*?)'\\s*+|([^|]*+))\\|");

  private final List<String> columns;
  private final List<List<@Nullable Object>> rows;

  private Rows(List<String> columns, List<List<@Nullable Object>> rows) {
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).size() != columns.size()) {
        throw new IllegalArgumentException(
            "Row %s has %s values for the columns %s: %s"
                .formatted(i + 1, rows.get(i).size(), columns, rows.get(i)));
      }
    }
    this.columns = columns;
    this.rows = rows;
  }

  /** No rows at all. */
  public static Rows none() {
    return new Rows(List.of(), List.of());
  }

  /**
   * A header and rows whose cells are separated by {@code |}. A blank cell or {@code NULL} is null.
   * Text in single quotes is taken as it stands. Markdown's outer bars and rule are allowed.
   *
   * <pre>
   * id | tier  | valid_from | valid_to
   * 7  | basic | 2026-03-01 | 2026-03-09
   * 7  | gold  | 2026-03-09 | NULL
   * </pre>
   */
  public static Rows table(String text) {
    List<String> lines = text.lines().map(String::strip).filter(line -> !line.isEmpty()).toList();
    boolean framed = !lines.isEmpty() && lines.get(0).startsWith("|");
    List<List<@Nullable Object>> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (i != 1 || !RULE.matcher(line).matches()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (Matcher cell = CELL.matcher(framed ? line.substring(1) : line + "|"); cell.find(); ) {
          row.add(cell.group(1) == null ? value(cell.group(2)) : cell.group(1));
        }
        rows.add(row);
      }
    }
    return withHeader(rows);
  }

  /**
   * CSV with a header. Spaces around a field are dropped, and an empty one or {@code NULL} is null.
   */
  public static Rows csv(String text) {
    try {
      return withHeader(
          CsvReader.builder()
              .allowExtraFields(true)
              .allowMissingFields(true)
              .ofCsvRecord(text)
              .stream()
              .map(CsvRecord::getFields)
              .map(fields -> fields.stream().<@Nullable Object>map(Rows::value).toList())
              .toList());
    } catch (CsvParseException e) {
      throw new IllegalArgumentException("This is not CSV: " + e.getMessage(), e);
    }
  }

  /**
   * The rows of a CSV, JSON, Parquet or .xlsx file, as {@code read_csv} and its like give them.
   *
   * @throws IllegalArgumentException if the file cannot be read, or not without an option
   */
  public static Rows file(Path path) {
    PrintedRows texts;
    try {
      ReadOptions options =
          ReadOptions.none((option, value) -> option + " = '" + value + "' in a COPY INTO");
      DataFile file = DataFile.open(InputFile.of(path), options).requireHeader();
      DataFile.Typed typed = file.readAll(column -> !column.isIncidental());
      texts = PrintedRows.of(typed.fields(), typed.rows(), Formats.DEFAULT);
    } catch (SqlError e) {
      throw new IllegalArgumentException(e.detail(), e);
    }
    return new Rows(
        texts.names(),
        IntStream.range(0, texts.size())
            .mapToObj(
                row ->
                    IntStream.range(0, texts.width())
                        .<@Nullable Object>mapToObj(column -> texts.text(row, column))
                        .toList())
            .toList());
  }

  /**
   * A map for each row, from column names to Java values. A column that a map lacks is null there.
   */
  public static Rows of(List<? extends Map<String, ? extends @Nullable Object>> maps) {
    List<String> columns =
        maps.stream().flatMap(map -> map.keySet().stream()).distinct().sorted().toList();
    return new Rows(
        columns,
        maps.stream()
            .map(map -> columns.stream().<@Nullable Object>map(map::get).toList())
            .toList());
  }

  /** These rows as cells of a table's columns, which keep their order. No rows name all columns. */
  ResultTable typedLike(ResultTable table, String tableName) {
    List<ResultColumn> named = new ArrayList<>();
    for (String name : columns) {
      ResultColumn column =
          table
              .find(name)
              .orElseThrow(() -> new IllegalArgumentException(table.lacks(tableName, name)));
      if (named.contains(column)) {
        throw new IllegalArgumentException("The column " + name + " is named twice.");
      }
      named.add(column);
    }
    List<List<@Nullable Object>> typed = new ArrayList<>();
    for (List<@Nullable Object> row : rows) {
      List<@Nullable Object> cells = new ArrayList<>();
      for (Object value : row) {
        cells.add(value == null ? null : cell(named.get(cells.size()), value, typed.size() + 1));
      }
      typed.add(cells);
    }
    return columns.isEmpty() && rows.isEmpty()
        ? new ResultTable(table.columns(), typed)
        : new ResultTable(named, typed)
            .select(table.columns().stream().filter(named::contains).toList());
  }

  private static Object cell(ResultColumn column, Object value, int row) {
    return column
        .kind()
        .cell(value)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "Row %s, column %s: '%s' is not a %s value."
                        .formatted(row, column.label(), value, column.typeName())));
  }

  private static Rows withHeader(List<List<@Nullable Object>> rows) {
    if (rows.isEmpty() || rows.get(0).contains(null)) {
      throw new IllegalArgumentException("The first line must name each column.");
    }
    return new Rows(
        rows.get(0).stream().map(String::valueOf).toList(), rows.subList(1, rows.size()));
  }

  private static @Nullable Object value(String field) {
    return switch (field.strip()) {
      case "", "NULL" -> null;
      case "(empty)" -> "";
      default -> field.strip();
    };
  }
}
