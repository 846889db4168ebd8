package dev.varve.sql.internal.operator;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowSource;

/** Every row of a source in the order of its scan, with its leading columns. */
public final class WholeTable extends RowBatch {
  private final RowSource source;
  private final RowBatch rows;

  WholeTable(RowSource source, RowBatch scan, int width) {
    super(scan.size(), width);
    this.source = source;
    this.rows = scan;
  }

  public RowSource source() {
    return source;
  }

  @Override
  protected Column load(int index) {
    return rows.column(index);
  }

  @Override
  protected Column load(int index, int[] some) {
    return rows.column(index, some);
  }
}
