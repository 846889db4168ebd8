package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CustomIncrementalTest {
  private static final String COPY_FEED =
      "REFRESH USING (INSERT INTO SELF SELECT id, amount FROM feed CHANGES(INFORMATION => APPEND_ONLY))";

  private final TestDatabase db =
      new TestDatabase()
          .run("CREATE TABLE feed (id INT, amount INT); INSERT INTO feed VALUES (1, 10), (2, 20)");

  private static String declare(String name, String rest) {
    return "CREATE OR REPLACE DYNAMIC TABLE "
        + name
        + " (id INT, amount INT) TARGET_LAG = '1 minute' "
        + rest;
  }

  private static String totals(String source) {
    return """
        REFRESH USING (
          MERGE INTO SELF t
          USING (SELECT id, SUM(IFF(METADATA$ACTION = 'INSERT', amount, -amount)) AS delta
                 FROM %s CHANGES() GROUP BY id) s
          ON t.id = s.id
          WHEN MATCHED AND t.amount + s.delta = 0 THEN DELETE
          WHEN MATCHED THEN UPDATE SET amount = t.amount + s.delta
          WHEN NOT MATCHED AND s.delta <> 0 THEN INSERT VALUES (s.id, s.delta))"""
        .formatted(source);
  }

  @Test
  void eachChangeIsMergedOnce() {
    db.run(declare("d", totals("feed")));
    db.run("INSERT INTO feed VALUES (1, 5); DELETE FROM feed WHERE id = 2");
    db.check("SELECT * FROM d").returnsInAnyOrder("1 | 10", "2 | 20");

    db.run("ALTER CLOCK ADVANCE '10 minutes'; ALTER DYNAMIC TABLE d REFRESH");
    db.check("SELECT * FROM d").returns("1 | 15");
  }

  @Test
  void changesOfAViewAndOfAnotherDynamicTableAreFollowed() {
    db.run(
        "CREATE TABLE rate (id INT, times INT); INSERT INTO rate VALUES (1, 2), (2, 3)",
        "CREATE VIEW priced AS SELECT id, amount * times AS amount FROM feed JOIN rate USING (id)",
        declare("first", totals("priced")),
        declare("second", totals("first")),
        "UPDATE rate SET times = 100 WHERE id = 1; INSERT INTO feed VALUES (2, 1)",
        "ALTER DYNAMIC TABLE second REFRESH");
    db.check("SELECT * FROM second").returnsInAnyOrder("1 | 1000", "2 | 63");
  }

  @Test
  void aRefreshReadsAsManyRowsOfALargeTableAsOfASmallOne() {
    assertThat(rowsReadByRefreshes(100_000)).hasSize(2).isEqualTo(rowsReadByRefreshes(2_000));
  }

  private static List<String> rowsReadByRefreshes(int stored) {
    return new TestDatabase()
        .run(
            "CREATE TABLE feed (id INT, amount INT)",
            "INSERT INTO feed SELECT SEQ4(), 1 FROM TABLE(GENERATOR(ROWCOUNT => " + stored + "))",
            declare("merged", totals("feed")),
            declare(
                "joined", "AS SELECT id, m.amount + f.amount FROM merged m JOIN feed f USING (id)"),
            "UPDATE feed SET amount = 2 WHERE id < 10; ALTER DYNAMIC TABLE joined REFRESH")
        .rows(
            """
            SELECT name, statistics FROM TABLE(INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY())
            WHERE refresh_trigger = 'MANUAL' AND statistics:numReadRows BETWEEN 10 AND 200""");
  }

  @Test
  void creatingAConsumerFirstRefreshesWhatItReads() {
    db.run(
        declare("first", COPY_FEED),
        "INSERT INTO feed VALUES (3, 30)",
        declare("second", totals("first")));
    db.check("SELECT COUNT(*) FROM second").returns("3");
    db.run("ALTER CLOCK ADVANCE '5 minutes'");
    db.check("SELECT SUM(amount) FROM second").returns("60");
  }

  @Test
  void overwriteReplacesOnlyTheRowsThatItNames() {
    db.run(
        declare(
            "d",
            """
            REFRESH USING (INSERT OVERWRITE INTO SELF
              DELETING WHERE (id IN (SELECT id FROM feed CHANGES()))
              SELECT id, amount FROM feed CHANGES() WHERE METADATA$ACTION = 'INSERT')"""),
        "UPDATE feed SET amount = 21 WHERE id = 2; ALTER DYNAMIC TABLE d REFRESH");
    db.check("SELECT * FROM d").returnsInAnyOrder("1 | 10", "2 | 21");
  }

  @Test
  void aHistoryTakesLateRowsByApplyChanges() {
    db.run(
        """
        CREATE TABLE seen (id INT, tier STRING, day DATE);
        INSERT INTO seen VALUES (1, 'x', '2025-01-01'), (1, 'x', '2025-01-05');
        CREATE DYNAMIC TABLE dim (id INT, tier STRING, f DATE, t DATE, PERIOD FOR p (f, t),
            PRIMARY KEY (id, p WITHOUT OVERLAPS)) TARGET_LAG = '1 minute'
          REFRESH USING (APPLY CHANGES INTO SELF FROM seen CHANGES(INFORMATION => APPEND_ONLY)
                         KEYS (id) SEQUENCE BY day COLUMNS id, tier);
        INSERT INTO seen VALUES (1, 'y', '2025-01-03');
        ALTER CLOCK ADVANCE '1 minute'""");
    db.check("SELECT tier, f, t FROM dim ORDER BY f")
        .returns(
            "x | 2025-01-01 | 2025-01-03", "y | 2025-01-03 | 2025-01-05", "x | 2025-01-05 | NULL");
  }

  @Test
  void aTableCanBeReplacedByADynamicTableThatItBackfills() {
    db.run(
        "CREATE TABLE d (id INT, amount INT); INSERT INTO d VALUES (0, 0)",
        "SET name = 'd'",
        declare("IDENTIFIER($name)", "BACKFILL FROM d " + COPY_FEED),
        "INSERT INTO feed VALUES (3, 30); ALTER CLOCK ADVANCE '1 minute'");
    db.check("SELECT id FROM d").returnsInAnyOrder("0", "3");
  }

  @Test
  void startAtAVariableSeparatesStatementsOfOneInstant() {
    db.run(
        "ALTER TABLE feed SET CHANGE_TRACKING = TRUE; CREATE TABLE nothing LIKE feed",
        "INSERT INTO feed VALUES (3, 30); SET t = CURRENT_TIMESTAMP(); INSERT INTO feed VALUES (4, 40)",
        declare(
            "d",
            "INITIALIZE = ON_SCHEDULE BACKFILL FROM nothing START AT (TIMESTAMP => $t) "
                + COPY_FEED));
    db.check("SELECT id FROM d").fails(INVALID_STATE, "not initialized");
    db.run("ALTER CLOCK ADVANCE '1 minute'");
    db.check("SELECT id FROM d").returns("4");
  }

  @Test
  void aBackfillMustFit() {
    db.run("CREATE TABLE swapped (amount INT, id INT); CREATE TABLE narrow (id INT)");
    db.check(declare("d", "BACKFILL FROM swapped " + COPY_FEED))
        .fails(INVALID_DEFINITION, "same order");
    db.check(declare("d", "BACKFILL FROM narrow " + COPY_FEED))
        .fails(INVALID_DEFINITION, "1 columns");
    db.check(declare("d", "BACKFILL FROM feed START AT (OFFSET => 0) " + COPY_FEED))
        .fails(HISTORY_UNAVAILABLE, "Change tracking");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DELETE FROM SELF | takes one MERGE",
        "INSERT OVERWRITE INTO SELF SELECT * FROM feed | DELETING WHERE",
        "INSERT INTO feed SELECT * FROM feed | SELF only",
        "INSERT INTO SELF SELECT * FROM d | own name",
        "INSERT INTO SELF SELECT id, amount FROM SELF CHANGES() | from SELF",
        "INSERT INTO SELF SELECT id, amount FROM feed CHANGES() AT(OFFSET => 0) | no AT",
        "INSERT INTO SELF SELECT id, amount FROM news | cannot read stream",
        "INSERT INTO SELF SELECT * FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())) | RESULT_SCAN"
      })
  void aWrongStatementIsRefusedEvenIfItDoesNotRunYet(String statement, String message) {
    db.run("CREATE STREAM news ON TABLE feed");
    db.check(declare("d", "INITIALIZE = ON_SCHEDULE REFRESH USING (" + statement + ")"))
        .fails(INVALID_DEFINITION, message);
    db.check("SHOW DYNAMIC TABLES").returnsNothing();
  }

  @Test
  void aDefinitionSeesNothingOfItsSession() {
    db.run("SET n = 1; CREATE TEMPORARY TABLE mine (id INT, amount INT)");
    db.check(declare("d", "REFRESH USING (INSERT INTO SELF SELECT $n, 1)")).fails(UNKNOWN_VARIABLE);
    db.check(declare("d", "REFRESH USING (INSERT INTO SELF SELECT * FROM mine)"))
        .fails(UNKNOWN_OBJECT);
  }

  @Test
  void createOrAlterKeepsRowsAndPlace() {
    db.run(
        declare("d", COPY_FEED),
        "INSERT INTO feed VALUES (3, 30); CREATE TABLE extra (id INT); INSERT INTO extra VALUES (7)",
        """
        CREATE OR ALTER DYNAMIC TABLE d (id INT, amount INT, origin STRING) TARGET_LAG = '2 minutes'
          REFRESH USING (INSERT INTO SELF
            SELECT id, amount, 'feed' FROM feed CHANGES() UNION ALL
            SELECT id, 0, 'extra' FROM extra CHANGES())""",
        "INSERT INTO extra VALUES (8); ALTER CLOCK ADVANCE '2 minutes'");
    db.check("SELECT id, origin FROM d")
        .returnsInAnyOrder("1 | NULL", "2 | NULL", "3 | feed", "8 | extra");
  }

  @Test
  void createOrAlterRefusesWhatIsFixed() {
    db.run(declare("d", COPY_FEED));
    String alter = "CREATE OR ALTER DYNAMIC TABLE d (id INT, amount %s) TARGET_LAG = DOWNSTREAM ";
    db.check(alter.formatted("INT") + "BACKFILL FROM feed " + COPY_FEED)
        .fails(INVALID_DEFINITION, "BACKFILL");
    db.check(alter.formatted("INT") + "AS SELECT * FROM feed")
        .fails(INVALID_DEFINITION, "AS and REFRESH");
    db.check(alter.formatted("STRING") + COPY_FEED)
        .fails(INVALID_DEFINITION, "AMOUNT holds values");
    db.check("SELECT * FROM d").returnsInAnyOrder("1 | 10", "2 | 20");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE OR REPLACE TABLE feed (id INT, amount INT) CHANGE_TRACKING = TRUE",
        "ALTER TABLE feed SWAP WITH other"
      })
  void aReplacedSourceIsNeverTakenForTheOldOne(String replacement) {
    db.run(
        "CREATE TABLE other (id INT, amount INT) CHANGE_TRACKING = TRUE",
        declare("d", COPY_FEED),
        replacement);
    db.check("ALTER DYNAMIC TABLE d REFRESH").fails(HISTORY_UNAVAILABLE, "has replaced");
    db.run(declare("d", COPY_FEED).replace("OR REPLACE", "OR ALTER"));
    db.check("ALTER DYNAMIC TABLE d REFRESH").fails(HISTORY_UNAVAILABLE, "has replaced");
  }

  @Test
  void changesOutliveRetentionUntilTheirExtensionEnds() {
    db.run(
        declare("d", COPY_FEED), "ALTER DYNAMIC TABLE d SUSPEND; INSERT INTO feed VALUES (3, 30)");
    db.run(
        "ALTER CLOCK ADVANCE '13 days'; ALTER DYNAMIC TABLE d REFRESH; INSERT INTO feed VALUES (4, 40)");
    db.run("ALTER CLOCK ADVANCE '15 days'");
    db.check("ALTER DYNAMIC TABLE d REFRESH").fails(HISTORY_UNAVAILABLE, "expired");
    db.check("SELECT MAX(id) FROM d").returns("3");
  }

  @Test
  void aClonedSchemaGoesOnFromItsOwnSourcesOrSaysThatItCannot() {
    db.run(declare("d", COPY_FEED), "CREATE SCHEMA level CLONE public");
    db.run("INSERT INTO public.feed VALUES (3, 30); CREATE SCHEMA behind CLONE public");
    db.run("INSERT INTO level.feed VALUES (4, 40); ALTER DYNAMIC TABLE level.d REFRESH");
    db.check("SELECT id FROM level.d").returnsInAnyOrder("1", "2", "4");
    db.check("ALTER DYNAMIC TABLE behind.d REFRESH").fails(HISTORY_UNAVAILABLE);
  }
}
