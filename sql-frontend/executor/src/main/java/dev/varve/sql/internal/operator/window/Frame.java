package dev.varve.sql.internal.operator.window;

import dev.varve.engine.internal.column.Column;
import dev.varve.sql.internal.expression.Comparison;
import dev.varve.sql.internal.order.Direction;
import dev.varve.sql.internal.order.Ranks;
import java.util.Arrays;

/** The rows around each row that a function sees. */
public record Frame(Bound start, Bound end) {
  /** The whole partition. */
  public static final Frame WHOLE = new Frame(new Unbounded(), new Unbounded());

  /** Everything up to the current row and those that tie with it. */
  public static final Frame RUNNING = new Frame(new Unbounded(), new Peers());

  /** One end of a frame. */
  public sealed interface Bound {
    /** For each position, the first position in the frame; or with {@code isEnd}, past it. */
    int[] locate(Partitions partitions, boolean isEnd);
  }

  /** The edge of the partition. */
  public record Unbounded() implements Bound {
    @Override
    public int[] locate(Partitions partitions, boolean isEnd) {
      int[] edges = new int[partitions.size()];
      partitions.forEach((start, end) -> Arrays.fill(edges, start, end, isEnd ? end : start));
      return edges;
    }
  }

  /** So many rows after the current one, or before it if negative. */
  public record RowOffset(long rows) implements Bound {
    @Override
    public int[] locate(Partitions partitions, boolean isEnd) {
      int[] edges = new int[partitions.size()];
      partitions.forEach(
          (start, end) -> {
            for (int position = start; position < end; position++) {
              edges[position] =
                  (int) Math.max(start, Math.min(end, position + rows + (isEnd ? 1 : 0)));
            }
          });
      return edges;
    }
  }

  /** The current row with those that tie with it. */
  public record Peers() implements Bound {
    @Override
    public int[] locate(Partitions partitions, boolean isEnd) {
      int[] edges = new int[partitions.size()];
      partitions.forEach(
          (start, end) -> {
            int first = start;
            while (first < end) {
              int after = partitions.endOfPeers(first, end);
              Arrays.fill(edges, first, after, isEnd ? after : first);
              first = after;
            }
          });
      return edges;
    }
  }

  /** Where the sort key reaches a value. The comparison has the key left and that value right. */
  public record KeyValue(Comparison key) implements Bound {
    @Override
    public int[] locate(Partitions partitions, boolean isEnd) {
      Column[] ranks =
          Ranks.jointly(
              key.left().type(),
              partitions::checkInterrupted,
              partitions.evaluate(key.left()),
              partitions.evaluate(key.right()));
      Direction direction = partitions.firstKey().direction();
      long[] keys = direction.apply(ranks[0]);
      long[] limits = direction.apply(ranks[1]);
      long[] sorted = new long[keys.length];
      Arrays.setAll(sorted, position -> keys[partitions.row(position)]);
      int[] edges = new int[keys.length];
      partitions.forEach(
          (start, end) -> {
            for (int position = start; position < end; position++) {
              long limit = limits[partitions.row(position)];
              edges[position] =
                  !isEnd && limit == Ranks.LOWEST
                      ? start
                      : Ranks.firstAbove(sorted, start, end, isEnd ? limit : limit - 1);
            }
          });
      return edges;
    }
  }

  int[] starts(Partitions partitions) {
    return start.locate(partitions, false);
  }

  int[] ends(Partitions partitions) {
    return end.locate(partitions, true);
  }
}
