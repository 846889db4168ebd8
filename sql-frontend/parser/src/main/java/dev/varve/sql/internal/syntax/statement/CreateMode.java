package dev.varve.sql.internal.syntax.statement;

/** What CREATE does when the name is taken. */
public enum CreateMode {
  /** It fails. */
  CREATE,
  OR_REPLACE,
  OR_ALTER,
  IF_NOT_EXISTS
}
