package dev.varve.testkit.internal.description;

import java.util.Locale;

/** How a batch gets into a source table. */
public enum Load {
  /** Each batch of changes is added. */
  APPEND,

  /** The table is emptied, and then gets the batch of changes. */
  REPLACE,

  /** The table holds one current row for each key, kept by INSERT, UPDATE and DELETE. */
  UPSERT,

  /** The table is emptied, and then gets the current row of every key. */
  SNAPSHOT,

  /** Like {@link #SNAPSHOT}, but every row has the snapshot's time. */
  DATED_SNAPSHOT,

  /** Like {@link #DATED_SNAPSHOT}, but the earlier snapshots stay. */
  DATED_SNAPSHOTS;

  /** Whether the table's rows are changes, as opposed to the state of each key. */
  public boolean isFeed() {
    return this == APPEND || this == REPLACE;
  }

  public boolean isSnapshot() {
    return !isFeed() && this != UPSERT;
  }

  public boolean isDated() {
    return this == DATED_SNAPSHOT || this == DATED_SNAPSHOTS;
  }

  public boolean emptiesFirst() {
    return this == REPLACE || this == SNAPSHOT || this == DATED_SNAPSHOT;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
