package dev.varve.sql.internal.optimizer;

import dev.varve.sql.internal.function.Volatility;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;

/**
 * What the plan of a dynamic table's query tells about its refreshes.
 *
 * @param key the columns that tell its rows apart, if any are known. They decide only whether a
 *     change shows as an update, never what the table holds. One row has a key of no columns.
 * @param obstacle what keeps Snowflake from refreshing it incrementally, as a noun phrase
 */
public record RefreshTraits(Optional<List<Integer>> key, Optional<String> obstacle) {
  /** Judges a plan as it was bound, before its subqueries become joins. */
  public static RefreshTraits of(RelNode query, Volatility volatility) {
    Optional<String> random =
        volatility == Volatility.VOLATILE
            ? Optional.of("a sequence or a random function")
            : Optional.empty();
    return new RefreshTraits(
        UniqueKeys.of(query), Incrementality.obstacleIn(query).or(() -> random));
  }
}
