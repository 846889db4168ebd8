package dev.varve.sql.internal.file.scan;

import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.raw.RawRows;
import java.util.List;
import java.util.Set;

/**
 * A file's table: the names of its columns, and its rows of data.
 *
 * @param names one for each field; empty where the file gives none
 * @param delimiter what divides the fields of CSV; empty in other formats
 * @param incidental the fields that describe the export and not the data, such as an envelope's
 * @param warnings what was assumed or left out
 */
public record RawTable(
    FileType type,
    List<String> names,
    RawRows rows,
    long headerLine,
    String delimiter,
    Set<Integer> incidental,
    SkippedRows skipped,
    List<String> warnings) {
  /** What the rows look like that an option had skipped at the end. */
  public enum SkippedRows {
    NONE,
    FOOTER,
    DATA
  }

  /** The table of a format that names its own fields, and holds nothing but data. */
  public static RawTable ofRecords(FileType type, List<String> names, RawRows rows) {
    return new RawTable(type, names, rows, 1, "", Set.of(), SkippedRows.NONE, List.of());
  }
}
