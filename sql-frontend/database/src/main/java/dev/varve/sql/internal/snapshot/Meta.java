package dev.varve.sql.internal.snapshot;

/** The columns that a snapshot adds to its source's, in their order. */
enum Meta {
  DBT_SCD_ID,
  DBT_UPDATED_AT,
  DBT_VALID_FROM,
  DBT_VALID_TO,
  /** Text, and present only where deletions are recorded as rows. */
  DBT_IS_DELETED;

  static final String LIVE = "False";
  static final String DELETED = "True";
}
