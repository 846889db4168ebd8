package dev.varve.sql.internal.plan;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Limitations from the usage notes of Snowflake's pages, and the nearest forms that work. */
class DocumentedLimitationsTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (g INT, k VARCHAR(5), n INT);
              INSERT INTO t VALUES (1, 'a', 2);
              CREATE FUNCTION twice(x INT) RETURNS INT AS 'x * 2';
              CREATE MATERIALIZED VIEW kept AS SELECT g FROM t;
              CREATE STAGE s;
              COPY INTO @s/even/ FROM (SELECT * FROM VALUES (1, 'a'), (2, 'b'));
              COPY INTO @s/ragged/ FROM (SELECT * FROM VALUES ('1,a'), ('2,b,3'))
                FILE_FORMAT = (FIELD_DELIMITER = ';');
              """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          BEGIN LET v := 1; RETURN TRANSFORM([1], x -> x + v); END # INVALID_QUERY # variable or argument V
          BEGIN LET v := 1; SELECT FILTER([1], x -> x > :v); END # INVALID_QUERY # variable or argument V
          CREATE FUNCTION f(v INT) RETURNS ARRAY AS 'FILTER([1], x -> x > v)' # INVALID_QUERY # argument V
          WITH c AS (SELECT 1 v) SELECT FILTER([1], x -> x > (SELECT v FROM c)) # INVALID_QUERY # a CTE
          CREATE PROCEDURE p() RETURNS INT AS BEGIN SELECT * FROM t PIVOT (SUM(n) FOR k IN (ANY)); END # INVALID_QUERY # list its values
          CREATE FUNCTION f() RETURNS INT AS 'SELECT MAX(g) FROM t PIVOT (SUM(n) FOR k IN (SELECT k FROM t))' # INVALID_QUERY # list its values
          SELECT twice(n) OVER () FROM t # INVALID_QUERY # TWICE is not a window function
          CREATE MATERIALIZED VIEW m AS SELECT SUM(n) AS x FROM t GROUP BY g # INVALID_DEFINITION # does not select
          CREATE MATERIALIZED VIEW m AS SELECT ABS(g) AS x FROM t GROUP BY g # INVALID_DEFINITION # does not select
          SELECT * FROM kept AT(OFFSET => 0) # INVALID_QUERY # has no past
          CREATE TABLE v (i NUMBER(10), j NUMBER(5) AS (i)) # TYPE_MISMATCH # NUMBER(5
          CREATE TABLE v (i INT, j VARCHAR(2) AS (i::VARCHAR(3))) # TYPE_MISMATCH # VARCHAR(2
          COPY INTO t FROM @s/ragged FILE_FORMAT = (ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE) # BAD_FILE # first record (2)
          CREATE TABLE v (i INT) ERROR_LOGGING = TRUE # NOT_SUPPORTED # ERROR_LOGGING
          ALTER SCHEMA public SET DEFAULT_DDL_COLLATION = 'en-ci' # NOT_SUPPORTED # DEFAULT_DDL_COLLATION
          ALTER SESSION SET UNSUPPORTED_DDL_ACTION = 'fail' # NOT_SUPPORTED # UNSUPPORTED_DDL_ACTION
          CREATE TABLE v (i INT) ERROR_LOGING = TRUE # INVALID_OPTION # ERROR_LOGING
          """)
  void refused(String sql, ErrorCode code, String message) {
    db.check(sql).fails(code, message);
  }

  @Test
  void aLambdasParameterHidesAVariableOrAnArgument() {
    db.run("CREATE FUNCTION f(x ARRAY) RETURNS ARRAY AS 'TRANSFORM(x, x INT -> x + 1)'");

    db.check("SELECT f([1, 2])").returns("[2,3]");
    db.check("BEGIN LET x := 7; RETURN TRANSFORM([x, 2], x INT -> x + 1); END").returns("[8,3]");
  }

  @Test
  void aBlockThatIsNoProcedureMayPivotOnAny() {
    db.check("BEGIN RETURN (SELECT MAX($2) FROM t PIVOT (SUM(n) FOR k IN (ANY))); END")
        .returns("2");
  }

  @ParameterizedTest
  @CsvSource({"1", "ALL", "x", "ABS(t.g)"})
  void aMaterializedViewsKeyMayBeSpelledAnyWay(String key) {
    db.run("CREATE MATERIALIZED VIEW m AS SELECT ABS(g) AS x, SUM(n) AS y FROM t GROUP BY " + key);

    db.check("SELECT * FROM m").returns("1 | 2");
  }

  @ParameterizedTest
  @CsvSource({"DROP COLUMN n", "RENAME COLUMN n TO m", "ALTER k TYPE VARCHAR(9)"})
  void aMaterializedViewEndsWithAChangeToAnyColumnOfItsTable(String change) {
    db.run("ALTER TABLE t " + change);

    db.check("SELECT * FROM kept").fails(ErrorCode.INVALID_STATE, "changed or dropped");
  }

  @Test
  void recordsOfAnotherLengthThanTheTableLoadAsAdvised() {
    db.run(
        "TRUNCATE t",
        "COPY INTO t FROM @s/even FILE_FORMAT = (ERROR_ON_COLUMN_COUNT_MISMATCH = FALSE)",
        "COPY INTO t FROM (SELECT $1, $2, $3 FROM @s/ragged)");

    db.check("SELECT COUNT(*), COUNT(n) FROM t").returns("4 | 1");
  }

  @Test
  void theOnlyWarehouseShownIsTheSessions() {
    db.run("USE WAREHOUSE loading", "SHOW WAREHOUSES LIKE 'load%'");

    db.check("SELECT $1, $2 FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))").returns("LOADING | STARTED");
    db.check("SHOW WAREHOUSES LIKE 'other'").returnsNothing();
  }
}
