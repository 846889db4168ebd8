package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleAndPivotTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE big AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 10000));
              CREATE TABLE audit (id INT, field STRING, val INT);
              INSERT INTO audit VALUES (1, 'tier', 3), (1, 'age', 40), (2, 'age', 7), (2, NULL, 9);
              SET few = 7;
              """);

  @ParameterizedTest
  @CsvSource({
    "big SAMPLE (0), 0, 0",
    "big TABLESAMPLE ROW (100), 10000, 10000",
    "big b SAMPLE BERNOULLI (20.5), 1700, 2400",
    "big SAMPLE BLOCK (50) SEED (1), 4600, 5400",
    "big SAMPLE ($few ROWS), 7, 7",
    "big SAMPLE (20000 ROWS), 10000, 10000",
    "(SELECT * FROM big) SAMPLE (0 ROWS), 0, 0",
    "big a SAMPLE (50) JOIN big b SAMPLE (50) USING (n), 2100, 2900",
    "(SELECT * FROM audit CROSS JOIN big) SAMPLE (10), 3600, 4400",
    "big SAMPLE (50) WHERE n < 1000, 380, 620",
    "audit LEFT JOIN big SAMPLE (0) ON n = id, 4, 4"
  })
  void aSampleHasItsSize(String from, int least, int most) {
    assertThat(db.rows("SELECT 1 FROM " + from)).hasSizeBetween(least, most);
  }

  @Test
  void onlyASeedRepeatsASample() {
    String seeded = "SELECT n FROM big SAMPLE SYSTEM (1) REPEATABLE (?)";
    assertThat(db.rows(seeded, 4)).isEqualTo(db.rows(seeded, 4)).isNotEqualTo(db.rows(seeded, 5));

    String drawn = "SELECT n FROM big SAMPLE (20 ROWS)";
    assertThat(db.rows(drawn)).doesNotHaveDuplicates().isNotEqualTo(db.rows(drawn));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          big SAMPLE (101) # INVALID_ARGUMENT # 0 to 100
          big SAMPLE (1.5 ROWS) # INVALID_ARGUMENT # whole
          big SAMPLE (1000001 ROWS) # INVALID_ARGUMENT # 1,000,000
          big SAMPLE SYSTEM (1 ROWS) # SYNTAX_ERROR # percentage
          big SAMPLE (1 ROWS) SEED (1) # SYNTAX_ERROR # percentage
          (SELECT * FROM big) SAMPLE (1) SEED (1) # INVALID_QUERY # Only a table
          audit PIVOT (MAX(val) FOR field IN (SELECT 1, 2)) # INVALID_QUERY # one column
          audit PIVOT (MAX(val) FOR id IN (SELECT n FROM big ORDER BY n)) # INVALID_QUERY # DISTINCT
          audit PIVOT (MAX(val) FOR id IN (SELECT n FROM big UNION SELECT -1)) # LIMIT_EXCEEDED # 10,000
          """)
  void refuses(String from, ErrorCode code, String message) {
    db.check("SELECT * FROM " + from).fails(code, message);
  }

  @Test
  void aPivotOnAnyFollowsTheData() {
    String query = "SELECT * FROM audit PIVOT (MAX(val) FOR field IN (ANY)) ORDER BY id";
    db.check(query)
        .hasColumns("ID", "'age'", "'tier'", "NULL")
        .returns("1 | 40 | 3 | NULL", "2 | 7 | NULL | 9");

    db.run("DELETE FROM audit WHERE val < 10");
    db.check(query).hasColumns("ID", "'age'").returns("1 | 40");
    db.run("DELETE FROM audit");
    db.check(query).hasColumns("ID").returnsNothing();
  }

  @Test
  void aPivotTakesAnOrderAnAliasAndADefault() {
    db.check(
            """
            SELECT * FROM audit PIVOT (SUM(val) AS total FOR id IN (ANY ORDER BY id DESC)
              DEFAULT ON NULL (0)) ORDER BY field
            """)
        .hasColumns("FIELD", "2_TOTAL", "1_TOTAL")
        .returns("age | 7 | 40", "tier | 0 | 3", "NULL | 9 | 0");
  }

  @Test
  void aPivotOnASubqueryTakesEachValueOnce() {
    db.check(
            """
            WITH days AS (SELECT DATEADD(day, id, '2026-01-01'::DATE) AS day, val FROM audit)
            SELECT * FROM days PIVOT (SUM(val) FOR day IN (SELECT day FROM days WHERE val < 10))
            """)
        .hasColumns("'2026-01-02'", "'2026-01-03'")
        .returns("43 | 16");
  }

  @Test
  void aPivotOnAnyCanBeStoredAndRefreshed() {
    db.run(
        """
        CREATE VIEW v AS SELECT * FROM audit PIVOT (MAX(val) FOR field IN (ANY));
        CREATE TABLE u AS SELECT * FROM v;
        CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM
          AS SELECT * FROM audit PIVOT (MAX(val) FOR field IN (ANY));
        INSERT INTO audit VALUES (1, 'zone', 5);
        ALTER DYNAMIC TABLE d REFRESH;
        """);

    db.check("SELECT \"'zone'\" FROM d WHERE id = 1").returns("5");
    db.check("SELECT * FROM v").fails(INVALID_DEFINITION, "Create it again");
  }

  @Test
  void aPivotWithoutAnyColumnFails() {
    db.check(
            "SELECT * FROM (SELECT id, val FROM audit WHERE FALSE) PIVOT (MAX(val) FOR id IN (ANY))")
        .fails(INVALID_QUERY, "no column");
  }
}
