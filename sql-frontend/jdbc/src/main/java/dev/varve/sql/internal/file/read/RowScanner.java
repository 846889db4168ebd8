package dev.varve.sql.internal.file.read;

import java.util.List;
import java.util.function.Consumer;

/** Streams the data rows of a file. Every scan numbers the columns alike. */
interface RowScanner {
  /** The longest field, in characters: that of Snowflake's longest VARCHAR by default. */
  int MAX_FIELD_LENGTH = 16 << 20;

  int MAX_ROW_LENGTH = 2 * MAX_FIELD_LENGTH;
  int MAX_COLUMNS = 10_000;

  /** Hands over every row, and returns the names of the columns; a missing name is empty. */
  List<String> scan(Consumer<TextRow> rows, Consumer<String> warnings);

  long headerLine();

  /** What divides the fields; empty in JSON. */
  String delimiter();

  /** Whether the header has quotes that it does not need, as if every text were quoted. */
  boolean quotesEverything();
}
