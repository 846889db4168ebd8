package dev.varve.sql.internal.statement.stage;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import com.google.common.collect.ImmutableList;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.catalog.stage.StagedFile;
import dev.varve.sql.internal.file.staged.FormatOption;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.file.staged.StagedRecord;
import dev.varve.sql.internal.file.staged.StagedType;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.SqlType;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a query sees of staged records: {@code $1} to {@code $n}, and then the metadata columns. */
public final class StageColumns {
  private static final int MAX_WIDTH = 4096;

  public static final ImmutableList<Field> METADATA =
      ImmutableList.of(
          new Field("METADATA$FILENAME", SqlType.VARCHAR),
          new Field("METADATA$FILE_ROW_NUMBER", SqlType.number(18, 0)),
          new Field("METADATA$FILE_CONTENT_KEY", SqlType.VARCHAR),
          new Field("METADATA$FILE_LAST_MODIFIED", SqlType.TIMESTAMP_NTZ),
          new Field("METADATA$START_SCAN_TIME", SqlType.TIMESTAMP_LTZ));

  private final StagePlace place;
  private final Instant now;
  private final int width;
  private final SqlType type;

  /** Columns up to {@code $highest}. A format other than CSV has only {@code $1}. */
  public StageColumns(StagePlace place, StagedFormat format, int highest, Instant now) {
    boolean csv = format.type() == StagedType.CSV;
    if (csv && highest > MAX_WIDTH) {
      throw LIMIT_EXCEEDED.error(
          "The last column of a staged file that can be named is $%d.", MAX_WIDTH);
    }
    this.place = place;
    this.now = now;
    this.width = csv ? highest : 1;
    this.type = csv ? SqlType.VARCHAR : SqlType.VARIANT;
  }

  public List<Field> fields() {
    return Stream.concat(
            IntStream.rangeClosed(1, width).mapToObj(n -> new Field("$" + n, type)),
            METADATA.stream())
        .toList();
  }

  public RowBatch of(List<StagedRecord> records, StagedFile file) {
    return RowBatch.lazy(
        records.size(),
        width + METADATA.size(),
        index ->
            index < width
                ? column(records, one -> one.field(index))
                : metadata(index - width, records, file));
  }

  /** The column at an index of {@link #METADATA}. */
  public Column metadata(int index, List<StagedRecord> records, StagedFile file) {
    if (index == 1) {
      return column(records, one -> (long) one.number());
    }
    Object value =
        switch (index) {
          case 0 -> place.path(file.key());
          case 2 -> file.md5();
          case 3 -> LocalDateTime.ofInstant(file.modified(), ZoneOffset.UTC);
          default -> now;
        };
    return Column.repeat(METADATA.get(index).type().cell(value), records.size());
  }

  public static Column column(
      List<StagedRecord> records, Function<StagedRecord, @Nullable Object> cell) {
    ColumnBuilder column = new ColumnBuilder(records.size());
    records.forEach(one -> column.add(cell.apply(one)));
    return column.build();
  }

  /** Snowflake parses a header only to match its names. */
  public static void refuseParsedHeader(StagedFormat format) {
    if (format.is(FormatOption.PARSE_HEADER)) {
      throw INVALID_OPTION.error(
          "PARSE_HEADER is only allowed for INFER_SCHEMA and MATCH_BY_COLUMN_NAME. To read by"
              + " position, use a file format with SKIP_HEADER = 1.");
    }
  }
}
