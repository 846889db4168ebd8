package dev.varve.sql.internal.file.scan;

import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.raw.RawRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A file's table: the names of its columns, and its rows of data.
 *
 * @param names one for each field; empty where the file gives none
 * @param types one for each field, if the format declares them; otherwise none
 * @param delimiter what divides the fields of CSV; empty in other formats
 * @param incidental the fields that describe the export and not the data, such as an envelope's
 * @param warnings what was assumed or left out
 */
public record RawTable(
    FileType type,
    List<String> names,
    List<SqlType> types,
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

  /** The table of a format that names and types its own fields, and holds nothing but data. */
  static RawTable ofFields(FileType type, List<Field> fields, RawRows rows) {
    List<String> names = fields.stream().map(Field::name).toList();
    List<SqlType> types = fields.stream().map(Field::type).toList();
    // pandas saves an index that has no name of its own under such a name.
    Set<Integer> indexes =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).matches("__index_level_\\d+__"))
            .boxed()
            .collect(Collectors.toSet());
    return new RawTable(type, names, types, rows, 1, "", indexes, SkippedRows.NONE, List.of());
  }
}
