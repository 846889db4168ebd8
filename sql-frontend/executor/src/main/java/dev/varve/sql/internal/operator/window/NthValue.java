package dev.varve.sql.internal.operator.window;

import static dev.varve.engine.internal.column.Column.NO_ROW;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.execution.SourceLocation;
import dev.varve.sql.internal.expression.Expression;

/**
 * FIRST_VALUE, LAST_VALUE and NTH_VALUE.
 *
 * @param direction 1 to count from the start of the frame, -1 from its end
 */
record NthValue(
    int direction,
    Expression value,
    Expression n,
    boolean ignoreNulls,
    Frame frame,
    SourceLocation site)
    implements WindowFunction {

  @Override
  public Column compute(Partitions partitions) {
    int nth = direction * partitions.count(n, 1, "The position of NTH_VALUE", site);
    Column values = partitions.evaluate(value);
    Candidates candidates = new Candidates(partitions, values, ignoreNulls);
    int[] starts = frame.starts(partitions);
    int[] ends = frame.ends(partitions);
    int[] sources = new int[partitions.size()];
    for (int position = 0; position < sources.length; position++) {
      int found = candidates.nth(starts[position], ends[position], nth);
      sources[partitions.row(position)] = found == NO_ROW ? NO_ROW : partitions.row(found);
    }
    return values.pick(sources);
  }
}
