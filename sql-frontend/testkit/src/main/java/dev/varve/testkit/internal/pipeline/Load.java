package dev.varve.testkit.internal.pipeline;

import java.util.Locale;

/** How a batch gets into the source table. */
public enum Load {
  /** Each batch is added. */
  APPEND,
  /** The table is emptied first. */
  REPLACE,
  /** The table holds one current row for each key. */
  UPSERT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
