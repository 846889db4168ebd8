package dev.varve.sql.internal.operator;

/** How a reader takes an operator's rows, which decides the {@linkplain BatchSize batch size}. */
public enum Demand {
  /** It may stop early, so batches start small. */
  SOME,
  /** It reads every row, and keeps few of them. */
  EACH,
  /** It keeps every row, so splitting them into batches would gain nothing. */
  WHOLE
}
