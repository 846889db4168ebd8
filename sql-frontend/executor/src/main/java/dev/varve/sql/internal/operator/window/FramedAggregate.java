package dev.varve.sql.internal.operator.window;

import com.google.common.collect.ImmutableSet;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.ColumnBuilder;
import dev.varve.engine.internal.column.KeyTable;
import dev.varve.sql.internal.function.Accumulator;
import dev.varve.sql.internal.operator.Aggregation;
import java.util.function.IntUnaryOperator;

/**
 * An aggregate function over each row's frame. A frame that only grows adds each row once; one that
 * shrinks toward the end of the partition does too, backwards, if order does not matter to the
 * function. Any other frame is added up afresh whenever its start moves.
 */
record FramedAggregate(Aggregation aggregation, Frame frame) implements WindowFunction {
  private static final ImmutableSet<String> IN_ANY_ORDER =
      ImmutableSet.of("AVG", "BOOLAND_AGG", "BOOLOR_AGG", "COUNT", "COUNT_IF", "MAX", "MIN", "SUM");

  @Override
  public Column compute(Partitions partitions) {
    Column[] arguments =
        aggregation.arguments().stream().map(partitions::evaluate).toArray(Column[]::new);
    Sweep sweep = new Sweep(partitions, arguments);
    boolean backwards =
        frame.end() instanceof Frame.Unbounded
            && !(frame.start() instanceof Frame.Unbounded)
            && IN_ANY_ORDER.contains(aggregation.name());
    return aggregation
        .site()
        .guard(
            () -> {
              partitions.forEach(backwards ? sweep::backwards : sweep::forwards);
              return sweep.results.build();
            });
  }

  private final class Sweep {
    private final Partitions partitions;
    private final Column[] arguments;
    private final IntUnaryOperator rowToAdd;
    private final int[] starts;
    private final int[] ends;
    private final ColumnBuilder results;

    /** With DISTINCT, the number of each row's values, and the frame that last took each number. */
    private final int[] valueOfRow;

    private final int[] takenBy;
    private int frames;

    Sweep(Partitions partitions, Column[] arguments) {
      this.partitions = partitions;
      this.arguments = arguments;
      if (aggregation.order().isEmpty()) {
        rowToAdd = partitions::row;
      } else {
        int[] withinGroup = partitions.rowsInOrder(aggregation.order());
        rowToAdd = position -> withinGroup[position];
      }
      valueOfRow =
          aggregation.distinct()
              ? new KeyTable(arguments.length).addAll(arguments, partitions.size())
              : new int[0];
      takenBy = new int[valueOfRow.length];
      starts = frame.starts(partitions);
      ends = frame.ends(partitions);
      results = ColumnBuilder.ofNulls(partitions.size());
    }

    void forwards(int start, int end) {
      int position = start;
      while (position < end) {
        partitions.checkInterrupted();
        Accumulator accumulator = newAccumulator();
        int from = starts[position];
        int next = from;
        while (position < end && starts[position] == from) {
          int to = ends[position];
          for (; next < to; next++) {
            add(accumulator, next);
          }
          Object result = accumulator.result();
          for (; position < end && starts[position] == from && ends[position] == to; position++) {
            results.set(partitions.row(position), result);
          }
        }
      }
    }

    void backwards(int start, int end) {
      Accumulator accumulator = newAccumulator();
      int added = end;
      for (int position = end - 1; position >= start; position--) {
        while (added > starts[position]) {
          add(accumulator, --added);
        }
        results.set(partitions.row(position), accumulator.result());
      }
    }

    private Accumulator newAccumulator() {
      frames++;
      return aggregation.function().accumulator();
    }

    private void add(Accumulator accumulator, int position) {
      int row = rowToAdd.applyAsInt(position);
      if (aggregation.distinct()) {
        if (takenBy[valueOfRow[row]] == frames) {
          return;
        }
        takenBy[valueOfRow[row]] = frames;
      }
      accumulator.add(arguments, row);
    }
  }
}
