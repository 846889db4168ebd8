package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class WindowTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE seen (day DATE, tier STRING, fee INT);
              INSERT INTO seen VALUES ('2026-01-01', 'basic', 1), ('2026-01-02', 'basic', 3),
                ('2026-01-05', 'gold', -2), ('2026-01-06', NULL, 2), ('2026-01-09', 'gold', 2);
              """);

  @Test
  void distinctValuesAreCountedInEachFrame() {
    new TestDatabase()
        .check(
            """
            SELECT COUNT(DISTINCT v) OVER (PARTITION BY k ORDER BY t),
              COUNT(DISTINCT v) OVER (PARTITION BY k ORDER BY t, v ROWS 1 PRECEDING),
              COUNT(DISTINCT v) OVER (
                PARTITION BY k ORDER BY t, v ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)
            FROM (VALUES (1, 1, 'a'), (1, 2, 'a'), (1, 2, 'b'), (1, 3, NULL), (1, 4, 'c'), (2, 1, 'a'))
              AS r (k, t, v)
            ORDER BY k, t, v
            """)
        .returns("1 | 1 | 3", "2 | 1 | 3", "2 | 2 | 2", "2 | 1 | 1", "3 | 1 | 1", "1 | 1 | 1");
    new TestDatabase()
        .check("SELECT COUNT(DISTINCT v, v) OVER (ORDER BY v) FROM (SELECT 1 AS v)")
        .fails(ErrorCode.INVALID_QUERY, "one value");
  }

  @Test
  void anEventCanLookAtNeighbouringRows() {
    db.check(
            """
            SELECT LAG(fee) OVER (ORDER BY day),
              CONDITIONAL_TRUE_EVENT(tier IS DISTINCT FROM LAG(tier) OVER (ORDER BY day))
                OVER (ORDER BY day),
              CONDITIONAL_CHANGE_EVENT(day - LAG(day) OVER (ORDER BY day)) OVER (ORDER BY day)
            FROM seen ORDER BY day
            """)
        .returns("NULL | 1 | 0", "1 | 1 | 0", "3 | 2 | 1", "-2 | 3 | 2", "2 | 4 | 3");
    db.check(
            """
            SELECT CONDITIONAL_TRUE_EVENT(SUM(fee) < LAG(SUM(fee)) OVER (ORDER BY tier))
              OVER (ORDER BY tier) FROM seen GROUP BY tier ORDER BY tier
            """)
        .returns("0", "1", "1");
    db.check("SELECT SUM(LAG(fee) OVER (ORDER BY day)) OVER () FROM seen")
        .fails(INVALID_QUERY, "cannot be nested");
  }

  @Test
  void aRangeOverDatesCountsDays() {
    db.check("SELECT COUNT(*) OVER (ORDER BY day RANGE 3 PRECEDING) FROM seen ORDER BY day")
        .returns("1", "2", "2", "2", "2");
    db.check(
            "SELECT COUNT(*) OVER (ORDER BY fee RANGE BETWEEN 1 PRECEDING AND 2 PRECEDING) FROM seen")
        .fails(INVALID_QUERY, "ends before it starts");
  }

  @Test
  void ratioToReportIgnoresOrderAndIsNullWhereTheSumIsZero() {
    db.check(
            "SELECT RATIO_TO_REPORT(fee) OVER (PARTITION BY tier ORDER BY day) FROM seen ORDER BY day")
        .returns("0.250000", "0.750000", "NULL", "1.000000", "NULL");
  }
}
