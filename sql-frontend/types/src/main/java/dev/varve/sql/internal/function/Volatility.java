package dev.varve.sql.internal.function;

/** What, besides its arguments, a call's result depends on. */
public enum Volatility {
  /** Only the session's {@code Formats}, as with a cast. A cached plan must not keep the result. */
  IMMUTABLE,
  /** The statement: its time, its session, the state of the catalog. */
  STABLE,
  /** Nothing fixes it: each row gets a value of its own. */
  VOLATILE
}
