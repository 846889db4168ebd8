package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import org.jspecify.annotations.Nullable;

/** The first of each set of equal rows. */
public final class Distinct extends Transform {
  public Distinct(Operator input) {
    super(input);
  }

  static RowBatch of(RowBatch rows) {
    KeyTable distinct = new KeyTable(rows.width());
    distinct.addAll(rows.columns(), rows.size());
    return distinct.keys();
  }

  @Override
  public RowBatch run(Execution run, @Nullable RuntimeFilter wanted) {
    return of(input.run(run, wanted));
  }

  @Override
  protected int inputColumn(int column) {
    return column;
  }

  @Override
  public String describe() {
    return "Distinct";
  }
}
