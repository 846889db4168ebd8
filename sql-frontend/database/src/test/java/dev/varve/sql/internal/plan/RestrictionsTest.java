package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queries that Snowflake documents as errors, each beside the form that its message advises. */
class RestrictionsTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (k INT, n INT, s STRING);
              INSERT INTO t VALUES (1, 1, 'a,b'), (1, 2, 'c'), (2, 2, 'c');
              """);

  @Test
  void aCorrelatedSubqueryHasNoLimit() {
    db.check("SELECT (SELECT s FROM t u WHERE u.k = t.k ORDER BY n DESC LIMIT 1) FROM t")
        .fails(INVALID_QUERY, "T.K is a column of the outer query")
        .at(1, 39);
    db.check("SELECT * FROM t, LATERAL (SELECT TOP 1 s FROM t u WHERE u.k = t.k)")
        .fails(INVALID_QUERY, "MAX_BY");
    db.check("DELETE FROM t WHERE EXISTS (SELECT 1 FROM t u WHERE u.k = t.k LIMIT 1)")
        .fails(INVALID_QUERY, "LIMIT");
    db.check("SELECT (SELECT MAX_BY(s, n) FROM t u WHERE u.k = t.k) FROM t").returns("c", "c", "c");
  }

  @Test
  void anUncorrelatedPartOfASubqueryIsFree() {
    db.check(
            """
            SELECT (SELECT COUNT(*) FROM (SELECT k, RANK() OVER (ORDER BY n) FROM t ORDER BY n LIMIT 1) u,
              TABLE(FLATTEN([1, 2])) WHERE u.k = t.k) FROM t ORDER BY k
            """)
        .returns("2", "2", "0");
  }

  @Test
  void flattenAndWindowsInASubqueryReadNoOuterColumn() {
    db.check("SELECT (SELECT COUNT(*) FROM TABLE(FLATTEN(SPLIT(t.s, ',')))) FROM t")
        .fails(INVALID_QUERY, "LATERAL FLATTEN");
    db.check("SELECT COUNT(*) FROM t, LATERAL FLATTEN(SPLIT(t.s, ','))").returns("4");
    db.check("SELECT * FROM t, LATERAL (SELECT RANK() OVER (ORDER BY t.n))")
        .fails(INVALID_QUERY, "window function");
  }

  @Test
  void aLateralFunctionHasNoJoinCondition() {
    db.check("SELECT * FROM t LEFT JOIN LATERAL FLATTEN(SPLIT(s, ',')) ON TRUE")
        .fails(INVALID_QUERY, "OUTER => TRUE");
    db.check("SELECT COUNT(*) FROM t JOIN LATERAL FLATTEN(SPLIT(s, ','))").returns("4");
    db.check("SELECT COUNT(*) FROM t JOIN TABLE(FLATTEN([2])) f ON f.value = n").returns("2");
  }

  @Test
  void aMatchConditionNamesTheLeftTableFirst() {
    db.check("SELECT * FROM t l ASOF JOIN t r MATCH_CONDITION (r.n <= l.n)")
        .fails(INVALID_QUERY, "left table first");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT MAX(i) + 1 FROM r HAVING FALSE                  | an aggregate function
          SELECT i + 1 FROM r WHERE i < 3 GROUP BY i             | GROUP BY
          SELECT DISTINCT i + 1 FROM r WHERE i < 3               | DISTINCT
          SELECT i + RANK() OVER (ORDER BY i) FROM r WHERE i < 3 | a window function
          (SELECT i + 1 FROM r WHERE i < 3 LIMIT 1)              | ORDER BY or LIMIT
          SELECT n FROM t LEFT JOIN r ON i = n WHERE FALSE       | an outer join
          """)
  void aRecursiveStepOnlyProjectsFiltersAndJoins(String step, String construct) {
    db.check("WITH r (i) AS (SELECT 1 UNION ALL " + step + ") SELECT * FROM r")
        .fails(INVALID_QUERY, "cannot have " + construct);
  }

  @Test
  void aRecursiveStepCanAggregateOtherTables() {
    db.check(
            """
            WITH r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < (SELECT MAX(n) FROM t))
            SELECT * FROM r
            """)
        .returns("1", "2");
  }

  @Test
  void valuesHoldsNoJsonAndNoSubquery() {
    db.run("CREATE TABLE docs (body VARIANT)");
    db.check("INSERT INTO docs VALUES (PARSE_JSON('1'))").fails(INVALID_QUERY, "in a SELECT");
    db.check("SELECT * FROM VALUES ([1])").fails(INVALID_QUERY, "type ARRAY");
    db.check("INSERT INTO t (k) VALUES ((SELECT MAX(k) FROM t))").fails(INVALID_QUERY, "subquery");
    db.check("INSERT INTO docs SELECT PARSE_JSON(column1) FROM VALUES ('[1]'), ('[2]')").counts(2);
    db.check("INSERT INTO docs VALUES (NULL), (NULL::VARIANT)").counts(2);
    db.check("MERGE INTO docs USING t ON FALSE WHEN NOT MATCHED THEN INSERT VALUES ([k])")
        .counts(3);
  }

  @Test
  void someAggregatesTakeOnlyWholePartitions() {
    db.check("SELECT LISTAGG(s) OVER (ORDER BY n) FROM t").fails(INVALID_QUERY, "WITHIN GROUP");
    db.check("SELECT ARRAY_TO_STRING(ARRAY_AGG(n) OVER (ORDER BY k, n), ',') FROM t ORDER BY 1")
        .returns("1", "1,2", "1,2,2");
    db.check("SELECT BOOLOR_AGG(n = 2) OVER (ORDER BY k) FROM t").fails(INVALID_QUERY, "use MAX");
    db.check("SELECT MEDIAN(DISTINCT n) FROM t").fails(INVALID_QUERY, "takes no DISTINCT");
  }

  @Test
  void distinctValuesAreOrderedOnlyByThemselves() {
    db.check("SELECT LISTAGG(DISTINCT s) WITHIN GROUP (ORDER BY n) FROM t")
        .fails(INVALID_QUERY, "only be ordered by its argument");
    db.check("SELECT LISTAGG(DISTINCT s, ';') WITHIN GROUP (ORDER BY t.s DESC) FROM t")
        .returns("c;a,b");
  }

  @Test
  void aRankTakesAFrameFromTheFirstRow() {
    db.check("SELECT DENSE_RANK() OVER (ORDER BY n ROWS UNBOUNDED PRECEDING) FROM t ORDER BY 1")
        .returns("1", "2", "2");
    db.check("SELECT RANK() OVER (ORDER BY n ROWS 1 PRECEDING) FROM t")
        .fails(NOT_SUPPORTED, "sliding frame");
  }
}
