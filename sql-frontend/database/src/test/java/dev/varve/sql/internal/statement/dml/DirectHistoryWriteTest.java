package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.CHECK_VIOLATION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.OVERLAPPING_PERIODS;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LONG;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DirectHistoryWriteTest {
  private static final String ROWS = "SELECT * FROM dim ORDER BY id, valid_from";

  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE dim (id INT, price INT CHECK (price >= 0), valid_from DATE, valid_to DATE,
                PERIOD FOR validity (valid_from, valid_to),
                PRIMARY KEY (id, validity WITHOUT OVERLAPS));
              INSERT INTO dim VALUES (1, 0, '2025-01-01', '2025-02-01'), (1, 10, '2025-03-01', NULL)
              """);

  @Test
  void portionSplitsRowsAndNeverEvaluatesThoseOutsideIt() {
    db.check(
            """
            UPDATE dim FOR PORTION OF validity FROM '2025-02-01' TO '2025-04-01'
              SET price = 50 / price
            """)
        .counts(1);
    db.check("DELETE FROM dim FOR PORTION OF validity FROM ? TO ?", "2025-01-10", "2025-03-10")
        .counts(2);

    db.check(ROWS)
        .returns(
            "1 | 0 | 2025-01-01 | 2025-01-10",
            "1 | 5 | 2025-03-10 | 2025-04-01",
            "1 | 10 | 2025-04-01 | NULL");
  }

  @Test
  void portionHidesOtherRowsFromItsConditionButNotFromSubqueries() {
    db.check(
            """
            UPDATE dim FOR PORTION OF validity FROM '2025-04-01' TO NULL
              SET price = (SELECT COUNT(*) FROM dim) WHERE 50 / price = 5
            """)
        .counts(1);

    db.check("SELECT price FROM dim ORDER BY valid_from").returns("0", "10", "2");
  }

  @ParameterizedTest
  @CsvSource({"TRUE, 3", "id = 2, 3", "price = 1, 2", "id = 2 AND valid_to IS NULL, 0"})
  void portionReadsOnlyItsOwnRowsOfADeepKey(String condition, int count) {
    db.run(
        """
        APPLY CHANGES INTO dim FROM (
          SELECT 2 AS id, n % 2 AS price, DATE '2030-01-01' + n AS seen
          FROM (SELECT ROW_NUMBER() OVER (ORDER BY 1) AS n FROM TABLE(GENERATOR(ROWCOUNT => 5000))))
        KEYS (id) SEQUENCE BY seen;
        DELETE FROM dim WHERE id = 1
        """);

    Result result =
        db.check(
                "DELETE FROM dim FOR PORTION OF validity FROM '2030-01-02' TO '2030-01-05' WHERE "
                    + condition)
            .counts(count)
            .result();

    assertThat(result.rowsRead().values()).singleElement(LONG).isLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INSERT INTO dim VALUES (2, 1, '2025-01-01 10:00', NULL)",
        "INSERT INTO dim SELECT 2, 1, '2025-01-01 10:00'::TIMESTAMP, NULL",
        "CREATE OR REPLACE TABLE dim (a DATE, b DATE, PERIOD FOR p (a, b), PRIMARY KEY (p WITHOUT"
            + " OVERLAPS)) AS SELECT '2025-01-01 10:00', NULL",
        "UPDATE dim SET valid_to = '2025-04-01 10:00' WHERE valid_to IS NULL",
        "MERGE INTO dim USING (SELECT '2025-01-01 10:00'::TIMESTAMP_LTZ AS t) ON FALSE"
            + " WHEN NOT MATCHED THEN INSERT VALUES (2, 1, t, NULL)"
      })
  void periodIsNeverRounded(String write) {
    db.check(write).fails(INVALID_PERIOD, "10:00", "finer", "DIM");
    db.run(write.replace("10:00", "00:00"));
  }

  @Test
  void tableWithoutKeyColumnsIsOneTimeline() {
    db.run(
        """
        CREATE TABLE rate (n INT, a DATE, b DATE, PERIOD FOR p (a, b), PRIMARY KEY (p WITHOUT OVERLAPS))
        AS SELECT n, DATE '2025-01-01' + 2 * n, DATE '2025-01-03' + 2 * n
        FROM (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 100)))
        """);

    db.check("DELETE FROM rate FOR PORTION OF p FROM '2025-01-04' TO NULL WHERE n = 1").counts(1);
    db.check("SELECT n, b FROM rate WHERE a = '2025-01-03'").returns("1 | 2025-01-04");
  }

  @Test
  void periodReadsDatesInTheSessionsFormat() {
    db.run(
        """
        ALTER SESSION SET DATE_INPUT_FORMAT = 'DD/MM/YYYY';
        INSERT INTO dim VALUES (2, 1, '02/01/2025', '25/01/2025');
        DELETE FROM dim FOR PORTION OF validity FROM '03/01/2025' TO '26/01/2025' WHERE id = 2
        """);

    db.check("SELECT valid_from, valid_to FROM dim WHERE id = 2")
        .returns("2025-01-02 | 2025-01-03");
  }

  @Test
  void periodWithOffsetsKeepsItsInstantsAndSaysSo() {
    Result created =
        db.execute(
            """
            CREATE TABLE zoned (id INT, since TIMESTAMP_TZ(6), until TIMESTAMP_TZ(6),
              PERIOD FOR p (since, until), PRIMARY KEY (id, p WITHOUT OVERLAPS))
            """);
    db.run("INSERT INTO zoned VALUES (1, '2025-01-01 09:00 +0900', NULL)");

    assertThat(created.warnings()).hasSize(2).allMatch(text -> text.contains("TIMESTAMP_LTZ(6)"));
    db.check("SELECT id FROM zoned WHERE since = '2025-01-01 01:00 +0100'::TIMESTAMP_TZ")
        .returns("1");
    db.check("UPDATE zoned SET until = '2025-02-01 00:00:00.0000001'")
        .fails(INVALID_PERIOD, "finer");
  }

  @Test
  void badPortionsAreRefusedEvenWithoutRows() {
    String update = "UPDATE dim FOR PORTION OF %s SET %s WHERE id = 5";

    db.check(update.formatted("validity FROM '2025-02-01' TO '2025-02-01'", "price = 1"))
        .fails(INVALID_PERIOD, "DIM", "[2025-02-01, 2025-02-01)");
    db.check(update.formatted("validity FROM NULL TO '2025-02-01'", "price = 1"))
        .fails(NULL_NOT_ALLOWED);
    db.check(update.formatted("validity FROM '2025-02-01 12:00' TO NULL", "price = 1"))
        .fails(INVALID_PERIOD, "finer", "DATE")
        .at(1, 41);
    db.check(update.formatted("validity FROM '2025-02-01' TO NULL", "valid_to = NULL"))
        .fails(INVALID_QUERY, "VALID_TO");
    db.check(update.formatted("valid FROM '2025-02-01' TO NULL", "price = 1"))
        .fails(UNKNOWN_COLUMN, "is VALIDITY");
  }

  @Test
  void portionKeepsConstraints() {
    db.check("UPDATE dim FOR PORTION OF validity FROM '2025-04-01' TO NULL SET price = -1")
        .fails(CHECK_VIOLATION);
    db.check("SELECT COUNT(*) FROM dim").returns("2");
  }

  @Test
  void overlapIsJudgedWhenTheStatementEnds() {
    db.check("INSERT INTO dim VALUES (1, 20, '2025-05-01', NULL)")
        .fails(OVERLAPPING_PERIODS, "DIM (ID = 1)", "2025-05-01", "2025-03-01");
    db.run(
        """
        MERGE INTO dim USING (SELECT 1 AS hit UNION ALL SELECT NULL) s
          ON id = hit AND valid_to IS NULL
          WHEN MATCHED THEN UPDATE SET valid_to = '2025-05-01'
          WHEN NOT MATCHED THEN INSERT VALUES (1, 20, '2025-05-01', NULL);
        UPDATE dim SET valid_from = valid_from + 1, valid_to = valid_to + 1 WHERE price > 0
        """);

    db.check("SELECT valid_from FROM dim ORDER BY 1")
        .returns("2025-01-01", "2025-03-02", "2025-05-02");
  }

  @ParameterizedTest
  @CsvSource({
    "TRUNCATE dim, 1",
    "DELETE FROM dim, 1",
    "DELETE FROM dim WHERE 1 = 1, 1",
    "INSERT OVERWRITE INTO dim SELECT * FROM dim WHERE FALSE, 1",
    "DELETE FROM dim WHERE id > 0, 0"
  })
  void onlyEmptyingTheWholeTableForgetsObservations(String emptying, String rowsAfterReplay) {
    String apply =
        """
        APPLY CHANGES INTO dim FROM (SELECT 2 AS id, 5 AS price, DATE '2025-01-01' AS seen)
          KEYS (id) SEQUENCE BY seen
        """;

    db.run(apply, emptying, apply).check("SELECT COUNT(*) FROM dim").returns(rowsAfterReplay);
  }
}
