package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.SNAPSHOT_REFUSED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class SnapshotRepairTest {
  private static final String DAYS =
      "SELECT id, tier, DAY(dbt_valid_from), DAY(dbt_valid_to) FROM %s ORDER BY id, dbt_valid_from";

  /** Key 1 changes on day 2, and key 2 goes on day 3. */
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE src (id INT, tier STRING);
              INSERT INTO src VALUES (1, '10'), (2, '20'), (3, '30');
              CREATE SNAPSHOT snap WITH (unique_key = ('id'), strategy = 'check', check_cols = 'all',
                hard_deletes = 'invalidate') AS SELECT * FROM src;
              RUN SNAPSHOT snap;
              ALTER CLOCK SET '2026-01-02';
              UPDATE src SET tier = '11' WHERE id = 1;
              RUN SNAPSHOT snap;
              ALTER CLOCK SET '2026-01-03';
              DELETE FROM src WHERE id = 2;
              RUN SNAPSHOT snap;
              """);

  @Test
  void aRollbackUndoesWhatBeganOrEndedSince() {
    db.run("ALTER SNAPSHOT snap ROLLBACK TO '2026-01-02'");

    db.check(DAYS.formatted("snap"))
        .returns("1 | 10 | 1 | NULL", "2 | 20 | 1 | NULL", "3 | 30 | 1 | NULL");
    db.check("ALTER SNAPSHOT snap ROLLBACK TO NULL").fails(INVALID_ARGUMENT, "date or a timestamp");
  }

  @Test
  void adoptionJoinsEqualVersionsAndCutsTheRestAtTheSeam() {
    db.run(
        """
        ALTER CLOCK SET '2026-01-04';
        UPDATE src SET tier = '31' WHERE id = 3;
        CREATE SNAPSHOT heir WITH (unique_key = ('id'), strategy = 'check', check_cols = 'all') AS SELECT * FROM src;
        RUN SNAPSHOT heir;
        ALTER CLOCK SET '2026-01-07';
        ALTER SNAPSHOT heir ADOPT snap AT '2026-01-05';
        UPDATE src SET tier = '12' WHERE id = 1;
        RUN SNAPSHOT heir;
        """);

    db.check(DAYS.formatted("heir"))
        .returns(
            "1 | 10 | 1 | 2",
            "1 | 11 | 2 | 7",
            "1 | 12 | 7 | NULL",
            "2 | 20 | 1 | 3",
            "3 | 30 | 1 | 5",
            "3 | 31 | 5 | NULL");
    db.check("CHECK HISTORY heir GAPS NOT ALLOWED AGAINST src").returnsNothing();
  }

  @Test
  void adoptionKeepsColumnsThatOnlyTheOldSnapshotHad() {
    db.run(
        """
        CREATE SNAPSHOT heir WITH (unique_key = ('id'), strategy = 'check', check_cols = 'all',
          hard_deletes = 'new_record', snapshot_meta_column_names = (dbt_valid_from = 'since')) AS SELECT id FROM src;
        RUN SNAPSHOT heir;
        ALTER SNAPSHOT heir ADOPT snap AT '2026-01-03';
        """);

    db.check(
            "SELECT id, tier, DAY(since), DAY(dbt_valid_to), dbt_is_deleted FROM heir ORDER BY 1, 3")
        .returns(
            "1 | 10 | 1 | 2 | False",
            "1 | 11 | 2 | NULL | False",
            "2 | 20 | 1 | 3 | False",
            "3 | 30 | 1 | NULL | False");
  }

  @Test
  void aZonedTimeMeetsTheTimesOfRunsInUtc() {
    db.run(
        """
        ALTER SESSION SET TIMEZONE = 'America/New_York';
        ALTER SNAPSHOT snap ROLLBACK TO '2026-01-03 01:00 +00:00'::TIMESTAMP_LTZ;
        ALTER SNAPSHOT snap ROLLBACK TO '2026-01-03 09:30 +09:00'::TIMESTAMP_TZ;
        """);
    db.check("SELECT DAY(dbt_valid_to) FROM snap WHERE id = 2").returns("3");

    db.run("ALTER SNAPSHOT snap ROLLBACK TO '2026-01-03 09:00 +09:00'::TIMESTAMP_TZ");
    db.check("SELECT DAY(dbt_valid_to) FROM snap WHERE id = 2").returns("NULL");
  }

  @Test
  void adoptionRoundsNothing() {
    db.run(
        """
        CREATE SNAPSHOT heir WITH (unique_key = ('id'), strategy = 'timestamp', updated_at = 'current_date')
          AS SELECT id, 1::INT AS n FROM src;
        RUN SNAPSHOT heir;
        CREATE TABLE fine AS SELECT *, 1.25 AS n FROM snap;
        CREATE TABLE noon AS SELECT * REPLACE (dbt_valid_to + INTERVAL '12 hours' AS dbt_valid_to) FROM snap;
        """);

    db.check("ALTER SNAPSHOT heir ADOPT fine AT '2026-01-03'").fails(SNAPSHOT_REFUSED, "N", "1.25");
    db.check("ALTER SNAPSHOT heir ADOPT noon AT '2026-01-03'")
        .fails(SNAPSHOT_REFUSED, "DBT_VALID_TO", "12:00");
    db.check("ALTER SNAPSHOT heir ADOPT snap AT '2026-01-03 10:00'")
        .fails(SNAPSHOT_REFUSED, "10:00");
    db.run("ALTER SNAPSHOT heir ADOPT snap AT '2026-01-03'");
    db.check("CHECK HISTORY heir GAPS NOT ALLOWED").returnsNothing();
  }

  @Test
  void adoptionNeedsTheKeyInTheOldSnapshot() {
    db.run(
        """
        CREATE SNAPSHOT heir WITH (unique_key = ('account'), strategy = 'check', check_cols = 'all')
          AS SELECT id AS account, tier FROM src;
        RUN SNAPSHOT heir;
        """);

    db.check("ALTER SNAPSHOT heir ADOPT snap AT '2026-01-03'")
        .fails(UNKNOWN_COLUMN, "old snapshot", "ACCOUNT");
  }

  @Test
  void adoptionSpellsBooleanTombstonesAsDbtDoes() {
    db.run(
        """
        CREATE TABLE flagged AS SELECT *, id = 2 AS dbt_is_deleted FROM snap;
        ALTER SNAPSHOT snap SET (hard_deletes = 'new_record');
        ALTER SNAPSHOT snap ADOPT flagged AT '2026-01-03';
        """);

    db.check("SELECT DISTINCT id, dbt_is_deleted FROM snap ORDER BY 1")
        .returns("1 | False", "2 | True", "3 | False");
  }

  @Test
  void aNewTypeMayNeitherMovePeriodsNorMixKeys() {
    db.run(
        """
        ALTER SNAPSHOT snap ALTER COLUMN id TYPE STRING;
        UPDATE snap SET id = '01', dbt_valid_from = '2026-01-01 10:00' WHERE id = '3';
        """);

    db.check("ALTER SNAPSHOT snap ALTER COLUMN dbt_valid_from TYPE DATE")
        .fails(SNAPSHOT_REFUSED, "10:00");
    db.check("ALTER SNAPSHOT snap ALTER COLUMN id TYPE INT").fails(SNAPSHOT_REFUSED, "keys apart");
    db.check("SELECT MIN(id) FROM snap").returns("01");
  }

  @Test
  void aNewSentinelAndNewNamesMigrateTheRows() {
    db.run(
        """
        ALTER SNAPSHOT snap SET (dbt_valid_to_current = '''2999-12-31''::date');
        ALTER SNAPSHOT snap SET (dbt_valid_to_current = '''9999-12-31''',
          snapshot_meta_column_names = (dbt_valid_to = 'until'));
        RUN SNAPSHOT snap;
        """);
    db.check("SELECT YEAR(until) FROM snap ORDER BY 1").returns("2026", "2026", "9999", "9999");

    db.run("ALTER SNAPSHOT snap UNSET dbt_valid_to_current");
    db.check("SELECT COUNT(*), COUNT(until) FROM snap").returns("4 | 2");

    db.check("ALTER SNAPSHOT snap SET (dbt_valid_to_current = '''2026-01-03''')")
        .fails(SNAPSHOT_REFUSED, "open again");
    db.check("ALTER SNAPSHOT snap SET (snapshot_meta_column_names = (dbt_valid_to = 'tier'))")
        .fails(INVALID_DEFINITION, "TIER");
  }

  @Test
  void tombstonesCanBeSwitchedOnButNotOrphaned() {
    db.run(
        """
        ALTER SNAPSHOT snap SET (hard_deletes = 'new_record');
        ALTER CLOCK SET '2026-01-04';
        DELETE FROM src WHERE id = 3;
        RUN SNAPSHOT snap;
        """);

    db.check("SELECT dbt_is_deleted FROM snap WHERE id = 3 ORDER BY dbt_valid_from")
        .returns("False", "True");
    db.check("ALTER SNAPSHOT snap SET (hard_deletes = 'ignore')")
        .fails(SNAPSHOT_REFUSED, "tombstones");
  }

  @Test
  void aColumnIsRetypedWholeOrNotAtAll() {
    db.run("UPDATE snap SET tier = 'n/a' WHERE id = 2");
    db.check("ALTER SNAPSHOT snap ALTER COLUMN tier TYPE INT").fails(INVALID_VALUE, "TIER", "n/a");
    db.check("SELECT MAX(tier) FROM snap").returns("n/a");

    db.run(
        "UPDATE snap SET tier = '20' WHERE id = 2",
        "ALTER SNAPSHOT snap ALTER COLUMN tier TYPE NUMBER(5,1)",
        "RUN SNAPSHOT snap");
    db.check("SELECT SUM(tier) FROM snap").returns("71.0");
  }

  @Test
  void aQueryCanChangeWithoutLosingTheRows() {
    db.run(
        """
        ALTER CLOCK SET '2026-01-04';
        CREATE OR ALTER SNAPSHOT snap WITH (unique_key = ('id'), strategy = 'check', check_cols = 'all',
          hard_deletes = 'invalidate') AS SELECT * FROM src WHERE id = 1;
        RUN SNAPSHOT snap;
        """);

    db.check(DAYS.formatted("snap"))
        .returns("1 | 10 | 1 | 2", "1 | 11 | 2 | NULL", "2 | 20 | 1 | 3", "3 | 30 | 1 | 4");
  }
}
