package dev.varve.engine.internal.store;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;

/**
 * An immutable value that is committed together with the tables, and decides which of them exist
 * and how much of their past is kept. In a database it is the catalog.
 *
 * @param <D> the implementing class
 */
public interface Directory<D extends Directory<D>> {
  /**
   * How much of a table's log is needed.
   *
   * @param retention how long a state is kept after it was replaced
   * @param pinnedFrom states as of this commit and later are kept whatever their age
   */
  record Claim(Duration retention, long pinnedFrom) {}

  /** The claim on a table, or empty if the store may drop it. */
  Optional<Claim> claim(Table table, Instant now);

  /** The tables that may have lost their claim since {@link #withoutReleased}. */
  Collection<Table> released();

  /** This directory with nothing {@link #released}; the same object if nothing was. */
  D withoutReleased();
}
