package dev.varve.sql.internal.operator;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Ints;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.ColumnRef;
import dev.varve.sql.internal.expression.Expression;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GROUP BY. Its columns are the keys, then the measures. */
public final class HashAggregate extends Transform {
  /** A value worked out for each group. */
  public interface Measure {
    /** The values, where {@code keys} marks the input columns that this grouping uses. */
    Column compute(RowBatch input, int[] groupOfRow, int groups, BitSet keys, Execution run);
  }

  /** GROUPING: a bit for each of some keys, set where the grouping leaves that key out. */
  public record Grouping(List<ColumnRef> columns) implements Measure {
    @Override
    public Column compute(
        RowBatch input, int[] groupOfRow, int groups, BitSet keys, Execution run) {
      long bits = 0;
      for (ColumnRef column : columns) {
        bits = bits * 2 + (keys.get(column.index()) ? 0 : 1);
      }
      return Column.repeat(bits, groups);
    }

    @Override
    public String toString() {
      return "GROUPING(" + Expression.list(List.copyOf(columns)) + ")";
    }
  }

  private final List<ColumnRef> keys;
  private final List<BitSet> groupings;
  private final List<Measure> measures;

  /**
   * Groups an input.
   *
   * @param keys in ascending order of column
   * @param groupings the input columns of each grouping set; plain GROUP BY has one, of all keys
   */
  public HashAggregate(
      Operator input, List<ColumnRef> keys, List<BitSet> groupings, List<Measure> measures) {
    super(input);
    this.keys = keys;
    this.groupings = groupings;
    this.measures = measures;
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    RowBatch rows = RuntimeFilter.runExactly(input, run, toInput(wanted));
    return Iterators.transform(groupings.iterator(), grouping -> group(rows, grouping, run));
  }

  private RowBatch group(RowBatch rows, BitSet grouping, Execution run) {
    int[] used = grouping.stream().toArray();
    KeyTable table = new KeyTable(used.length);
    int[] groupOfRow = table.addAll(rows.project(used).columns(), rows.size());
    int groups = used.length == 0 ? 1 : table.size();
    RowBatch values = table.keys();
    return RowBatch.lazy(
        groups,
        keys.size() + measures.size(),
        index -> {
          if (index >= keys.size()) {
            run.environment().checkInterrupted();
            return measures
                .get(index - keys.size())
                .compute(rows, groupOfRow, groups, grouping, run);
          }
          int position = Ints.indexOf(used, keys.get(index).index());
          return position < 0 ? Column.nulls(groups) : values.column(position);
        });
  }

  @Override
  public long estimate(Execution run) {
    return keys.isEmpty() ? 1 : input.estimate(run);
  }

  @Override
  protected int inputColumn(int column) {
    return column < keys.size() && groupings.size() == 1
        ? keys.get(column).index()
        : RuntimeFilter.NO_COLUMN;
  }

  @Override
  public String describe() {
    String by = keys.isEmpty() ? "" : " by " + Expression.list(List.copyOf(keys));
    return measures.stream().map(measure -> " " + measure).collect(joining(",", "Aggregate", by));
  }
}
