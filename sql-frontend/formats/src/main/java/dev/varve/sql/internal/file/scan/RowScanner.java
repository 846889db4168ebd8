package dev.varve.sql.internal.file.scan;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.function.Consumer;

/** Streams the data rows of a file. Every scan numbers the columns alike. */
public interface RowScanner {
  /** The longest field, in characters: that of Snowflake's longest VARCHAR by default. */
  int MAX_FIELD_LENGTH = 16 << 20;

  int MAX_ROW_LENGTH = 2 * MAX_FIELD_LENGTH;
  int MAX_COLUMNS = 10_000;

  /** What a JSON record turns into. */
  public enum Shape {
    COLUMN_PER_KEY,
    ONE_COLUMN
  }

  /** The scanner for the type that the options state, or else that the file shows. */
  static RowScanner of(InputFile file, Charset charset, ReadOptions options, Shape shape) {
    return switch (options.type().orElseGet(() -> FileType.of(file, charset))) {
      case CSV -> new CsvScanner(CsvLayout.detect(file, charset, options));
      case JSON -> new JsonScanner(file, charset, options, shape);
    };
  }

  FileType type();

  /** Hands over every row, and returns the names of the columns; a missing name is empty. */
  List<String> scan(Consumer<TextRow> rows, Consumer<String> warnings);

  long headerLine();

  /** What divides the fields; empty in JSON. */
  String delimiter();

  /** Whether the header has quotes that it does not need, as if every text were quoted. */
  boolean quotesEverything();
}
