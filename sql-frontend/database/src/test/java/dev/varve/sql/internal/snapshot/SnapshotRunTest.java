package dev.varve.sql.internal.snapshot;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.SNAPSHOT_REFUSED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotRunTest {
  private static final String TIMESTAMP = "strategy = 'timestamp', updated_at = 'changed'";
  private static final String CHECK = "strategy = 'check', check_cols = 'all'";
  private static final String DATED_CHECK =
      "strategy = 'check', check_cols = ('tier'), updated_at = 'changed'";
  private static final String INVALIDATE = ", hard_deletes = 'invalidate'";
  private static final String NEW_RECORD = ", hard_deletes = 'new_record'";

  private final TestDatabase db =
      new TestDatabase()
          .run(
              "CREATE TABLE src (id STRING, tier STRING, changed TIMESTAMP)",
              "INSERT INTO src VALUES ('k1', 'basic', '2026-01-01 01:00')");

  private void define(String options) {
    db.run("CREATE SNAPSHOT snap WITH (unique_key = ('id'), " + options + ") AS SELECT * FROM src");
  }

  private Outcome runOn(int day, String... before) {
    db.run(before).run("ALTER CLOCK SET '2026-01-0" + day + " 10:00'");
    return db.check("RUN SNAPSHOT snap");
  }

  private void assertRefused(int day, String change, String... texts) {
    List<String> before = db.rows("SELECT * FROM snap");
    runOn(day, change)
        .fails(SNAPSHOT_REFUSED, "nothing was written", "dbt would")
        .fails(SNAPSHOT_REFUSED, texts);
    assertThat(db.rows("SELECT * FROM snap")).isEqualTo(before);
  }

  @Test
  void theFirstRunMakesTheTableWithDbtsColumnsAndIds() {
    define(TIMESTAMP + NEW_RECORD + ", dbt_valid_to_current = 'to_date(''9999-12-31'')'");
    db.check("SELECT * FROM snap").fails(INVALID_STATE, "RUN SNAPSHOT");

    runOn(1).result();
    runOn(2, "DELETE FROM src").result();

    db.check("SELECT * FROM snap")
        .hasColumns(
            "ID",
            "TIER",
            "CHANGED",
            "DBT_SCD_ID",
            "DBT_UPDATED_AT",
            "DBT_VALID_FROM",
            "DBT_VALID_TO",
            "DBT_IS_DELETED");
    db.run("SET first = MD5('k1|2026-01-01 01:00:00.000')")
        .check(
            """
            SELECT tier, dbt_valid_from, dbt_valid_to, dbt_is_deleted,
              dbt_scd_id = IFF(dbt_is_deleted = 'True', MD5($first || '|2026-01-02 10:00:00.000'), $first)
            FROM snap ORDER BY 2
            """)
        .returns(
            "basic | 2026-01-01 01:00:00 | 2026-01-02 10:00:00 | False | true",
            "basic | 2026-01-02 10:00:00 | 9999-12-31 00:00:00 | True | true");
    db.check("SHOW SNAPSHOTS").result();
    db.check("SELECT \"name\", \"strategy\" FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))")
        .returns("SNAP | TIMESTAMP");
  }

  @Test
  void allColumnsButSomeCanBeChecked() {
    define(CHECK + ", check_cols_except = ('changed')");
    runOn(1).result();
    runOn(2, "UPDATE src SET changed = NULL").result();
    runOn(3, "UPDATE src SET tier = NULL").result();

    db.check("SELECT tier, DAY(dbt_valid_from), DAY(dbt_valid_to) FROM snap ORDER BY 2")
        .returns("basic | 1 | 3", "NULL | 3 | NULL");
  }

  @Test
  void longerTextWidensItsColumnAndAnUnfitValueFailsTheRun() {
    db.run("CREATE OR REPLACE TABLE src AS SELECT 'k1' AS id, 'a' AS tier, 1 AS n");
    define(CHECK);
    runOn(1).result();
    runOn(2, "CREATE OR REPLACE TABLE src AS SELECT 'k1' AS id, 'longer' AS tier, '2' AS n")
        .result();
    runOn(3, "CREATE OR REPLACE TABLE src AS SELECT 'k2' AS id, 'b' AS tier, 'x' AS n, 1 AS extra")
        .fails(INVALID_VALUE, "'x'");

    db.check(
            "SELECT * EXCLUDE (dbt_scd_id, dbt_updated_at, dbt_valid_from, dbt_valid_to) FROM snap ORDER BY n")
        .returns("k1 | a | 1", "k1 | longer | 2");
  }

  @Test
  void closingEveryRowAndALikelyRenameAreWarnedOf() {
    define(TIMESTAMP + INVALIDATE);
    assertThat(runOn(1).result().warnings()).isEmpty();
    assertThat(runOn(2, "ALTER TABLE src RENAME COLUMN tier TO band").result().warnings())
        .singleElement()
        .asString()
        .contains("TIER", "BAND", "rename");
    assertThat(runOn(3, "DELETE FROM src").result().warnings())
        .singleElement()
        .asString()
        .contains("closed every row", "ROLLBACK TO");
  }

  @Test
  void bothSpellingsOfHardDeletesFailTheRun() {
    define(TIMESTAMP + INVALIDATE + ", invalidate_hard_deletes = false");

    runOn(1).fails(INVALID_OPTION, "invalidate_hard_deletes");
  }

  @Test
  void aWrongCheckColumnFailsTheSecondRun() {
    define("strategy = 'check', check_cols = ('teir')");

    runOn(1).result();
    runOn(2).fails(UNKNOWN_COLUMN, "check_cols", "Did you mean TIER?");
  }

  @ParameterizedTest
  @CsvSource({
    "invalidate, 2026-01-01 01:00, already has one with that dbt_scd_id",
    "new_record, 2026-01-01 01:00, already has one with that dbt_scd_id",
    "invalidate, 2026-01-01 05:00, overlap",
    "invalidate, 2025-12-31 00:00, overlap",
    "new_record, 2026-01-01 05:00, ends before it starts"
  })
  void aReturnDatedBeforeItsDeletionIsRefused(String deletes, String time, String damage) {
    define(TIMESTAMP + ", hard_deletes = '" + deletes + "'");
    runOn(1).result();
    runOn(2, "DELETE FROM src").result();

    assertRefused(3, "INSERT INTO src VALUES ('k1', 'basic', '" + time + "')", "Key k1", damage);
  }

  @Test
  void deletingARowFromTheFutureIsRefused() {
    define(TIMESTAMP + INVALIDATE);
    runOn(1, "UPDATE src SET changed = '2026-06-01'").result();

    assertRefused(2, "DELETE FROM src", "Key k1", "ends before it starts");
  }

  @ParameterizedTest
  @CsvSource({
    "changed, already has one",
    "changed + INTERVAL '1 microsecond', already has one",
    "changed - INTERVAL '1 hour', ends before it starts",
    "NULL, its updated_at is NULL"
  })
  void aCheckedChangeWhoseTimeDidNotAdvanceIsRefused(String time, String damage) {
    define(DATED_CHECK);
    runOn(1).result();

    assertRefused(2, "UPDATE src SET tier = 'gold', changed = " + time, "Key k1", damage);
  }

  @Test
  void aNewColumnUnderCheckAllWithAStillTimeIsRefusedAndNotAdded() {
    define(CHECK + ", updated_at = 'changed'");
    runOn(1).result();

    assertRefused(2, "ALTER TABLE src ADD COLUMN age INT", "Key k1", "already has one");
  }

  @Test
  void twoRunsAtOneInstantWithAChangeBetweenAreRefused() {
    define(CHECK);
    runOn(1).result();

    assertRefused(1, "UPDATE src SET tier = 'gold'", "Key k1", "let the clock move");
  }

  @Test
  void duplicateAndNullKeysAreRefused() {
    define(CHECK);
    runOn(1).result();

    assertRefused(2, "INSERT INTO src SELECT * FROM src", "Key k1", "more than once");
    assertRefused(3, "INSERT OVERWRITE INTO src VALUES (NULL, 'a', NULL)", "Key NULL");
  }

  @Test
  void keysThatShareAnIdAreRefused() {
    db.run(
        "CREATE SNAPSHOT snap WITH (unique_key = ('id', 'tier'), "
            + CHECK
            + ") AS SELECT * FROM src");
    runOn(1).result();

    assertRefused(
        2, "INSERT INTO src VALUES ('x|y', 'z', NULL), ('x', 'y|z', NULL)", "(x, y|z)", "(x|y, z)");
  }

  @Test
  void aDeletionThatAnUnmarkedRowWouldHideIsRefused() {
    define(TIMESTAMP + NEW_RECORD);
    runOn(1).result();
    db.run("UPDATE snap SET dbt_is_deleted = NULL");

    assertRefused(2, "DELETE FROM src", "Key k1", "never record the deletion");
  }

  @Test
  void aDeletionMarkMayHaveCapitalsInItsName() {
    define(TIMESTAMP + NEW_RECORD + ", snapshot_meta_column_names = (dbt_is_deleted = 'IsGone')");
    runOn(1).result();
    runOn(2, "DELETE FROM src").result();

    db.check("SELECT IsGone FROM snap ORDER BY dbt_valid_from").returns("False", "True");
  }

  @Test
  void rowsLeftWithAFormerSentinelAreRefused() {
    define(CHECK);
    runOn(1).result();
    db.run("UPDATE snap SET dbt_valid_to = '9999-12-31'");

    assertRefused(2, "SELECT 1", "Key k1", "former dbt_valid_to_current");
  }

  @ParameterizedTest
  @CsvSource({
    "INSERT INTO snap SELECT * REPLACE ('other' AS dbt_scd_id) FROM snap, several open rows",
    "UPDATE snap SET dbt_scd_id = NULL, close the wrong rows"
  })
  void openRowsThatAHandEditMadeUnmatchableAreRefused(String edit, String damage) {
    define(CHECK);
    runOn(1).result();
    db.run(edit);

    assertRefused(2, "UPDATE src SET tier = 'gold'", "Key k1", damage);
  }

  @Test
  void aKeyThatTheTableWouldRoundIsRefused() {
    db.run("CREATE OR REPLACE TABLE src AS SELECT 7::INT AS id");
    define(CHECK);
    runOn(1).result();

    assertRefused(2, "CREATE OR REPLACE TABLE src AS SELECT 8.4 AS id", "Key 8.4", "stored as 8");
    runOn(3, "CREATE OR REPLACE TABLE src AS SELECT 8::NUMBER(3,1) AS id").result();
  }

  @Test
  void aChangeDatedAtTheSentinelIsRefused() {
    define(TIMESTAMP + ", dbt_valid_to_current = 'to_date(''9999-12-31'')'");
    runOn(1).result();

    assertRefused(2, "UPDATE src SET changed = '9999-12-31'", "Key k1", "is dbt_valid_to_current");
  }

  @Test
  void aTombstoneThatStartsAtMidnightBeforeItsRowEndsIsWarnedOf() {
    define(
        "strategy = 'timestamp', updated_at = 'changed::date', dbt_valid_to_current = 'to_timestamp(''9999-12-31'')'"
            + NEW_RECORD);
    runOn(1).result();

    assertThat(runOn(2, "DELETE FROM src").result().warnings())
        .anyMatch(warning -> warning.contains("end at 2026-01-02 10:00:00"));
  }

  @Test
  void runsFromTwoThreadsLeaveOneOpenRow() {
    define(TIMESTAMP);

    IntStream.range(0, 16).parallel().forEach(i -> db.connect().run("RUN SNAPSHOT snap"));

    db.check("SELECT COUNT(*) FROM snap").returns("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TIMESTAMP_TZ", "TIMESTAMP_LTZ"})
  void deletionAmongZonedTimesIsDatedAtTheInstantOfTheRun(String type) {
    db.run(
        "ALTER SESSION SET TIMEZONE = 'America/Los_Angeles'",
        "CREATE OR REPLACE TABLE src AS SELECT 'k1' AS id, '2025-12-30 10:00 +00:00'::"
            + type
            + " AS changed");
    define(TIMESTAMP + NEW_RECORD);
    runOn(1).result();
    runOn(2, "DELETE FROM src").result();

    db.check(
            "SELECT MAX(dbt_valid_to) = CURRENT_TIMESTAMP(), MAX(dbt_valid_from) = MAX(dbt_valid_to) FROM snap")
        .returns("true | true");
  }

  @ParameterizedTest
  @CsvSource({
    "UTC,        TIMESTAMP_TZ,  TIMESTAMP_NTZ",
    "UTC,        TIMESTAMP_NTZ, TIMESTAMP_TZ",
    "Asia/Tokyo, TIMESTAMP_LTZ, TIMESTAMP_NTZ"
  })
  void updatedAtCannotGainOrLoseItsZone(String zone, String before, String after) {
    String source =
        "CREATE OR REPLACE TABLE src AS SELECT 'k1' AS id, '2025-12-30 10:00 +02:00'::%s AS changed";
    db.run("ALTER SESSION SET TIMEZONE = '" + zone + "'", source.formatted(before));
    define(TIMESTAMP);
    runOn(1).result();

    assertRefused(2, source.formatted(after), "updated_at", "Make updated_at a " + before);
    runOn(3, source.formatted(before)).returns("Snapshot SNAP: 0 row(s) added, 0 closed.");
  }

  @Test
  void zoneMayGoWhereAllTimesAreInUtc() {
    db.run("CREATE OR REPLACE TABLE src AS SELECT id, changed::TIMESTAMP_TZ AS changed FROM src");
    define(TIMESTAMP);
    runOn(1).result();

    runOn(2, "CREATE OR REPLACE TABLE src AS SELECT id, changed::TIMESTAMP_NTZ AS changed FROM src")
        .returns("Snapshot SNAP: 0 row(s) added, 0 closed.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"40.4", "'40.000001'", "40.4::FLOAT"})
  void valueThatItsColumnWouldRoundIsRefusedUntilTheColumnIsWidened(String value) {
    String source = "CREATE OR REPLACE TABLE src AS SELECT 'k1' AS id, %s AS kg";
    db.run(source.formatted("40"));
    define(CHECK);
    runOn(1).result();

    assertRefused(2, source.formatted(value), "Column KG", "ALTER COLUMN");
    runOn(3, "ALTER SNAPSHOT snap ALTER COLUMN kg TYPE NUMBER(9, 6)").result();
    db.check("SELECT COUNT(DISTINCT kg) FROM snap").returns("2");

    db.check("ALTER SNAPSHOT snap ALTER COLUMN kg TYPE INT")
        .fails(SNAPSHOT_REFUSED, "Column KG", "UPDATE them");
    db.run("UPDATE snap SET kg = kg::INT; ALTER SNAPSHOT snap ALTER COLUMN kg TYPE INT");
  }

  @Test
  void updatedAtFinerThanThePeriodIsRefused() {
    String snapshot =
        "CREATE OR ALTER SNAPSHOT snap WITH (unique_key = ('id'), strategy = 'timestamp', updated_at = '%s') AS SELECT * FROM src";
    db.run(snapshot.formatted("changed::DATE"));
    runOn(1).result();

    assertRefused(2, snapshot.formatted("changed"), "Column DBT_VALID_FROM", "01:00");
  }
}
