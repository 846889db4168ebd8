package dev.varve.sql.internal.file.option;

import dev.varve.sql.internal.file.TextFile;
import java.util.regex.Pattern;

/** The kinds of data file. */
public enum FileType {
  CSV,
  JSON;

  private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(json|jsonl|ndjson)(\\.gz)?$");
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]");

  /** JSON if the name or the first characters say so. */
  public static FileType of(TextFile text) {
    boolean json =
        JSON_NAME.matcher(text.file().name()).find()
            || JSON_START.matcher(text.start()).lookingAt();
    return json ? JSON : CSV;
  }
}
