package dev.varve.sql.internal.snapshot.audit;

/** The kinds of finding, under the names that the result gives them. */
enum Problem {
  NULL_KEY,
  NULL_START,
  EMPTY_PERIOD,
  DUPLICATE,
  OVERLAP,
  GAP,
  DUPLICATE_ID,
  MISSING,
  STALE,
  EXTRA
}
