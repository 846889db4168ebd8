package dev.varve.sql.internal.snapshot.audit;

/** The kinds of finding beyond those about periods, under the names that the result gives them. */
enum Problem {
  DUPLICATE_ID,
  MISSING,
  STALE,
  EXTRA
}
