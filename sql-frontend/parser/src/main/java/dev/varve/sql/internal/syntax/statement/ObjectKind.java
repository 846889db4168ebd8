package dev.varve.sql.internal.syntax.statement;

/** The kinds of object that a statement can name. */
public enum ObjectKind {
  DATABASE,
  SCHEMA,
  TABLE,
  VIEW,
  DYNAMIC_TABLE,
  STREAM,
  TASK,
  SEQUENCE,
  SNAPSHOT,
  STAGE,
  FILE_FORMAT,
  PIPE,
  FUNCTION,
  PROCEDURE;

  /** The kind as SQL spells it. */
  public String sql() {
    return name().replace('_', ' ');
  }
}
