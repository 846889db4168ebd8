package dev.varve.sql.internal.syntax.statement;

/** The kinds of object that a statement can name. */
public enum ObjectKind {
  DATABASE,
  SCHEMA,
  TABLE,
  VIEW,
  MATERIALIZED_VIEW,
  DYNAMIC_TABLE,
  STREAM,
  TASK,
  SEQUENCE,
  SNAPSHOT,
  MASKING_POLICY,
  ROW_ACCESS_POLICY,
  STAGE,
  FILE_FORMAT,
  PIPE,
  FUNCTION,
  PROCEDURE;

  /** The kind as SQL spells it. */
  public String sql() {
    return name().replace('_', ' ');
  }

  public boolean isView() {
    return this == VIEW || this == MATERIALIZED_VIEW;
  }

  public boolean isPolicy() {
    return this == MASKING_POLICY || this == ROW_ACCESS_POLICY;
  }
}
