package dev.varve.engine.internal.store;

/** A whole revision in a table's log, kept because no patch leads back to it. */
record LogCheckpoint(Revision before, Cause cause) {
  /** What replaced the revision. */
  enum Cause {
    WRITE,
    ALTERATION,
    /** The same rows were stored anew, and share nothing with the revision. */
    COMPACTION
  }
}
