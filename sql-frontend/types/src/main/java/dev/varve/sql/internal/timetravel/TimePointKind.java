package dev.varve.sql.internal.timetravel;

/** What the argument of AT, BEFORE or END is. */
public enum TimePointKind {
  TIMESTAMP,
  OFFSET,
  STATEMENT,
  STREAM
}
