package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.TOO_MANY_ROWS;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the comparison with H2 cannot cover, because H2 lacks it or differs. */
class QueryTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE reading (meter STRING, day DATE, raw STRING);
              INSERT INTO reading VALUES
                ('a', '2026-01-01', '5'), ('a', '2026-01-02', '5'), ('a', '2026-01-05', 'n/a'),
                ('a', '2026-01-06', '8'), ('b', '2026-01-03', NULL);
              """);

  @Test
  void aValueThatIsNotNeededCannotFail() {
    db.check("SELECT SUM(IFF(raw = 'n/a', 0, raw::INT)) FROM reading").returns("18");
    db.check("SELECT COUNT(*) FROM reading WHERE raw <> 'n/a' AND raw::INT > 5").returns("1");
    db.check(
            "WITH r AS (SELECT raw, raw::INT AS n FROM reading) SELECT MAX(n) FROM r WHERE raw <> 'n/a'")
        .returns("8");
    db.check("SELECT SUM(raw::INT) FROM reading").fails(INVALID_VALUE, "n/a");
  }

  @Test
  void anOuterJoinPadsAfterTheExpressionsOfItsSide() {
    db.check(
            """
            SELECT v.column1, r.one, r.raw FROM VALUES ('b'), ('c') v
            LEFT JOIN (SELECT meter, 1 AS one, COALESCE(raw, 'none') AS raw FROM reading) r ON r.meter = v.column1
            """)
        .returns("b | 1 | none", "c | NULL | NULL");
  }

  @Test
  void aVolatileValueIsDrawnOnceForEachRow() {
    db.check(
            "WITH u AS (SELECT UUID_STRING() AS id FROM reading) SELECT COUNT(*) FROM u a JOIN u b USING (id)")
        .returns("5");
    db.check(
            "SELECT COUNT(DISTINCT id) FROM (SELECT UUID_STRING() AS id FROM reading) WHERE id = id")
        .returns("5");
  }

  @ParameterizedTest
  @CsvSource({">=, 2026-01-02", ">, 2026-01-01", "<=, 2026-01-02", "<, 2026-01-05"})
  void anAsOfJoinTakesTheNearestRowOrNone(String operator, String nearest) {
    db.check(
            """
            SELECT q.meter, r.day FROM (VALUES ('a', '2026-01-02'::DATE), ('z', '2026-01-02'::DATE)) q (meter, day)
            ASOF JOIN reading r MATCH_CONDITION (q.day %s r.day) ON q.meter = r.meter
            """
                .formatted(operator))
        .returns("a | " + nearest, "z | NULL");
  }

  @Test
  void rangeJoinsCompareWideValuesExactly() {
    db.check(
            """
            SELECT v.name FROM (VALUES ('2026-01-01 00:00:00.000000001'::TIMESTAMP)) p (t)
            JOIN (VALUES
              ('over', '2025-01-01'::TIMESTAMP, '2026-01-01 00:00:00.000000001'::TIMESTAMP),
              ('holds', '2026-01-01'::TIMESTAMP, '9999-12-31 23:59:59.999999999'::TIMESTAMP),
              ('to come', '2026-01-01 00:00:00.000000002'::TIMESTAMP, NULL)) v (name, starts, ends)
            ON v.starts <= p.t AND (p.t < v.ends OR v.ends IS NULL)
            """)
        .returns("holds");
  }

  @Test
  void aPointInTimeJoinOnOneDeepKeyFindsEachVersionOnce() {
    db.run(
        """
        CREATE TABLE deep AS SELECT 1 AS id, n * 2 AS starts, NULLIF(n * 2 + 2, 200000) AS ends
        FROM (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 100000)))
        """);

    db.check(
            """
            SELECT COUNT(*), COUNT_IF(d.starts = f.starts) FROM deep f JOIN deep d
            ON d.id = f.id AND f.starts + 1 BETWEEN d.starts AND COALESCE(d.ends, 999999)
            """)
        .returns("100000 | 100000");
  }

  @Test
  void windowsThatOnlySnowflakeHas() {
    db.check(
            """
            SELECT CONDITIONAL_CHANGE_EVENT(raw) OVER (ORDER BY day),
                   CONDITIONAL_TRUE_EVENT(raw = '5') OVER (ORDER BY day),
                   LAST_VALUE(raw) OVER (ORDER BY day),
                   COUNT(*) OVER (ORDER BY day RANGE BETWEEN INTERVAL '3 days' PRECEDING AND CURRENT ROW),
                   LISTAGG(DISTINCT raw, '/') WITHIN GROUP (ORDER BY raw DESC) OVER (PARTITION BY meter),
                   CUME_DIST() OVER (ORDER BY raw)
            FROM reading WHERE meter = 'a' ORDER BY day
            """)
        .returns(
            "0 | 1 | 8 | 1 | n/a/8/5 | 0.5",
            "0 | 2 | 8 | 2 | n/a/8/5 | 0.5",
            "1 | 2 | 8 | 2 | n/a/8/5 | 1.0",
            "2 | 2 | 8 | 2 | n/a/8/5 | 0.75");
  }

  @Test
  void groupingSets() {
    db.check(
            "SELECT meter, GROUPING(meter), COUNT(raw) FROM reading GROUP BY ROLLUP (meter) ORDER BY 1")
        .returns("a | 0 | 4", "b | 0 | 0", "NULL | 1 | 4");
    db.check("SELECT GROUPING(raw) FROM reading GROUP BY meter").fails(INVALID_QUERY, "GROUPING");
  }

  @Test
  void aConstantKeyStillMakesNoGroupOfNoRows() {
    db.check("SELECT 'all', COUNT(*) FROM reading WHERE FALSE GROUP BY 1").returnsNothing();
    db.check("SELECT 'all', COUNT(*) FROM reading WHERE FALSE").returns("all | 0");
  }

  @Test
  void listsCompareInThreeValuedLogic() {
    db.check(
            """
            SELECT ('b', '1') IN (SELECT meter, raw FROM reading), ('c', NULL) IN (SELECT meter, raw FROM reading),
                   (1, 2) IN ((1, 3), (1, 2)), (1, NULL) <> (2, 2), (1, NULL) IS DISTINCT FROM (1, NULL)
            """)
        .returns("NULL | false | true | true | false");
  }

  @Test
  void aScalarSubqueryGivesAtMostOneRow() {
    db.check("SELECT 1,\n (SELECT raw FROM reading)").fails(TOO_MANY_ROWS, "more than one row");
  }

  @Test
  void aSubqueryTellsApartOuterValuesThatAreEqualButNotTheSame() {
    db.run(
        """
        CREATE TABLE twins AS
          SELECT '2026-01-01 00:00:00 +00:00'::TIMESTAMP_TZ AS seen, 1::VARIANT AS doc
          UNION ALL SELECT '2026-01-01 02:00:00 +02:00'::TIMESTAMP_TZ, 1::FLOAT::VARIANT
        """);

    db.check("SELECT (SELECT HOUR(seen)), (SELECT TYPEOF(doc)) FROM twins")
        .returnsInAnyOrder("0 | INTEGER", "2 | DOUBLE");
  }

  @Test
  void aCteInACorrelatedSubqueryFollowsTheOuterRow() {
    db.check(
            """
            SELECT (WITH own AS (SELECT * FROM reading WHERE meter = v.column1) SELECT (SELECT COUNT(*) FROM own))
            FROM VALUES ('a'), ('b'), ('c') v
            """)
        .returns("4", "1", "0");
  }

  @Test
  void recursionNeedsNoKeywordAndWidensItsTypes() {
    db.check(
            """
            WITH path (n, text, parent) AS (
              SELECT 8, 'x', NULL UNION ALL SELECT n + 1, text || '/' || n, n FROM path WHERE n < 10)
            SELECT * FROM path
            """)
        .returns("8 | x | NULL", "9 | x/8 | 8", "10 | x/8/9 | 9");
    db.check("WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT * FROM c")
        .fails(LIMIT_EXCEEDED, "has not ended");
  }

  @Test
  void tableFunctionsReadTheRowToTheirLeft() {
    db.check(
            """
            SELECT v.column1, f.index, f.value:n::INT
            FROM VALUES (1, '[{"n": 5}, {"n": 6}]'), (2, '[]') v,
              LATERAL FLATTEN(INPUT => PARSE_JSON(v.column2), OUTER => TRUE) f
            """)
        .returns("1 | 0 | 5", "1 | 1 | 6", "2 | NULL | NULL");
    db.check(
            "SELECT s.seq, s.index, s.value FROM VALUES ('a,b'), ('c') v, TABLE(SPLIT_TO_TABLE(v.column1, ',')) s")
        .returns("1 | 1 | a", "1 | 2 | b", "2 | 1 | c");
  }

  @Test
  void aStarModifierNamesAColumnOnce() {
    for (String modifier :
        List.of("EXCLUDE (a, a)", "REPLACE (1 AS a, 2 AS a)", "RENAME (a AS x, a AS y)")) {
      db.check("SELECT * " + modifier + " FROM (SELECT 1 a, 2 b)")
          .fails(INVALID_QUERY, "names A twice");
    }
  }

  @Test
  void aVariableStandsForTheLiteralOfTopOfADateAndOfAnInterval() {
    String query = "SELECT TOP $n DATE $day + INTERVAL $span FROM VALUES (1), (2)";
    db.run("SET (n, day, span) = (1, '2026-01-31', '1 month')");
    db.check(query).returns("2026-02-28");
    db.run("SET span = '2 hours'");
    db.check(query).returns("2026-01-31 02:00:00");
  }
}
