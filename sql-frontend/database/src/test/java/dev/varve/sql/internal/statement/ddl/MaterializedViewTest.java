package dev.varve.sql.internal.statement.ddl;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaterializedViewTest {
  private final TestDatabase db = new TestDatabase();

  @BeforeEach
  void createView() {
    db.run(
        """
        CREATE TABLE t (g INT, n INT); INSERT INTO t VALUES (1, 10); CREATE VIEW v AS SELECT * FROM t;
        CREATE MATERIALIZED VIEW m CLUSTER BY (g) AS SELECT g, SUM(n) AS total FROM t GROUP BY g
        """);
  }

  @Test
  void isCurrentUnlessSuspended() {
    db.run("INSERT INTO t VALUES (1, 5); ALTER MATERIALIZED VIEW m SUSPEND");
    db.check("SELECT * FROM m").fails(ErrorCode.INVALID_STATE, "suspended");

    db.run("ALTER MATERIALIZED VIEW m RESUME");
    db.check("SELECT * FROM m").returns("1 | 15");
  }

  @Test
  void belongsToItsTableAndNotToTheName() {
    db.run("CREATE SCHEMA copy CLONE public; CREATE OR REPLACE TABLE public.t (g INT, n INT)");

    db.check("SELECT * FROM public.m").fails(ErrorCode.INVALID_STATE, "replaced");
    db.check("SELECT * FROM copy.m").returns("1 | 10");
  }

  @Test
  void starIgnoresLaterColumns() {
    db.run(
        "CREATE MATERIALIZED VIEW wide AS SELECT *, n + 1 AS more FROM t; ALTER TABLE t ADD x INT");

    db.check("SELECT * FROM wide").returns("1 | 10 | 11");
  }

  @Test
  void canFlatten() {
    db.run("CREATE MATERIALIZED VIEW f AS SELECT value::INT AS x FROM t, LATERAL FLATTEN([g, n])");

    db.check("SELECT x FROM f ORDER BY x").returns("1", "10");
  }

  @Test
  void catalogTellsItFromAView() {
    db.check(
            "SELECT table_name, table_type FROM information_schema.tables WHERE table_schema = 'PUBLIC' ORDER BY 1")
        .returns("M | MATERIALIZED VIEW", "T | BASE TABLE", "V | VIEW");
    db.run("SHOW MATERIALIZED VIEWS");
    db.check("SELECT \"name\", \"source_table_name\", \"invalid\" FROM TABLE(RESULT_SCAN(-1))")
        .returns("M | T | false");
    db.run(
        "EXECUTE IMMEDIATE $$"
            + db.rows("SELECT GET_DDL('VIEW', 'm')").get(0)
            + "$$; DROP MATERIALIZED VIEW m");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SELECT a.g FROM t a JOIN t b ON a.g = b.g | a join
      SELECT g FROM v | one table
      SELECT g FROM t ORDER BY g | ORDER BY
      SELECT g FROM t LIMIT 1 | LIMIT
      SELECT g FROM t GROUP BY g HAVING SUM(n) > 1 | HAVING
      SELECT g FROM t GROUP BY ROLLUP (g) | ROLLUP
      SELECT SUM(n) OVER () AS x FROM t | window
      SELECT MEDIAN(n) AS x FROM t | MEDIAN
      SELECT COUNT(DISTINCT n) AS x FROM t | DISTINCT
      SELECT x FROM (SELECT SUM(n) AS x FROM t) | in a subquery
      SELECT g FROM t WHERE n IN (SELECT g FROM t) | subquery
      SELECT g, CURRENT_DATE AS x FROM t | table alone
      """)
  void refusesWhatSnowflakeCannotMaintain(String query, String words) {
    db.check("CREATE MATERIALIZED VIEW w AS " + query).fails(ErrorCode.INVALID_DEFINITION, words);
  }

  @Test
  void feedsNoStreamAndNoDynamicTable() {
    db.check("CREATE STREAM s ON VIEW m").fails(ErrorCode.WRONG_OBJECT_TYPE, "cannot be tracked");
    db.check("CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS SELECT * FROM m")
        .fails(ErrorCode.INVALID_DEFINITION, "materialized");
  }

  @Test
  void callsNoUserDefinedFunction() {
    db.run("CREATE FUNCTION twice(n INT) RETURNS INT AS 'n * 2'");

    db.check("CREATE MATERIALIZED VIEW w AS SELECT twice(n) AS x FROM t")
        .fails(ErrorCode.INVALID_DEFINITION, "user-defined");
  }
}
