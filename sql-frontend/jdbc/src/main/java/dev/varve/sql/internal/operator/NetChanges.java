package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.column.Rows;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Truth;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The change records of a view, from the rows that a changed table row took part in at the start
 * and at the end. Both inputs end in the view's row id, and may repeat a row. A row on both sides
 * is an update, or nothing if the view shows the same values.
 */
public record NetChanges(Operator before, Operator after) implements Operator {
  @Override
  public Rows run(Execution run, @Nullable KeyHint wanted) {
    Rows old = Distinct.of(before.run(run));
    Rows current = Distinct.of(after.run(run));
    return Rows.concat(
        old.width() + 2, List.of(records("DELETE", old, current), records("INSERT", current, old)));
  }

  private static Rows records(String action, Rows side, Rows otherSide) {
    int id = side.width() - 1;
    KeyTable otherIds = new KeyTable(1);
    otherIds.addAll(otherSide.project(id).columns(), otherSide.size());
    Column[] ids = side.project(id).columns();
    RowNumbers changed = new RowNumbers();
    ColumnBuilder isUpdate = new ColumnBuilder(side.size());
    for (int row = 0; row < side.size(); row++) {
      int partner = otherIds.find(ids, row);
      if (partner == KeyTable.ABSENT || !side.row(row).equals(otherSide.row(partner))) {
        changed.add(row);
        isUpdate.addNarrow(Truth.of(partner != KeyTable.ABSENT));
      }
    }
    Rows rows = side.keep(changed.toArray());
    Column actions = Column.repeat(action, rows.size());
    return rows.project(RowNumbers.range(0, id))
        .beside(Rows.of(rows.size(), actions, isUpdate.build(), rows.column(id)));
  }

  @Override
  public long estimate(Execution run) {
    return Math.min(before.estimate(run), after.estimate(run));
  }

  @Override
  public String describe() {
    return "Net changes";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(before, after);
  }
}
