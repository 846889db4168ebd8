package dev.varve.sql.internal.operator.join;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSet;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.operator.Aggregation;
import dev.varve.sql.internal.operator.BatchStreams;
import dev.varve.sql.internal.operator.Demand;
import dev.varve.sql.internal.operator.HashAggregate;
import dev.varve.sql.internal.operator.Operator;
import dev.varve.sql.internal.operator.RuntimeFilter;
import dev.varve.sql.internal.order.RowSorter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * In a correlated subquery, the aggregates of the rows that lie on one side of an outer value, as
 * in {@code SELECT MIN(b.t) FROM b WHERE b.id = a.id AND b.t > a.t}. Sorted by that bound, the rows
 * of every outer row are the first few of its key. So one sweep over each key answers them all.
 *
 * @param range has one bound, and its condition is all that the subquery asks
 * @param eachTime gives the same row by reading the rows of one outer row
 */
public record RunningAggregate(RangeSearch range, List<Aggregation> calls, Operator eachTime)
    implements Operator {
  /** The functions whose result is small and, apart from ties, the same in any order of rows. */
  private static final ImmutableSet<String> FUNCTIONS =
      ImmutableSet.of(
          "AVG",
          "BOOLAND_AGG",
          "BOOLOR_AGG",
          "COUNT",
          "COUNT_IF",
          "MAX",
          "MAX_BY",
          "MIN",
          "MIN_BY",
          "SUM");

  public static boolean canCompute(HashAggregate.Measure measure) {
    return measure instanceof Aggregation call
        && FUNCTIONS.contains(call.name())
        && !call.distinct();
  }

  @Override
  public Iterator<RowBatch> stream(Execution run, @Nullable RuntimeFilter wanted, Demand demand) {
    Execution.Turn turn = range.turn(run);
    if (!range.pays(turn) || run.environment().reversesTies()) {
      return eachTime.stream(run, wanted, demand);
    }
    RowBatch results = turn.all().state(this, RowBatch.class, () -> results(turn.all()));
    return BatchStreams.of(results.pick(new int[] {turn.row()}));
  }

  /** A row for each outer row. */
  private RowBatch results(Execution all) {
    int count = range.outerRows(all);
    RangeSearch.Sorted sorted = range.sort(all);
    Matcher.Ranges ranges =
        sorted.search() == null
            ? new Matcher.Ranges(new int[0], new int[count], new int[count])
            : sorted.search().ranges(count);
    int[] order = RowSorter.sort(count, List.of(widen(ranges.starts()), widen(ranges.ends())));
    // Only rows in some range are read, since an argument may fail on the others.
    RowNumbers read = new RowNumbers();
    int place = 0;
    for (int outer : order) {
      for (place = Math.max(place, ranges.starts()[outer]); place < ranges.ends()[outer]; place++) {
        read.add(ranges.rows()[place]);
      }
    }
    RowBatch rows = sorted.rows().pick(read.toArray());
    Column[] results = new Column[calls.size()];
    Arrays.setAll(results, index -> sweep(calls.get(index), rows, ranges, order, all));
    return RowBatch.of(count, results);
  }

  private static Column sweep(
      Aggregation call, RowBatch rows, Matcher.Ranges ranges, int[] order, Execution run) {
    run.environment().checkInterrupted();
    Column[] arguments = Expression.evaluateAll(call.arguments(), rows, run);
    ColumnBuilder results = ColumnBuilder.ofNulls(order.length);
    Accumulator accumulator = call.function().accumulator();
    int start = 0;
    int place = 0;
    int row = 0;
    try {
      for (int outer : order) {
        if (ranges.starts()[outer] != start) {
          start = ranges.starts()[outer];
          place = start;
          accumulator = call.function().accumulator();
        }
        for (; place < ranges.ends()[outer]; place++) {
          accumulator.add(arguments, row++);
        }
        results.set(outer, accumulator.result());
      }
    } catch (SqlError e) {
      throw call.site().locate(e);
    }
    return results.build();
  }

  private static long[] widen(int[] values) {
    return Arrays.stream(values).asLongStream().toArray();
  }

  @Override
  public long estimate(Execution run) {
    return 1;
  }

  @Override
  public String describe() {
    return calls.stream().map(Object::toString).collect(joining(", ", "Running aggregate ", ""));
  }

  @Override
  public List<Operator> inputs() {
    return List.of(range);
  }
}
