package dev.varve.sql.internal.statement.dml.table;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.logical.TableWrite;
import dev.varve.sql.internal.physical.Plan;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** How one clause of a write makes whole rows of its table from rows of its plan. */
public final class RowRecipe {
  /** For each of the table's columns, its cells for some rows of the plan. */
  private final List<Function<RowBatch, Column>> columns = new ArrayList<>();

  /**
   * With {@code exact} it is an error to lose any part of a value, as in Varve's own statements.
   */
  public RowRecipe(WriteTarget target, Plan plan, TableWrite.Clause clause, boolean exact) {
    for (int index = 0; index < target.columns().size(); index++) {
      int kept = TableWrite.targetColumn(index);
      columns.add(
          clause.action() == TableWrite.Action.INSERT
              ? defaults(target, index)
              : rows -> rows.column(kept));
    }
    for (TableWrite.ColumnValue value : clause.values()) {
      columns.set(
          value.column(),
          value.input() == TableWrite.ColumnValue.DEFAULT
              ? defaults(target, value.column())
              : cast(target, plan, value, exact));
    }
  }

  public RowBatch make(RowBatch rows) {
    if (rows.isEmpty()) {
      return RowBatch.empty(columns.size());
    }
    Column[] cells = new Column[columns.size()];
    Arrays.setAll(cells, index -> columns.get(index).apply(rows));
    return RowBatch.of(rows.size(), cells);
  }

  private static Function<RowBatch, Column> defaults(WriteTarget target, int column) {
    return rows -> target.writer.defaults(column, rows.size());
  }

  private static Function<RowBatch, Column> cast(
      WriteTarget target, Plan plan, TableWrite.ColumnValue value, boolean exact) {
    SqlType type = plan.fields().get(value.input()).type();
    Assignment assignment = target.assignment(type, value.column(), value.position());
    Formats formats = target.context.settings();
    return rows ->
        exact
            ? assignment.applyExactly(rows.column(value.input()), formats)
            : assignment.apply(rows.column(value.input()), formats);
  }
}
