package dev.varve.engine;

/** What a dbt snapshot does with a key that has left its source. */
public enum HardDeletes {
  /** Its row stays open. */
  IGNORE,
  /** Its row is closed at the time of the run. */
  INVALIDATE,
  /** Its row is closed, and followed by an open copy that is marked as deleted. */
  NEW_RECORD
}
