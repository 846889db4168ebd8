package dev.varve.sql.internal.file.option;

import com.google.common.collect.ImmutableList;
import java.util.Locale;

/** What a user can state about a file, instead of leaving it to the evidence. */
public enum ReadOption {
  /** {@code csv} or {@code json}. */
  TYPE,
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
  /** The texts that stand for NULL. */
  NULL_IF,
  /** The columns that stay text, whatever they look like. */
  TEXT,
  ALL_VARCHAR,
  DATE_ORDER,
  DECIMAL_SEPARATOR,
  /** What a number counts, where it stands for a time. */
  TIME_UNIT,
  /** The zone of times that have no offset. */
  TIME_ZONE;

  public static final ImmutableList<ReadOption> CSV_ONLY =
      ImmutableList.of(DELIMITER, QUOTE, HEADER, SKIP, SKIP_FOOTER, TRIM, NULL_IF);

  /** The name in lower case, with underscores. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
