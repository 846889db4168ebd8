package dev.varve.sql.internal.dynamic.refresh;

/** What a refresh did. */
public enum RefreshAction {
  NO_DATA,
  REINITIALIZE,
  FULL,
  INCREMENTAL,
  CUSTOM_INCREMENTAL
}
