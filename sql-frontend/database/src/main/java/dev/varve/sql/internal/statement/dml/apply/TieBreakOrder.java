package dev.varve.sql.internal.statement.dml.apply;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.history.ObservationRows;
import dev.varve.sql.internal.type.SqlType;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Several tie-breaks as the one cell that a history stores for them. They compare from left to
 * right, and one that is NULL or not given ranks lowest.
 *
 * <p>A row's cell is a {@link Several} without trailing NULLs, or else its first tie-break alone.
 */
record TieBreakOrder(List<SqlType> types) implements Comparator<Object> {
  private record Several(List<@Nullable Object> cells) {}

  /** The tie-breaks of some rows, from a column for each of the first types. */
  ObservationRows.TieBreaks of(List<Column> columns) {
    Column first = columns.get(0);
    if (columns.size() == 1) {
      return new ObservationRows.TieBreaks(first, this);
    }
    RowBatch rows = RowBatch.of(first.size(), columns.toArray(Column[]::new));
    ColumnBuilder cells = new ColumnBuilder(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      int count = columns.size();
      while (count > 1 && columns.get(count - 1).isNull(row)) {
        count--;
      }
      cells.add(count == 1 ? first.get(row) : new Several(rows.row(row).subList(0, count)));
    }
    return new ObservationRows.TieBreaks(cells.build(), this);
  }

  @Override
  public int compare(Object cell, Object other) {
    int order = 0;
    for (int i = 0; order == 0 && i < types.size(); i++) {
      Object left = part(cell, i);
      Object right = part(other, i);
      order =
          left == null || right == null
              ? Boolean.compare(left != null, right != null)
              : types.get(i).compare(left, right);
    }
    return order;
  }

  private static @Nullable Object part(Object cell, int index) {
    if (cell instanceof Several several) {
      return index < several.cells.size() ? several.cells.get(index) : null;
    }
    return index == 0 ? cell : null;
  }
}
