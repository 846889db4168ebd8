package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Truth;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Change records from the old and the new forms of some rows, which end in their row id. A row on
 * both sides is an update, or nothing if its values are the same.
 */
public record ChangeRecords(Operator before, Operator after) implements Operator {
  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RowBatch old = before.run(run);
    RowBatch current = after.run(run);
    return List.of(records("DELETE", old, current), records("INSERT", current, old)).iterator();
  }

  private static RowBatch records(String action, RowBatch side, RowBatch otherSide) {
    int id = side.width() - 1;
    KeyTable otherIds = new KeyTable(1);
    otherIds.addAll(otherSide.project(id).columns(), otherSide.size());
    Column[] ids = side.project(id).columns();
    RowNumbers changed = new RowNumbers();
    ColumnBuilder isUpdate = new ColumnBuilder(side.size());
    for (int row = 0; row < side.size(); row++) {
      int partner = otherIds.find(ids, row);
      if (partner == KeyTable.ABSENT || !side.identicalRow(row, otherSide, partner)) {
        changed.add(row);
        isUpdate.addNarrow(Truth.of(partner != KeyTable.ABSENT));
      }
    }
    RowBatch rows = side.keep(changed.toArray());
    Column actions = Column.repeat(action, rows.size());
    return rows.project(RowNumbers.range(0, id))
        .beside(RowBatch.of(rows.size(), actions, isUpdate.build(), rows.column(id)));
  }

  @Override
  public long estimate(Execution run) {
    return before.estimate(run) + after.estimate(run);
  }

  @Override
  public String describe() {
    return "Changes of a view";
  }

  @Override
  public List<Operator> inputs() {
    return List.of(before, after);
  }
}
