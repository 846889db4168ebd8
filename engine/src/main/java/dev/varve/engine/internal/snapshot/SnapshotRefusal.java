package dev.varve.engine.internal.snapshot;

/** A run that would damage the history. The message gives the key, the damage and the remedy. */
public final class SnapshotRefusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The ways in which dbt, which merges on a row's id, can damage a history without failing. */
  public enum Damage {
    NULL_KEY(
        "is NULL in the source, in whole or in part",
        "never match it, and so add or close a row for it on every run",
        "Filter such rows out, or COALESCE the key"),
    DUPLICATE_KEY(
        "is in the source more than once",
        "keep several open rows for it",
        "Keep one row per key, for example with QUALIFY ROW_NUMBER() OVER (...) = 1"),
    SHARED_ID(
        "has the same dbt_scd_id as key %s",
        "later close both rows when either changes",
        "Keep the | out of key parts, or use one expression that tells them apart"),
    SEVERAL_OPEN_ROWS(
        "has several open rows in the snapshot",
        "close them all and write the new row once for each",
        "Close or delete all but one; CHECK HISTORY lists them"),
    UNMATCHABLE_ROW(
        "has an open row whose dbt_scd_id is NULL or also on another open row",
        "close the wrong rows",
        "Give each row an id of its own; CHECK HISTORY lists repeated ones"),
    UNDATED_CHANGE(
        "has changed, but its updated_at is NULL",
        "leave the old row open beside the new one",
        "Fill updated_at in, for example with COALESCE"),
    LOST_VERSION(
        "needs a new row dated %s, but already has one with that dbt_scd_id",
        "skip the new row and leave the key without an open one",
        "Advance updated_at with every change and return; without updated_at, let the clock move"
            + " between runs"),
    REVERSED_PERIOD(
        "has an open row from %s, which would be closed at %s",
        "write a period that ends before it starts",
        "Date a change or a return no earlier than the open row, and no row later than the run"),
    OVERLAP(
        "would get a new row from %s, but has one that ends at %s",
        "write rows that overlap",
        "Date a return no earlier than the deletion. If that end is a former dbt_valid_to_current,"
            + " set it to NULL"),
    ALTERED_KEY(
        "would be stored as %s",
        "never match it, and so add a row for it on every run",
        "Widen the column with ALTER SNAPSHOT ... ALTER COLUMN, or cast the key in the query"),
    CLOSED_AT_OPEN_END(
        "would have its open row closed at %s, which is dbt_valid_to_current",
        "leave the old row open beside the new one",
        "Date every change before dbt_valid_to_current"),
    UNMARKED_ROW(
        "has left the source, but dbt_is_deleted is not 'False' in its open row",
        "never record the deletion",
        "Set dbt_is_deleted to 'False' in the rows that are not tombstones");

    private final String situation;
    private final String dbtWould;
    private final String remedy;

    Damage(String situation, String dbtWould, String remedy) {
      this.situation = situation;
      this.dbtWould = dbtWould;
      this.remedy = remedy;
    }

    public SnapshotRefusal to(String key, Object... details) {
      return new SnapshotRefusal(
          "Key %s %s. dbt would %s. %s."
              .formatted(key, situation.formatted(details), dbtWould, remedy));
    }
  }

  private SnapshotRefusal(String message) {
    super(message);
  }
}
