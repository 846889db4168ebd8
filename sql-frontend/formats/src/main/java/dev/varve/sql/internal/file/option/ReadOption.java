package dev.varve.sql.internal.file.option;

import java.util.Locale;

/** What a user can state about a file, instead of leaving it to the evidence. */
public enum ReadOption {
  /** {@code csv}, {@code json}, {@code parquet} or {@code xlsx}. */
  TYPE,
  /** The name of a workbook's sheet. */
  SHEET,
  ENCODING,
  DELIMITER,
  /** The character around fields; empty for none. */
  QUOTE,
  /** Whether the table's first row names its columns. */
  HEADER,
  /** The lines above the table. */
  SKIP,
  /** The rows at the end that are no data. */
  SKIP_FOOTER,
  /** Whether uneven rows are padded or cut, instead of refused. */
  RAGGED,
  /** Whether unquoted fields lose their outer spaces. */
  TRIM,
  /** Whether what keeps a cell from being a spreadsheet's formula is part of its text. */
  VERBATIM,
  /** The paths of the JSON objects that may hold the row, inside an envelope. */
  RECORD,
  /** Whether the fields of nested JSON objects are columns too, as in {@code address.city}. */
  FLATTEN,
  /** The texts that stand for NULL. */
  NULL_IF,
  /** The columns that stay text, whatever they look like. */
  TEXT,
  ALL_VARCHAR,
  /** The columns that are numbers, however they are written. */
  NUMBER,
  /** A format model for dates and times in no usual spelling. */
  TIMESTAMP_FORMAT,
  DATE_ORDER,
  DECIMAL_SEPARATOR,
  /** What a number counts, where it stands for a time. */
  TIME_UNIT,
  /** The zone of times that have no offset. */
  TIME_ZONE;

  boolean appliesTo(FileType type) {
    return switch (this) {
      case DELIMITER, QUOTE, TRIM -> type == FileType.CSV;
      case HEADER, SKIP, SKIP_FOOTER -> type.isSheet();
      case SHEET -> type == FileType.XLSX;
      case RECORD, FLATTEN -> type == FileType.JSON;
      default -> true;
    };
  }

  /** The name in lower case, with underscores. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
