package dev.varve.sql.internal.file.scan;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.TextFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.option.ReadOption;
import dev.varve.sql.internal.file.option.ReadOptions;
import dev.varve.sql.internal.file.raw.CellForm;

/** Reads a file in the format that the options state, or else that the file shows. */
public final class Scanners {
  /** What a JSON record turns into. */
  public enum Shape {
    COLUMN_PER_KEY,
    ONE_COLUMN
  }

  private Scanners() {}

  public static RawTable scan(InputFile file, ReadOptions options, Shape shape) {
    TextFile text = TextFile.of(file, options.encoding(), options.encodingAdvice());
    FileType type = options.type().orElseGet(() -> FileType.of(text));
    options.requireApplicable(type, file.name());
    RawTable table =
        switch (type) {
          case CSV -> CsvLayout.detect(text, options).table();
          case JSON -> JsonScanner.scan(text, options, shape);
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
