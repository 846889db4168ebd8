package dev.varve.sql.internal.file.option;

import dev.varve.sql.internal.file.InputFile;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/** The kinds of data file. */
public enum FileType {
  CSV,
  JSON;

  private static final Pattern JSON_NAME = Pattern.compile("(?i)\\.(json|jsonl|ndjson)(\\.gz)?$");
  private static final Pattern JSON_START = Pattern.compile("\\s*(\\[\\s*)?\\{\\s*[\"}]");

  /** JSON if the name or the first characters say so. */
  public static FileType of(InputFile file, Charset charset) {
    boolean json =
        JSON_NAME.matcher(file.name()).find()
            || JSON_START.matcher(file.start(charset)).lookingAt();
    return json ? JSON : CSV;
  }
}
