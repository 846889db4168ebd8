package dev.varve.sql.internal.file.scan;

import static dev.varve.sql.internal.error.ErrorCode.BAD_FILE;

import dev.varve.sql.internal.file.InputFile;
import dev.varve.sql.internal.file.option.FileType;
import dev.varve.sql.internal.file.parquet.ParquetFile;
import dev.varve.sql.internal.file.parquet.ParquetReading;
import dev.varve.sql.internal.file.raw.CellForm;
import dev.varve.sql.internal.file.raw.RawRowsBuilder;
import dev.varve.sql.internal.file.write.PrintedRows;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, whose numbers stand for lines. Its columns keep their types. */
final class ParquetScanner {
  private ParquetScanner() {}

  static RawTable scan(InputFile file, Scanners.Shape shape) {
    ParquetFile parquet = ParquetFile.open(file.name(), file.content(), ParquetReading.NATURAL);
    List<Field> fields = parquet.fields();
    if (fields.size() > RawRowsBuilder.MAX_COLUMNS) {
      throw BAD_FILE.error(
          "%s has more columns than the limit of %,d.", file.name(), RawRowsBuilder.MAX_COLUMNS);
    }
    boolean whole = shape == Scanners.Shape.ONE_COLUMN;
    RawRowsBuilder rows = new RawRowsBuilder();
    for (Iterator<List<@Nullable Object>> rest = parquet.rows(); rest.hasNext(); ) {
      List<@Nullable Object> row = whole ? List.of(parquet.asObject(rest.next())) : rest.next();
      rows.startRow(rows.size() + 1);
      for (int field = 0; field < row.size(); field++) {
        Object value = row.get(field);
        if (value != null) {
          rows.set(field, text(value), form(value));
        }
      }
      file.checkpoint();
    }
    return RawTable.ofFields(
        FileType.PARQUET,
        whole ? List.of(new Field("record", SqlType.VARIANT)) : fields,
        rows.build());
  }

  private static CellForm form(Object value) {
    if (value instanceof Variant) {
      return CellForm.NESTED;
    }
    return value instanceof Number || value instanceof Boolean ? CellForm.LITERAL : CellForm.STRING;
  }

  /** Text that loses no digit. */
  private static String text(Object value) {
    if (value instanceof BigDecimal number) {
      return number.toPlainString();
    } else if (value instanceof Double number) {
      return PrintedRows.shortest(number);
    } else if (value instanceof LocalDateTime time) {
      return PrintedRows.iso(time);
    } else if (value instanceof LocalTime time) {
      return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }
    return value.toString();
  }
}
