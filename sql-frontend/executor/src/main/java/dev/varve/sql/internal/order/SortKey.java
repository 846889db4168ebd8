package dev.varve.sql.internal.order;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** One item of an ORDER BY. */
public record SortKey(Expression value, Direction direction) {
  /** For each key, the rank of each row. */
  public static List<long[]> ranks(List<SortKey> keys, RowBatch input, Execution run) {
    List<long[]> ranks = new ArrayList<>(keys.size());
    for (SortKey key : keys) {
      Column cells = key.value.evaluate(input, run);
      Column[] ranked = Ranks.jointly(key.value.type(), run.environment()::checkInterrupted, cells);
      ranks.add(key.direction.apply(ranked[0]));
    }
    return ranks;
  }

  /** Orders row numbers by the keys, and rows that tie by their number. */
  public static Comparator<Integer> comparator(List<SortKey> keys, RowBatch input, Execution run) {
    Column[] cells = Expression.evaluateAll(Lists.transform(keys, SortKey::value), input, run);
    return (row, other) -> {
      for (int i = 0; i < cells.length; i++) {
        SortKey key = keys.get(i);
        int order = key.direction.compare(key.value.type(), cells[i], row, other);
        if (order != 0) {
          return order;
        }
      }
      return Integer.compare(row, other);
    };
  }

  public static List<SortKey> zip(List<Expression> values, List<Direction> directions) {
    return Streams.zip(values.stream(), directions.stream(), SortKey::new).toList();
  }

  public static String list(List<SortKey> keys) {
    return keys.stream().map(key -> key.value + key.direction.toString()).collect(joining(", "));
  }
}
