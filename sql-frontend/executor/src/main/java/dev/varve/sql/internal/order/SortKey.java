package dev.varve.sql.internal.order;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.sql.internal.execution.Execution;
import dev.varve.sql.internal.expression.Expression;
import java.util.ArrayList;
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

  public static List<SortKey> zip(List<Expression> values, List<Direction> directions) {
    return Streams.zip(values.stream(), directions.stream(), SortKey::new).toList();
  }

  public static String list(List<SortKey> keys) {
    return keys.stream().map(key -> key.value + key.direction.toString()).collect(joining(", "));
  }
}
