package dev.varve.testkit.feed;

import java.util.Locale;

/** Something that a feed may do. A feed that does none of these is as tidy as a feed can be. */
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
  /** A later batch may give other values for the same key and instant, and wins. */
  CORRECTIONS,
  /** Values may hold the separators and stand-ins for NULL that the pipeline's SQL spells out. */
  MARKERS;

  /** The name in a pipeline file, such as {@code late}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
