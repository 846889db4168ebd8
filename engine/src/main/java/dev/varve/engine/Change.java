package dev.varve.engine;

/**
 * What happened to one {@link Version} between two commits. A version is known by its key and
 * start, so closing it is an update, while moving its start is a delete and an insert.
 */
public sealed interface Change<K, V> {
  /** A version with a key and start that none had before. */
  record Insert<K, V>(Version<K, V> after) implements Change<K, V> {}

  /** A version that has a new end, a new value or both. */
  record Update<K, V>(Version<K, V> before, Version<K, V> after) implements Change<K, V> {}

  /** A version that is gone. */
  record Delete<K, V>(Version<K, V> before) implements Change<K, V> {}
}
