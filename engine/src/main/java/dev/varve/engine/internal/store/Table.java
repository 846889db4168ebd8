package dev.varve.engine.internal.store;

import org.jspecify.annotations.Nullable;

/**
 * The identity of a plain or history table, made by {@link Transaction#create}. It holds nothing:
 * each {@link Root} maps it to a log, so a store and its forks share it.
 */
public final class Table {
  private final long id;

  Table(long id) {
    this.id = id;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  /** The id rather than an address, so that maps of tables iterate alike in every run. */
  @Override
  public int hashCode() {
    return Long.hashCode(id);
  }
}
