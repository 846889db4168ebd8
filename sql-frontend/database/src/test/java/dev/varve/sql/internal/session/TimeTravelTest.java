package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTravelTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              ALTER CLOCK SET '2026-01-01 09:00:00';
              CREATE TABLE t (n INT) CHANGE_TRACKING = TRUE;
              ALTER CLOCK SET '2026-01-01 10:00:00';
              INSERT INTO t VALUES (1)
              """);

  @Test
  void atIncludesTheInstantAndBeforeDoesNot() {
    db.run("ALTER CLOCK ADVANCE '1 hour'");

    db.check("SELECT n FROM t AT(TIMESTAMP => '2026-01-01 10:00:00')").returns("1");
    db.check("SELECT n FROM t BEFORE(TIMESTAMP => '2026-01-01 10:00:00')").returnsNothing();
    db.check("SELECT n FROM t AT(OFFSET => -3600)").returns("1");
    db.check("SELECT n FROM t AT(OFFSET => -3600.001)").returnsNothing();
  }

  @Test
  void timestampWithoutAZoneIsUtc() {
    db.run("ALTER SESSION SET TIMEZONE = 'Asia/Tokyo'");

    db.check("SELECT n FROM t AT(TIMESTAMP => '2026-01-01 10:00:00'::TIMESTAMP_NTZ)").returns("1");
    db.check("SELECT n FROM t AT(TIMESTAMP => '2026-01-01 18:30:00'::TIMESTAMP_LTZ)")
        .returnsNothing();
    db.check("SELECT n FROM t AT(TIMESTAMP => '2026-01-01 18:30:00 +0900')").returnsNothing();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SET mark = CURRENT_TIMESTAMP",
        "SET mark = (SELECT CURRENT_TIMESTAMP())",
        "SET mark = SYSDATE()",
        "SET (other, mark) = (1, CURRENT_TIMESTAMP()::TIMESTAMP_TZ)",
        "SET earlier = CURRENT_TIMESTAMP(); SET mark = $earlier"
      })
  void variableSetFromTheClockSeparatesStatementsOfOneInstant(String set) {
    db.run(set, "INSERT INTO t VALUES (2)");

    db.check("SELECT n FROM t AT(TIMESTAMP => $mark)").returns("1");
    db.check("SELECT n FROM t AT(TIMESTAMP => $mark::TIMESTAMP_LTZ)").returns("1");
    db.check("SELECT n FROM t CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => $mark)").returns("2");
  }

  @Test
  void literalTimeMeansAfterEveryCommitAtThatInstant() {
    db.run("SET mark = '2026-01-01 10:00:00'::TIMESTAMP_LTZ; INSERT INTO t VALUES (2)");

    db.check("SELECT n FROM t AT(TIMESTAMP => $mark)").returnsInAnyOrder("1", "2");
  }

  @Test
  void writeInATransactionStandsWhereItsCommitDoes() {
    db.run(
        "BEGIN; SET began = LAST_QUERY_ID(); INSERT INTO t VALUES (2); SET wrote = LAST_QUERY_ID()");
    db.check("SELECT n FROM t AT(STATEMENT => $wrote)").fails(INVALID_STATE, "still open");
    db.run("INSERT INTO t VALUES (3); COMMIT; SET committed = LAST_QUERY_ID(); DELETE FROM t");

    db.check("SELECT COUNT(*) FROM t AT(STATEMENT => $began)").returns("1");
    db.check("SELECT COUNT(*) FROM t BEFORE(STATEMENT => $wrote)").returns("1");
    db.check("SELECT COUNT(*) FROM t AT(STATEMENT => $wrote)").returns("3");
    db.check("SELECT COUNT(*) FROM t BEFORE(STATEMENT => $committed)").returns("1");
    db.check("SELECT COUNT(*) FROM t AT(STATEMENT => $committed)").returns("3");
  }

  @Test
  void queryMarksTheStateThatItRead() {
    db.run("SELECT 1; SET q = LAST_QUERY_ID(); DELETE FROM t");

    db.check("SELECT n FROM t AT(STATEMENT => $q)").returns("1");
    db.check("SELECT n FROM t BEFORE(STATEMENT => $q)").returns("1");
  }

  @Test
  void viewReadsThePastOfItsTables() {
    db.run(
        "CREATE VIEW v AS SELECT n * 10 AS m FROM t; SET mark = CURRENT_TIMESTAMP(); DELETE FROM t");

    db.check("SELECT m FROM v AT(TIMESTAMP => $mark)").returns("10");
    db.check("SELECT m FROM v CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => $mark)")
        .fails(HISTORY_UNAVAILABLE, "ALTER VIEW VARVE.PUBLIC.V SET CHANGE_TRACKING");
  }

  @Test
  void retentionIsInheritedAndEnforced() {
    db.run(
        "ALTER DATABASE varve SET DATA_RETENTION_TIME_IN_DAYS = 5; DELETE FROM t; INSERT INTO t VALUES (2)");
    db.run("ALTER CLOCK ADVANCE '1 hour'; DELETE FROM t; ALTER CLOCK ADVANCE '4 days'");
    String past = "SELECT n FROM t AT(TIMESTAMP => '2026-01-01 10:30:00')";

    db.check(past).returns("2");
    db.run("ALTER TABLE t SET DATA_RETENTION_TIME_IN_DAYS = 2");
    db.check(past).fails(HISTORY_UNAVAILABLE, "VARVE.PUBLIC.T", "DATA_RETENTION_TIME_IN_DAYS of 2");
    db.run("ALTER CLOCK ADVANCE '1 hour'; ALTER TABLE t UNSET DATA_RETENTION_TIME_IN_DAYS");
    db.check(past).fails(HISTORY_UNAVAILABLE, "no longer kept");
  }

  @Test
  void badBoundsAreRefused() {
    String changes = "SELECT n FROM t CHANGES(INFORMATION => DEFAULT) ";

    db.check("SELECT n FROM t AT(OFFSET => 1)").fails(HISTORY_UNAVAILABLE, "Future");
    db.check("SELECT n FROM t AT(OFFSET => -1e30)").fails(OUT_OF_RANGE);
    db.check("SELECT n FROM t AT(TIMESTAMP => '2026-01-01 08:00:00')")
        .fails(HISTORY_UNAVAILABLE, "before it was created");
    db.check("SELECT n FROM t AT(TIMESTAMP => NULL)").fails(INVALID_ARGUMENT, "NULL");
    db.check("SELECT n FROM t AT(TIMESTAMP => 5)").fails(TYPE_MISMATCH);
    db.check("SELECT n FROM t AT(STATEMENT => 'nope')")
        .fails(HISTORY_UNAVAILABLE, "nope not found");
    db.check(changes + "AT(OFFSET => -10) END(OFFSET => -20)")
        .fails(INVALID_ARGUMENT, "before their start");
    db.check(changes + "AT(OFFSET => -10) END(OFFSET => 20)").fails(HISTORY_UNAVAILABLE, "Future");
  }

  @Test
  void cloneKeepsRowIds() {
    db.run(
        """
        CREATE TABLE c CLONE t;
        SET mark = CURRENT_TIMESTAMP();
        DELETE FROM t;
        DELETE FROM c
        """);

    db.check(
            """
            SELECT a.METADATA$ROW_ID = b.METADATA$ROW_ID
            FROM t CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => $mark) a,
                 c CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => $mark) b
            """)
        .returns("true");
  }

  @Test
  void beforeAStatementLeavesOutWhatItsWorkersCommitted() {
    TestDatabase own =
        new TestDatabase()
            .run(
                """
        CREATE TABLE feed (n INT);
        CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' AS SELECT n FROM feed;
        CREATE TASK k AS ALTER DYNAMIC TABLE d REFRESH
        """);
    for (String refresh :
        List.of(
            "ALTER DYNAMIC TABLE d REFRESH",
            "EXECUTE TASK k",
            "ALTER CLOCK ADVANCE '1 minute'",
            "BEGIN ALTER DYNAMIC TABLE d REFRESH; COMMIT; END")) {
      String id = own.run("INSERT INTO feed VALUES (1)").execute(refresh).queryId();

      own.check(
              "SELECT (SELECT COUNT(*) FROM d AT(STATEMENT => ?)) - COUNT(*) FROM d BEFORE(STATEMENT => ?)",
              id,
              id)
          .returns("1");
    }
  }

  @Test
  void aReadingOfTheClockKeepsItsPlaceAsText() {
    db.run(
        "SET mark = CURRENT_TIMESTAMP()::STRING; SET label = 'at ' || CURRENT_TIMESTAMP(); INSERT INTO t VALUES (99)");

    db.check("SELECT n FROM t CHANGES(INFORMATION => DEFAULT) AT(TIMESTAMP => $mark)")
        .returns("99");
  }

  @Test
  void aCloneOfThePastHasTheColumnsOfThatTime() {
    db.run(
        """
    CREATE TABLE u (id INT, note STRING); INSERT INTO u VALUES (1, 'lost'); SET first = CURRENT_TIMESTAMP();
    ALTER TABLE u ADD COLUMN a INT DEFAULT 5, b INT; ALTER TABLE u RENAME COLUMN id TO k; SET second = CURRENT_TIMESTAMP();
    ALTER TABLE u DROP COLUMN note;
    CREATE TABLE one CLONE u AT(TIMESTAMP => $first); CREATE TABLE two CLONE u AT(TIMESTAMP => $second);
    CREATE TABLE three CLONE u AT(OFFSET => 0); ALTER TABLE one ADD COLUMN c INT; INSERT INTO one VALUES (2, 'new', 3)
    """);

    db.check("SELECT * FROM one")
        .hasColumns("ID", "NOTE", "C")
        .returns("1 | lost | NULL", "2 | new | 3");
    db.check("SELECT * FROM two").hasColumns("K", "NOTE", "A", "B").returns("1 | lost | 5 | NULL");
    db.check("SELECT * FROM three").returns("1 | 5 | NULL");
    db.check("SELECT * FROM u AT(TIMESTAMP => $first)").returns("1 | 5 | NULL");
  }

  @Test
  void theFutureIsRefusedWithTheTablesName() {
    db.check("SELECT * FROM t AT(OFFSET => 1)")
        .fails(HISTORY_UNAVAILABLE, "Future data", "table VARVE.PUBLIC.T");
  }

  @Test
  void aPastNumberThatNoLongerFitsItsColumnIsAnError() {
    db.run(
        "CREATE TABLE u (n NUMBER(6, 1)); INSERT INTO u VALUES (12345); CREATE STREAM s ON TABLE u; SET mark = CURRENT_TIMESTAMP(); UPDATE u SET n = 99.9");
    db.run("ALTER TABLE u ALTER n TYPE NUMBER(3, 1)");

    db.check("SELECT n FROM u AT(TIMESTAMP => $mark)")
        .fails(HISTORY_UNAVAILABLE, "12345.0 in column N");
    db.check("SELECT n FROM s").fails(HISTORY_UNAVAILABLE, "NUMBER(3,1)");
    db.run("ALTER TABLE u ALTER n TYPE NUMBER(6, 1)")
        .check("SELECT n FROM s")
        .returnsInAnyOrder("12345.0", "99.9");
  }
}
