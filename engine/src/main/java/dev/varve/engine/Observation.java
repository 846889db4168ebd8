package dev.varve.engine;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One record of a change feed: from an instant on, a key has a value or does not exist.
 *
 * @param value empty for a deletion
 * @param tieBreak decides between observations of one key at one instant: the highest wins, and
 *     having none ranks lowest
 */
public record Observation<K, V>(K key, Instant at, Optional<V> value, OptionalLong tieBreak) {
  public Observation {
    requireNonNull(key, "key");
    requireNonNull(at, "at");
    requireNonNull(value, "value");
    requireNonNull(tieBreak, "tieBreak");
  }

  /** The key has this value from {@code at} on. */
  public static <K, V> Observation<K, V> of(K key, Instant at, V value) {
    return new Observation<>(
        key, at, Optional.of(requireNonNull(value, "value")), OptionalLong.empty());
  }

  /** The key does not exist from {@code at} on. */
  public static <K, V> Observation<K, V> deletion(K key, Instant at) {
    return new Observation<>(key, at, Optional.empty(), OptionalLong.empty());
  }

  /** The same observation with a tie-break, such as its position in the source's log. */
  public Observation<K, V> withTieBreak(long rank) {
    return new Observation<>(key, at, value, OptionalLong.of(rank));
  }
}
