package dev.varve.sql.internal.file.staged;

import dev.varve.sql.internal.type.Field;
import java.util.Iterator;
import java.util.List;

/**
 * The content of a staged file, to be iterated once.
 *
 * @param columns those of a Parquet file, or of a CSV header that is parsed; otherwise none
 */
public record StagedRecords(List<Declared> columns, Iterator<StagedRecord> records) {
  /** A column that the file names. */
  public record Declared(Field field, boolean nullable) {}
}
