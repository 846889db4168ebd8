package dev.varve.sql.internal.file.scan;

import com.google.common.base.Suppliers;
import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.TextFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.CellForm;
import java.util.function.Supplier;

/** Reads a file in the format that the options state, or else that the file shows. */
public final class Scanners {
  /** What a JSON or Parquet record turns into. */
  public enum Shape {
    COLUMN_PER_KEY,
    ONE_COLUMN
  }

  private Scanners() {}

  public static RawTable scan(InputFile file, ReadOptions options, Shape shape) {
    Supplier<TextFile> text =
        Suppliers.memoize(() -> TextFile.of(file, options.encoding(), options.encodingAdvice()));
    FileType type =
        options.type().or(() -> FileType.ofBinary(file)).orElseGet(() -> FileType.of(text.get()));
    options.requireApplicable(type, file.name());
    RawTable table =
        switch (type) {
          case CSV -> CsvLayout.detect(text.get(), options).table();
          case JSON -> JsonScanner.scan(text.get(), options, shape);
          case PARQUET -> ParquetScanner.scan(file, shape);
          case XLSX -> XlsxScanner.scan(file, options);
        };
    boolean stated = options.has(ReadOption.NULL_IF);
    for (int field = 0; field < table.names().size(); field++) {
      for (String nullText : options.list(ReadOption.NULL_IF)) {
        table.rows().column(field).erase(nullText, form -> stated || form == CellForm.BARE);
      }
    }
    return table;
  }
}
