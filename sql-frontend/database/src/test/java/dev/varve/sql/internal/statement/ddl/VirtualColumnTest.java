package dev.varve.sql.internal.statement.ddl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VirtualColumnTest {
  private final TestDatabase db = new TestDatabase();

  @BeforeEach
  void createTable() {
    db.run(
        """
        CREATE TABLE t (i INT, j INT AS (i * i), s VARCHAR, k INT GENERATED ALWAYS AS (j + 1) VIRTUAL);
        INSERT INTO t VALUES (2, 'a')
        """);
  }

  @Test
  void writesLeaveThemOutAndReadsWorkThemOut() {
    db.run(
        """
        INSERT INTO t SELECT 3, 'b';
        UPDATE t SET i = k WHERE j = 4;
        MERGE INTO t USING (SELECT 4 AS i, 'c' AS s) u ON t.k = u.i WHEN NOT MATCHED THEN INSERT ALL BY NAME;
        INSERT ALL INTO t SELECT 6, 'd';
        DELETE FROM t WHERE k = 10
        """);

    db.check("SELECT * FROM t ORDER BY i")
        .returns("4 | 16 | c | 17", "5 | 25 | a | 26", "6 | 36 | d | 37");
  }

  @Test
  void rowWithoutPartnerHasNullInThem() {
    db.run("ALTER TABLE t ADD COLUMN d VARCHAR AS (COALESCE(s, 'none'))");

    db.check("SELECT d FROM VALUES (2), (9) LEFT JOIN t ON column1 = i ORDER BY column1")
        .returns("a", "NULL");
  }

  @Test
  void streamsThePastAndCopiesHaveThem() {
    db.run(
        """
        CREATE STREAM s ON TABLE t; SET before = LAST_QUERY_ID();
        CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM REFRESH_MODE = INCREMENTAL AS SELECT k FROM t;
        UPDATE t SET i = 3; ALTER DYNAMIC TABLE d REFRESH;
        CREATE TABLE c CLONE t; CREATE TABLE l LIKE t; INSERT INTO l VALUES (4, 'b');
        CREATE TABLE q (a INT, b INT AS (a + c), c INT) AS SELECT 1, 2
        """);

    db.check("SELECT k, METADATA$ACTION FROM s ORDER BY k").returns("5 | DELETE", "10 | INSERT");
    db.check("SELECT k FROM t AT (STATEMENT => $before)").returns("5");
    db.check("SELECT d.k, c.k, l.k, q.* FROM d, c, l, q").returns("10 | 10 | 17 | 1 | 3 | 2");
  }

  @Test
  void historyCanFlagItsCurrentVersions() {
    db.run(
        """
        APPLY CHANGES INTO h FROM (SELECT 1 AS id, 'a' AS v, '2024-01-01'::DATE AS day) KEYS (id) SEQUENCE BY day STORED AS SCD TYPE 2;
        ALTER TABLE h ADD COLUMN is_current BOOLEAN AS (valid_to IS NULL);
        APPLY CHANGES INTO h FROM (SELECT 1 AS id, 'b' AS v, '2024-02-01'::DATE AS day) KEYS (id) SEQUENCE BY day;
        UPDATE h FOR PORTION OF validity FROM '2024-03-01' TO '2024-04-01' SET v = 'c' WHERE is_current
        """);

    db.check("SELECT v, is_current FROM h ORDER BY valid_from")
        .returns("a | false", "b | false", "c | false", "b | true");
    db.check(
            "APPLY CHANGES INTO h FROM (SELECT 1 AS id, TRUE AS is_current, '2024-05-01'::DATE AS day) KEYS (id) SEQUENCE BY day")
        .fails(ErrorCode.INVALID_QUERY, "IS_CURRENT is virtual");
  }

  @Test
  void catalogShowsTheExpression() {
    db.check(
            "SELECT column_name, expression FROM information_schema.columns WHERE kind = 'VIRTUAL_COLUMN' ORDER BY 1")
        .returns("J | i * i", "K | j + 1");
    assertThat(db.rows("DESCRIBE TABLE t").get(1)).contains("VIRTUAL", "i * i");
    assertThat(db.rows("SELECT GET_DDL('TABLE', 't')").get(0))
        .contains("J NUMBER(38,0) AS (i * i)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      INSERT INTO t (i, j) VALUES (1, 1) | INVALID_QUERY | J is virtual
      INSERT INTO t VALUES (1, 1, 'a', 2) | INVALID_QUERY | (I, S)
      UPDATE t SET j = 1 | INVALID_QUERY | J is virtual
      ALTER TABLE t DROP COLUMN i | INVALID_DEFINITION | J depends on
      ALTER TABLE t DROP COLUMN j | INVALID_DEFINITION | K depends on
      ALTER TABLE t RENAME COLUMN i TO n | INVALID_DEFINITION | J depends on
      ALTER TABLE t ALTER COLUMN j SET NOT NULL | INVALID_DEFINITION | NOT NULL
      ALTER TABLE t ADD CHECK (j > 0) | INVALID_DEFINITION | CHECK
      ALTER TABLE t ADD x INT AS (i) DEFAULT 1 | INVALID_DEFINITION | default
      ALTER TABLE t ADD x INT AS (RANDOM()) | INVALID_DEFINITION | row alone
      ALTER TABLE t ADD x INT AS ((SELECT 1)) | INVALID_DEFINITION | subquery
      ALTER TABLE t ADD x INT AS ($1) | INVALID_DEFINITION | by position
      ALTER TABLE t ADD x INT AS (x) | INVALID_DEFINITION | earlier
      ALTER TABLE t ADD x INT AS (SUM(i)) | INVALID_QUERY | virtual column X
      ALTER TABLE t ADD x INT AS (i / 2) | TYPE_MISMATCH | Cast
      CREATE TABLE u (a INT DEFAULT 1, b INT AS (a)) | INVALID_DEFINITION | has a default
      CREATE TABLE u (a INT, b INT AS (a) PRIMARY KEY) | INVALID_DEFINITION | primary key
      CREATE OR ALTER TABLE t (i INT, j INT AS (i), s VARCHAR) | INVALID_DEFINITION | expression of J
      CREATE DYNAMIC TABLE d (a INT, b INT AS (a)) TARGET_LAG = DOWNSTREAM AS SELECT i FROM t | INVALID_DEFINITION | cannot have a virtual
      """)
  void refuses(String statement, ErrorCode code, String words) {
    db.check(statement).fails(code, words);
  }

  @Test
  void callsNoUserDefinedFunction() {
    db.run("CREATE FUNCTION twice(n INT) RETURNS INT AS 'n * 2'");

    db.check("ALTER TABLE t ADD x INT AS (twice(i))")
        .fails(ErrorCode.INVALID_DEFINITION, "user-defined");
  }
}
