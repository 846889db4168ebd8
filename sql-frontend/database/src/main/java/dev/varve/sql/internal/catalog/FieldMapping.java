package dev.varve.sql.internal.catalog;

import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.PeriodIndex;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.RowSource;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Maps a table's columns to the fields of its storage. The two differ once a column is dropped,
 * because its field stays and keeps its number.
 */
public record FieldMapping(List<TableColumn> columns) {
  /** The table's columns, out of rows that have a column for each field. */
  public RowBatch project(RowBatch stored) {
    return stored.project(columnFields(0));
  }

  /** The table's columns, out of a source with a column for each field, and then its last one. */
  public RowSource project(RowSource stored, int fieldCount) {
    if (fieldCount == columns.size() && isInFieldOrder()) {
      return stored;
    }
    int[] fields = columnFields(1);
    fields[columns.size()] = fieldCount;
    return new RowSource() {
      @Override
      public int size() {
        return stored.size();
      }

      @Override
      public RowBatch scan() {
        return stored.scan().project(fields);
      }

      @Override
      public RowBatch lookup(int[] keyColumns, RowBatch keys) {
        return stored.lookup(RowNumbers.compose(fields, keyColumns), keys).project(fields);
      }

      @Override
      public <T> T derive(Object recipe, Class<T> type, Supplier<T> maker) {
        return stored.derive(List.of(Ints.asList(fields), recipe), type, maker);
      }

      @Override
      public @Nullable PeriodIndex periodIndex() {
        PeriodIndex index = stored.periodIndex();
        return index == null ? null : index.project(fields);
      }
    };
  }

  /** Rows with a column for each field, out of rows with the table's columns. */
  public RowBatch toStored(RowBatch rows, int fieldCount) {
    if (fieldCount == rows.width() && isInFieldOrder()) {
      return rows;
    }
    Column[] stored = new Column[fieldCount];
    Arrays.fill(stored, Column.nulls(rows.size()));
    for (int index = 0; index < columns.size(); index++) {
      stored[columns.get(index).field()] = rows.column(index);
    }
    return RowBatch.of(rows.size(), stored);
  }

  private boolean isInFieldOrder() {
    for (int index = 0; index < columns.size(); index++) {
      if (columns.get(index).field() != index) {
        return false;
      }
    }
    return true;
  }

  private int[] columnFields(int sparePlaces) {
    int[] fields = new int[columns.size() + sparePlaces];
    for (int index = 0; index < columns.size(); index++) {
      fields[index] = columns.get(index).field();
    }
    return fields;
  }
}
