package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.CONFLICTING_CHANGES;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApplyTest {
  private static final String APPLY = "APPLY CHANGES INTO dim FROM feed KEYS (id) ";
  private static final String ROWS = "SELECT * FROM dim ORDER BY id, valid_from";
  private static final String PERIOD =
      """
      valid_from DATE, valid_to DATE, PERIOD FOR validity (valid_from, valid_to),
      PRIMARY KEY (id, validity WITHOUT OVERLAPS)
      """;

  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE feed (id INT, tier STRING, seen DATE);
              INSERT INTO feed VALUES (1, 'x', '2025-01-01'), (1, 'y', '2025-03-01')
              """);

  @Test
  void createsTheTargetAndCountsWhatItDid() {
    db.check(APPLY + "SEQUENCE BY seen").fails(UNKNOWN_OBJECT, "STORED AS SCD TYPE");
    db.check(APPLY + "SEQUENCE BY feed.seen STORED AS SCD TYPE 2").returns("2 | 0 | 0 | 0");
    db.run("INSERT INTO feed VALUES (1, 'y', '2025-02-01')");

    db.check(APPLY + "SEQUENCE BY seen")
        .hasColumns(
            "number of versions added",
            "number of versions changed",
            "number of versions removed",
            "number of inputs ignored")
        .returns("1 | 1 | 1 | 2")
        .counts(3);
    db.check(ROWS)
        .hasColumns("ID", "TIER", "VALID_FROM", "VALID_TO")
        .returns("1 | x | 2025-01-01 | 2025-02-01", "1 | y | 2025-02-01 | NULL");
  }

  @Test
  void snapshotsAddColumnsAndLeaveMissingOnesNull() {
    String snapshot = "APPLY SNAPSHOT INTO dim FROM (SELECT %s) KEYS (id) AS OF DATE '%s'";
    db.run(snapshot.formatted("1 AS id, 'a' AS name", "2025-01-01"));
    db.run(snapshot.formatted("100 AS id, 'longer' AS name", "2025-03-01"));
    db.run(snapshot.formatted("1 AS id, TRUE AS vip", "2025-02-01"));

    db.check(ROWS)
        .hasColumns("ID", "NAME", "VALID_FROM", "VALID_TO", "VIP")
        .returns(
            "1 | a | 2025-01-01 | 2025-02-01 | NULL",
            "1 | NULL | 2025-02-01 | 2025-03-01 | true",
            "100 | longer | 2025-03-01 | NULL | NULL");
  }

  @Test
  void failureOrRollbackLeavesNeitherTableNorColumn() {
    db.run("INSERT INTO feed VALUES (1, 'z', '2025-03-01')");
    db.check(APPLY + "SEQUENCE BY seen STORED AS SCD TYPE 2")
        .fails(CONFLICTING_CHANGES, "DIM (ID = 1)", "2025-03-01", "'y'", "'z'");
    db.check(ROWS).fails(UNKNOWN_OBJECT);

    db.run("CREATE TABLE dim (id INT, " + PERIOD + "); BEGIN");
    db.run(APPLY + "SEQUENCE BY seen, tier COLUMNS tier");
    db.check("SELECT tier FROM dim ORDER BY valid_from").returns("x", "z");
    db.run("ROLLBACK").check(ROWS).hasColumns("ID", "VALID_FROM", "VALID_TO").returnsNothing();
  }

  @Test
  void typeOneKeepsTheLatestByAnyNumber() {
    String apply =
        """
        APPLY CHANGES INTO latest FROM (SELECT ? AS id, ? AS v, ? AS lsn) KEYS (id)
          APPLY AS DELETE WHEN v = 'gone' SEQUENCE BY lsn STORED AS SCD TYPE 1
        """;
    db.execute(apply, 1, "new", 20);
    db.execute(apply, 1, "old", 10);
    db.execute(apply, 2, "gone", 20);
    db.execute(apply, 2, "old", 10);

    db.check("SELECT * FROM latest").returns("1 | new");
    db.check(apply, 1, "x", new BigDecimal("20.5")).fails(INVALID_VALUE, "20.5", "finer");
    db.check(apply, 1, "x", LocalDate.of(2025, 1, 1)).fails(TYPE_MISMATCH, "NUMBER", "DATE");
  }

  @Test
  void plainTableThatHeldNoRowBecomesTypeOneAndKeepsItsStream() {
    db.run("CREATE TABLE dim (id INT, tier STRING); CREATE STREAM s ON TABLE dim");
    db.check(APPLY + "SEQUENCE BY seen").fails(WRONG_OBJECT_TYPE, "PERIOD FOR");
    db.run(APPLY + "SEQUENCE BY seen STORED AS SCD TYPE 1");

    db.check("SELECT id, tier, METADATA$ACTION FROM s").returns("1 | y | INSERT");
    db.check("APPLY CHANGES INTO feed FROM dim KEYS (id) SEQUENCE BY 1 STORED AS SCD TYPE 1")
        .fails(WRONG_OBJECT_TYPE, "has held rows");
  }

  @Test
  void dynamicTableWithoutAPeriodCanRefreshAsTypeOne() {
    db.run(
        """
        CREATE DYNAMIC TABLE dim (id INT, tier STRING) TARGET_LAG = '1 minute' WAREHOUSE = wh
          REFRESH USING (APPLY CHANGES INTO SELF FROM feed CHANGES(INFORMATION => APPEND_ONLY)
            KEYS (id) SEQUENCE BY seen STORED AS SCD TYPE 1);
        INSERT INTO feed VALUES (1, 'late', '2025-02-01'), (2, 'new', '2025-02-01');
        ALTER DYNAMIC TABLE dim REFRESH
        """);

    db.check("SELECT * FROM dim ORDER BY id").returns("1 | y", "2 | new");
  }

  @Test
  void streamIsConsumedAndItsMetadataLeftOut() {
    db.run(
        """
        CREATE STREAM s ON TABLE feed SHOW_INITIAL_ROWS = TRUE;
        APPLY CHANGES INTO dim FROM s KEYS (id) SEQUENCE BY seen STORED AS SCD TYPE 2
        """);

    db.check(ROWS).hasColumns("ID", "TIER", "VALID_FROM", "VALID_TO");
    db.check("SELECT * FROM s").returnsNothing();
  }

  @Test
  void constraintsHoldForTheVersionsAndNotForTheInput() {
    db.run("CREATE TABLE dim (id INT, tier INT NOT NULL, " + PERIOD + ")");
    db.run(
        """
        INSERT OVERWRITE INTO feed
          VALUES (1, '5', '2025-01-01'), (1, NULL, '2025-02-01'), (1, 'gone', '2025-03-01')
        """);
    String apply =
        APPLY + "IGNORE NULL UPDATES APPLY AS DELETE WHEN tier = 'gone' SEQUENCE BY seen";

    db.run(apply).check(ROWS).returns("1 | 5 | 2025-01-01 | 2025-03-01");
    db.run("INSERT INTO feed VALUES (2, NULL, '2025-01-01')");
    db.check(apply).fails(NULL_NOT_ALLOWED, "Column TIER");
  }

  @Test
  void instantsAreNeverRounded() {
    db.run(APPLY + "SEQUENCE BY seen STORED AS SCD TYPE 2");

    db.check(APPLY + "SEQUENCE BY seen::TIMESTAMP").returns("0 | 0 | 0 | 2");
    db.check(APPLY + "SEQUENCE BY DATEADD(hour, 1, seen)")
        .fails(INVALID_PERIOD, "SEEN", "finer", "DIM");
    db.check(
            """
            APPLY SNAPSHOT INTO fine FROM (SELECT 1 AS id) KEYS (id)
              AS OF '2025-01-01 00:00:00.000000001'::TIMESTAMP
            """)
        .fails(INVALID_PERIOD, "microsecond");
  }

  @Test
  void statementMustAgreeWithTheTable() {
    db.run(APPLY + "SEQUENCE BY seen STORED AS SCD TYPE 2");

    db.check(APPLY + "SEQUENCE BY seen STORED AS SCD TYPE 1").fails(INVALID_DEFINITION, "type 2");
    db.check(APPLY + "SEQUENCE BY seen TRACK HISTORY ON * EXCEPT (tier)")
        .fails(INVALID_DEFINITION, "first APPLY");
    db.check(APPLY + "SEQUENCE BY seen TRACK HISTORY ON tier").counts(0);
    db.check(APPLY + "SEQUENCE BY id").fails(TYPE_MISMATCH, "DATE");
    db.check(APPLY + "SEQUENCE BY seen COLUMNS teir").fails(UNKNOWN_COLUMN, "Did you mean TIER?");
    db.check(APPLY + "SEQUENCE BY seen COLUMNS * EXCEPT (id)").fails(INVALID_QUERY, "ID is a key");
    db.check("APPLY CHANGES INTO dim FROM feed KEYS (tier) SEQUENCE BY seen")
        .fails(INVALID_DEFINITION, "are (ID), not (TIER)");
    db.check(
            "APPLY CHANGES INTO copy FROM dim KEYS (id) SEQUENCE BY valid_from STORED AS SCD TYPE 2")
        .fails(INVALID_QUERY, "VALID_TO");
  }

  @Test
  void explainingCreatesNothing() {
    assertThat(db.rows("EXPLAIN " + APPLY + "SEQUENCE BY seen STORED AS SCD TYPE 2"))
        .startsWith("Apply changes to VARVE.PUBLIC.DIM");
    db.check(ROWS).fails(UNKNOWN_OBJECT);
  }

  @ParameterizedTest
  @CsvSource({"2025-01-01, DATE", "2025-01-01 00:00, TIMESTAMP_NTZ(9)"})
  void snapshotDatedByTextCreatesThePeriodThatItSpells(String time, String type) {
    db.run("APPLY SNAPSHOT INTO fresh FROM (SELECT 1 AS id) KEYS (id) AS OF '" + time + "'");

    db.check("SELECT valid_from FROM fresh").hasTypes(type);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void ofAnInsertAndAFirstApplyAtOnceTheLaterIsRefused(boolean applyCommitsFirst) {
    db.run("CREATE TABLE fresh (id INT NOT NULL)");
    TestDatabase inserter = db.connect().run("BEGIN; INSERT INTO fresh VALUES (1)");
    db.run(
        """
        BEGIN;
        APPLY CHANGES INTO fresh FROM (SELECT 2 AS id) KEYS (id) SEQUENCE BY 1 STORED AS SCD TYPE 1
        """);

    (applyCommitsFirst ? db : inserter).run("COMMIT");
    TestDatabase loser = applyCommitsFirst ? inserter : db;

    loser.check("SELECT * FROM fresh").fails(INVALID_STATE, "type 1", "Roll back");
    loser.check("COMMIT").fails(INVALID_STATE, "type 1");
    loser.check("SELECT * FROM fresh").returns(applyCommitsFirst ? "2" : "1");
  }

  @Test
  void pastHasAColumnThatAnOpenTransactionAdded() {
    db.run(
        """
        APPLY SNAPSHOT INTO fresh FROM (SELECT 1 AS id) KEYS (id) AS OF '2025-01-01';
        CREATE STREAM fresh_news ON TABLE fresh;
        SET early = CURRENT_TIMESTAMP();
        INSERT INTO fresh VALUES (2, '2025-01-01', NULL);
        BEGIN;
        APPLY CHANGES INTO fresh FROM (SELECT 3 AS id, 7 AS added) KEYS (id) SEQUENCE BY '2025-02-01'
        """);

    db.check("SELECT id, added FROM fresh AT(TIMESTAMP => $early)").returns("1 | NULL");
    db.check("SELECT id, added FROM fresh_news").returns("2 | NULL");
    db.check(
            "SELECT id, added FROM fresh CHANGES(INFORMATION => APPEND_ONLY) AT(TIMESTAMP => $early)")
        .returns("2 | NULL");
  }

  @Test
  void snapshotCountsAnIdenticalRowOnce() {
    String apply =
        "APPLY SNAPSHOT INTO dim FROM (SELECT id, %s AS tier FROM feed) KEYS (id) AS OF '2025-01-01'";

    db.check(apply.formatted("tier")).fails(CONFLICTING_CHANGES, "Duplicate key", "ID = 1");
    db.check(apply.formatted("'same'")).returns("1 | 0 | 0 | 1");
  }
}
