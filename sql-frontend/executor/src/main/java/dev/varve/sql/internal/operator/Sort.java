package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.order.RowSorter;
import dev.varve.sql.internal.order.SortKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** ORDER BY. Rows that tie keep their order. */
public final class Sort extends Transform {
  private final List<SortKey> keys;

  public Sort(Operator input, List<SortKey> keys) {
    super(input);
    this.keys = keys;
  }

  @Override
  public RowBatch run(Execution run, @Nullable RuntimeFilter wanted) {
    RowBatch rows = input.run(run, wanted);
    return rows.pick(RowSorter.sort(rows.size(), SortKey.ranks(keys, rows, run)));
  }

  @Override
  protected int inputColumn(int column) {
    return column;
  }

  @Override
  public String describe() {
    return "Sort " + SortKey.list(keys);
  }
}
