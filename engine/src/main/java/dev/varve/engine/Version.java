package dev.varve.engine;

import static java.util.Objects.requireNonNull;

/**
 * One row of a type 2 dimension: the value that a key had over a period. Its identity is its key
 * and the start of its period.
 */
public record Version<K, V>(K key, Interval period, V value) {
  public Version {
    requireNonNull(key, "key");
    requireNonNull(period, "period");
    requireNonNull(value, "value");
  }

  @Override
  public String toString() {
    return key + " = " + value + " over " + period;
  }
}
