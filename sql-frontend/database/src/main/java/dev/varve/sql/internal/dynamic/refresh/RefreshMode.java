package dev.varve.sql.internal.dynamic.refresh;

/** How a dynamic table is refreshed, as Snowflake names it. AUTO is resolved at creation. */
public enum RefreshMode {
  AUTO,
  FULL,
  INCREMENTAL,
  ADAPTIVE,
  CUSTOM_INCREMENTAL
}
