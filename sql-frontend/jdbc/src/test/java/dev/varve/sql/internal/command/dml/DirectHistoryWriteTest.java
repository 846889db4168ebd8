package dev.varve.sql.internal.command.dml;

import static dev.varve.sql.internal.error.ErrorCode.CHECK_VIOLATION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.OVERLAPPING_PERIODS;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
