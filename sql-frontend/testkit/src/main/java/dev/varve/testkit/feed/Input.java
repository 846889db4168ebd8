package dev.varve.testkit.feed;

import java.util.Locale;

/**
 * Something that may happen to a pipeline. A feed with none of these is as tidy as a feed can be.
 */
public enum Input {
  /** A change may be older than one already delivered. Otherwise time never goes back. */
  LATE,

  /** Any change may be delivered again, unaltered. Otherwise each comes once. */
  REPLAY,

  /** A batch may hold several changes of one key. Otherwise it holds at most one. */
  BURSTS,

  /** A change may leave a key as it was. Otherwise it differs from its neighbours in time. */
  REPEATS,

  /** Attributes may be NULL, where the source table lets them. */
  NULLS,

  /** A change may be a deletion. */
  DELETES,

  /** A key may change twice on one day, although the target's periods are whole days. */
  SAME_DAY,

  /** A later batch may give other values for the same key and instant, and wins. */
  CORRECTIONS,

  /** Values may hold the separators and stand-ins for NULL that the pipeline's SQL spells out. */
  MARKERS,

  /** The step may run again with no new change. That must change nothing but audit columns. */
  RERUN,

  /** The step may die after any statement. Another run on the same input must make it right. */
  RETRY,

  /** The warehouse may take any choice that SQL leaves open, such as the order of rows. */
  TIES,

  /** A batch may hold a row whose key is NULL. It must not harm other keys, or pile up. */
  NULL_KEYS,

  /** In a table of current rows, a changed row may be deleted and inserted again, not updated. */
  REINSERTS;

  /** The name in a pipeline file, such as {@code late}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
