package dev.varve.sql.internal.syntax.statement;

/** How long an object lasts. TEMP and VOLATILE read as TEMPORARY. */
public enum Persistence {
  PERMANENT,
  TRANSIENT,
  TEMPORARY
}
