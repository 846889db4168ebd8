package dev.varve.sql.internal.file.staged;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a staged file.
 *
 * @param number counted from 1, after any header
 * @param line where it starts in the file; for Parquet, its number
 * @param fields the texts of a CSV record, or else one variant
 * @param fault why the record is malformed, as a sentence, or null
 * @param text the record as it is written
 */
public record StagedRecord(
    int number,
    int line,
    List<? extends @Nullable Object> fields,
    @Nullable String fault,
    CharSequence text) {

  /** The field at an index counted from 0, which is NULL past the last. */
  public @Nullable Object field(int index) {
    return index >= 0 && index < fields.size() ? fields.get(index) : null;
  }
}
