package dev.varve.sql.internal.timetravel;

/** Whether a change made at the very point is included. */
public enum TimePointEdge {
  AT,
  BEFORE
}
