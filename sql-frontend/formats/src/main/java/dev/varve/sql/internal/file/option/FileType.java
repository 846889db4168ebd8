package dev.varve.sql.internal.file.option;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.TextFile;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of data file. */
public enum FileType {
  CSV,
  JSON,
  PARQUET,
  XLSX;

  private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(json|jsonl|ndjson)(\\.gz)?$");
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]");

  /** The type of a file that is not text, by its first bytes. */
  public static Optional<FileType> ofBinary(InputFile file) {
    return switch (file.signature()) {
      case "PAR1" -> Optional.of(PARQUET);
      case "PK\3\4" -> Optional.of(XLSX);
      default -> Optional.empty();
    };
  }

  /** Whether people lay it out, with a header that may be missing and rows that may be no data. */
  public boolean isSheet() {
    return this == CSV || this == XLSX;
  }

  /** JSON if the name or the first characters say so. */
  public static FileType of(TextFile text) {
    boolean json =
        JSON_NAME.matcher(text.file().name()).find()
            || JSON_START.matcher(text.start()).lookingAt();
    return json ? JSON : CSV;
  }
}
