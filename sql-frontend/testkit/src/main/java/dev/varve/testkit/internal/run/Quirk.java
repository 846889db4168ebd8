package dev.varve.testkit.internal.run;

/** An unusual way to put a batch into a source. */
public enum Quirk {
  NONE,

  /** A copy of one row comes too, with NULL for its key. */
  NULL_KEY,

  /** In a table of current rows, a changed row is deleted and inserted again. */
  REINSERTION
}
