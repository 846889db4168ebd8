package dev.varve.sql.internal.operator.window;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;

/** NTILE: so many buckets of nearly equal size, the larger ones first. */
record Ntile(Expression buckets, SourceLocation site) implements WindowFunction {
  @Override
  public Column compute(Partitions partitions) {
    int count = partitions.count(buckets, 1, "The number of buckets", site);
    long[] cells = new long[partitions.size()];
    partitions.forEach(
        (start, end) -> {
          int position = start;
          for (int bucket = 0; position < end; bucket++) {
            int size = (end - start) / count + (bucket < (end - start) % count ? 1 : 0);
            for (int i = 0; i < size; i++) {
              cells[partitions.row(position++)] = bucket + 1L;
            }
          }
        });
    return Column.wrap(cells);
  }
}
