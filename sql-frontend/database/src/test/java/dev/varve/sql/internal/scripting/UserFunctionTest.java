package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.EXCEPTION_RAISED;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TIMED_OUT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_FUNCTION;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserFunctionTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (k INT, n INT, s STRING);
              INSERT INTO t VALUES (1, 10, 'a'), (1, 20, 'b'), (2, 30, NULL);
              CREATE FUNCTION twice(n NUMBER) RETURNS NUMBER AS 'n + n';
              CREATE FUNCTION twice(s STRING) RETURNS STRING AS 's || s';
              CREATE FUNCTION plus(a INT, b INT DEFAULT 1) RETURNS INT AS 'a + b';
              CREATE FUNCTION gap(a FLOAT, b FLOAT) RETURNS FLOAT AS 'NULLIF(b - b, a) + a - a';
              CREATE FUNCTION total(wanted INT) RETURNS INT AS 'SELECT SUM(n) FROM t WHERE k = wanted';
              CREATE FUNCTION hides(k INT) RETURNS INT AS 'SELECT SUM(n) FROM t WHERE t.k = k';
              CREATE FUNCTION latest(wanted INT) RETURNS INT
                AS 'SELECT n FROM t WHERE k = wanted ORDER BY n DESC LIMIT 1';
              CREATE FUNCTION tomorrow(day DATE) RETURNS DATE AS 'DATEADD(day, 1, day)';
              CREATE FUNCTION rows_of(k INT) RETURNS TABLE (amount INT, label STRING)
                AS 'WITH c AS (SELECT * FROM t WHERE t.k = k) SELECT n, twice(s) FROM c';
              CREATE FUNCTION shout(s STRING) RETURNS STRING LANGUAGE JAVASCRIPT
                AS $$ return S === undefined ? 'none' : `${S.toUpperCase()}!`; $$;
              CREATE FUNCTION half(x FLOAT) RETURNS FLOAT LANGUAGE JAVASCRIPT STRICT IMMUTABLE
                AS 'return X / 2';
              """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT twice(2), twice('a'), public.twice(twice(1)) # 4 | aa | 4
          SELECT plus(1), plus(1, 5), plus(b => 3, a => 4), plus('7') # 2 | 6 | 7 | 8
          SELECT twice(1.25) # 2.50
          SELECT tomorrow('2026-02-28') # 2026-03-01
          SELECT twice(k), twice(SUM(n)) FROM t GROUP BY twice(k) ORDER BY 1 # 2 | 60; 4 | 60
          SELECT twice(ROW_NUMBER() OVER (ORDER BY n)) FROM t ORDER BY 1 # 2; 4; 6
          SELECT gap(UNIFORM(1, 99, RANDOM()), UNIFORM(1, 99, RANDOM())) FROM t # 0.0; 0.0; 0.0
          SELECT total(1), total(3), hides(2), latest(1) # 30 | NULL | 30 | 20
          SELECT total(k + 1) FROM t ORDER BY n # 30; 30; NULL
          SELECT total(MAX(k)) FROM t # 30
          SELECT total(UNIFORM(2, 2, RANDOM())) FROM t # 30; 30; 30
          WITH t AS (SELECT 1 AS k, 0 AS n) SELECT total(1) # 30
          SELECT * FROM TABLE(rows_of(1)) ORDER BY 1 # 10 | aa; 20 | bb
          SELECT rows_of.amount FROM TABLE(rows_of((SELECT MAX(k) FROM t))) # 30
          SELECT n, amount FROM t, TABLE(rows_of(t.k + 1)) ORDER BY n # 10 | 30; 20 | 30
          SELECT n, amount FROM t LEFT JOIN TABLE(rows_of(k)) ON amount > n ORDER BY n \
            # 10 | 20; 20 | NULL; 30 | NULL
          SELECT shout(s) FROM t ORDER BY n # A!; B!; none
          SELECT half(3), half(NULL), half(half(n)) FROM t WHERE half(n) = 10 # 1.5 | NULL | 5.0
          SELECT shout(s), COUNT(*) FROM t WHERE k = 2 GROUP BY shout(s) # none | 1
          SELECT shout(s), COUNT(*) FROM t WHERE k = 2 GROUP BY 1 # none | 1
          SELECT TRANSFORM([1, 2], x INT -> twice(x) + total(2)) # [32,34]
          """)
  void answers(String query, String rows) {
    db.check(query).returns(rows.split("; "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          SELECT twice(1, 2) # TYPE_MISMATCH # (NUMBER) and (VARCHAR)
          SELECT plus() # INVALID_QUERY # needs its argument A
          SELECT twice(DISTINCT n) FROM t # INVALID_QUERY # no DISTINCT
          SELECT public.thrice(1) # UNKNOWN_FUNCTION # PUBLIC.THRICE
          SELECT twice(n) FROM t GROUP BY k # INVALID_QUERY # N
          SELECT rows_of(1) # INVALID_QUERY # FROM TABLE(ROWS_OF(...))
          SELECT * FROM TABLE(twice(1)) # INVALID_QUERY # returns no table
          SELECT * FROM TABLE(rows_of(RANDOM())) # NOT_SUPPORTED # subquery to the left
          SELECT latest(k) FROM t # INVALID_QUERY # In function
          SELECT TRANSFORM(['a'], x -> shout(x)) # INVALID_QUERY # JavaScript
          CREATE FUNCTION upper(s STRING) RETURNS STRING AS 's' # INVALID_DEFINITION # built-in
          ALTER FUNCTION plus(INT, INT) RENAME TO abs # INVALID_DEFINITION # built-in
          CREATE FUNCTION f() RETURNS INT AS 'nothing' # UNKNOWN_COLUMN # In function
          CREATE FUNCTION f(a INT DEFAULT b) RETURNS INT AS 'a' # UNKNOWN_COLUMN # B
          CREATE FUNCTION f(a INT) RETURNS INT AS 'SUM(a)' # INVALID_QUERY # aggregate
          CREATE FUNCTION f() RETURNS INT AS 'CURRENT_DATE' # TYPE_MISMATCH # Add a cast
          CREATE FUNCTION f() RETURNS TABLE (a INT) AS 'SELECT 1, 2' # INVALID_DEFINITION # gives 2
          CREATE OR REPLACE FUNCTION total(a INT) RETURNS INT AS 'total(a)' \
            # INVALID_DEFINITION # itself
          CREATE FUNCTION f() RETURNS TABLE (a FLOAT) LANGUAGE JAVASCRIPT AS '{}' \
            # NOT_SUPPORTED # FLATTEN
          CREATE MATERIALIZED VIEW v AS SELECT twice(n) AS m FROM t # INVALID_DEFINITION # cannot call
          """)
  void refuses(String statement, ErrorCode code, String message) {
    db.check(statement).fails(code, message);
  }

  @Test
  void aColumnIsNamedAfterTheCall() {
    db.check("SELECT twice(n), shout(s) FROM t").hasColumns("TWICE(N)", "SHOUT(S)");
  }

  @Test
  void aCachedPlanNoticesAReplacementAnOverloadAndADrop() {
    db.run("CREATE FUNCTION f(x FLOAT) RETURNS INT AS '1'");
    db.check("SELECT f(0)").returns("1");
    db.run("CREATE OR REPLACE FUNCTION f(x FLOAT) RETURNS INT AS '2'");
    db.check("SELECT f(0)").returns("2");
    db.run("CREATE FUNCTION f(x INT) RETURNS INT AS '3'");
    db.check("SELECT f(0)").returns("3");
    db.run("DROP FUNCTION f(INT); DROP FUNCTION f(FLOAT)");
    db.check("SELECT f(0)").fails(UNKNOWN_FUNCTION);
  }

  @Test
  void aBodyReadsTheSchemaOfItsFunction() {
    db.run("CREATE SCHEMA other; CREATE TABLE t AS SELECT 1 AS k, 0 AS n");

    db.check("SELECT public.total(1), total(1)").returns("30 | 30");
  }

  @Test
  void aDynamicTableFollowsAFunctionAndTheTablesThatItReads() {
    db.run(
        """
        CREATE TABLE keys AS SELECT 2 AS k;
        CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS SELECT plus(total(k)) AS m FROM keys;
        INSERT INTO t VALUES (2, 5, 'c');
        ALTER DYNAMIC TABLE d REFRESH;
        """);
    db.check("SELECT * FROM d").returns("36");

    db.run(
        """
        CREATE OR REPLACE FUNCTION plus(a INT, b INT DEFAULT 100) RETURNS INT AS 'a + b';
        ALTER DYNAMIC TABLE d REFRESH;
        """);
    db.check("SELECT * FROM d").returns("135");
  }

  @Test
  void aViewThatSelectsAFunctionHasNoStream() {
    db.run("CREATE VIEW v AS SELECT twice(n) AS m FROM t");

    db.check("CREATE STREAM s ON VIEW v").fails(INVALID_DEFINITION, "Call TWICE");
  }

  @Test
  void aProcedureIsNoTableFunction() {
    db.run("CREATE PROCEDURE p() RETURNS TABLE () AS 'BEGIN NULL; END'");

    db.check("SELECT * FROM TABLE(p())").fails(NOT_SUPPORTED, "RESULT_SCAN");
  }

  @Test
  void deeplyNestedCallsDoNotDoubleThePlan() {
    db.check("SELECT " + "twice(".repeat(60) + "k" + ")".repeat(60) + " FROM t WHERE n = 10")
        .returns(Long.toString(1L << 60));
  }

  @Test
  void javaScriptInAFunctionHasNoApiAndCanBeStopped() {
    db.run(
        """
        CREATE FUNCTION asks() RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'return snowflake.execute({})';
        CREATE FUNCTION lacks() RETURNS FLOAT NOT NULL LANGUAGE JAVASCRIPT AS 'return null';
        CREATE FUNCTION spins() RETURNS FLOAT LANGUAGE JAVASCRIPT AS 'for (;;) {}';
        """);

    db.check("SELECT asks()").fails(EXCEPTION_RAISED, "In function", "snowflake is not defined");
    db.check("SELECT lacks()").fails(INVALID_VALUE, "NOT NULL");
    db.run("ALTER SESSION SET STATEMENT_TIMEOUT_IN_SECONDS = 1");
    db.check("SELECT spins()").fails(TIMED_OUT);
  }
}
