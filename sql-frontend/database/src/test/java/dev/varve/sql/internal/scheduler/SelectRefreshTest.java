package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SelectRefreshTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              "CREATE TABLE a (id INT, n INT); INSERT INTO a VALUES (1, 10), (2, 20)",
              "CREATE TABLE b (id INT, m INT); INSERT INTO b VALUES (1, 1)");

  private static String declare(String rest) {
    return "CREATE OR REPLACE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM " + rest;
  }

  private List<String> refresh() {
    db.run("ALTER DYNAMIC TABLE d REFRESH");
    return db.rows(
        "SELECT refresh_action FROM TABLE(INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(NAME => 'd', RESULT_LIMIT => 1))");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM a WHERE n > 0",
        "SELECT a.id, n, m FROM a JOIN b ON a.id = b.id",
        "SELECT x.n, y.id FROM a x JOIN a y ON x.id = y.n",
        "SELECT id, n FROM a UNION ALL SELECT m, id FROM b",
        "WITH big AS (SELECT * FROM a WHERE n > 1) SELECT big.id, m FROM big, b",
        "SELECT a.id, n, m FROM a LEFT JOIN b ON a.id = b.id",
        "SELECT id, SUM(n) AS total FROM a GROUP BY 1",
        "SELECT COUNT(*) AS c FROM a",
        "SELECT DISTINCT n FROM a",
        "SELECT * FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY n) = 1",
        "SELECT id FROM a EXCEPT SELECT id FROM b"
      })
  void theTableEqualsItsQueryAfterAnyChanges(String query) {
    db.run(declare("AS " + query));
    Random random = new Random(query.hashCode());
    List<String> writes =
        List.of(
            "INSERT INTO a VALUES (?, NULLIF(?, 3))",
            "INSERT INTO b VALUES (?, ?)",
            "UPDATE a SET n = ? WHERE id = ?",
            "UPDATE b SET id = ? WHERE m = ?",
            "DELETE FROM a WHERE id = ? AND n <> ?",
            "DELETE FROM b WHERE id = ? AND m < ?");
    for (int round = 0; round < 40; round++) {
      for (int count = random.nextInt(4); count > 0; count--) {
        db.execute(writes.get(random.nextInt(writes.size())), random.nextInt(4), random.nextInt(4));
      }
      db.run("ALTER DYNAMIC TABLE d REFRESH");
      assertThat(db.rows("SELECT * FROM d")).containsExactlyInAnyOrderElementsOf(db.rows(query));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, n FROM a",
        "SELECT id, SUM(n) AS n FROM a GROUP BY ALL",
        "SELECT a.id AS k, MAX(n) AS n FROM a GROUP BY a.id",
        "WITH sums AS (SELECT SUM(n) AS n, id FROM a GROUP BY id) SELECT DISTINCT * FROM sums",
        "SELECT -id AS k, n FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY -id ORDER BY n) = 1 AND n > 0",
        "SELECT * FROM a QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY n) = 1"
      })
  void aStreamShowsOnlyTheDifferenceAndPairsAnUpdate(String query) {
    db.run(
        "INSERT INTO a VALUES (3, 30)",
        declare("AS " + query),
        "CREATE STREAM s ON DYNAMIC TABLE d");
    db.run(
        "UPDATE a SET n = 11 WHERE id = 1; DELETE FROM a WHERE id = 2; INSERT INTO a VALUES (4, 40)");
    assertThat(refresh()).containsExactly("INCREMENTAL");
    db.check("SELECT n, METADATA$ACTION, METADATA$ISUPDATE FROM s ORDER BY n")
        .returns(
            "10 | DELETE | true",
            "11 | INSERT | true",
            "20 | DELETE | false",
            "40 | INSERT | false");
  }

  @Test
  void aReplacedSourceRebuildsEveryRow() {
    db.run(declare("AS SELECT * FROM b"), "CREATE STREAM s ON DYNAMIC TABLE d");
    db.run("CREATE OR REPLACE TABLE b AS SELECT * FROM b");
    assertThat(refresh()).containsExactly("REINITIALIZE");
    db.check("SELECT METADATA$ACTION, METADATA$ISUPDATE FROM s")
        .returnsInAnyOrder("DELETE | false", "INSERT | false");
    assertThat(refresh()).containsExactly("NO_DATA");
  }

  @Test
  void aViewThatNowReadsADynamicTableBringsItIntoTheChain() {
    db.run("CREATE VIEW v AS SELECT id FROM b", declare("AS SELECT * FROM v"));
    db.run("CREATE DYNAMIC TABLE up TARGET_LAG = DOWNSTREAM AS SELECT id FROM a");
    db.run("CREATE OR REPLACE VIEW v AS SELECT id FROM up; INSERT INTO a VALUES (3, 30)");
    assertThat(refresh()).containsExactly("REINITIALIZE");
    db.check("SELECT * FROM d").returnsInAnyOrder("1", "2", "3");
  }

  @Test
  void aStarFollowsColumnsAndANamedColumnMustStay() {
    db.run(
        declare("AS SELECT * FROM b"),
        "CREATE DYNAMIC TABLE named TARGET_LAG = DOWNSTREAM AS SELECT m FROM b");
    db.run("ALTER TABLE b ADD COLUMN note STRING DEFAULT 'new'; ALTER TABLE b DROP COLUMN m");
    assertThat(refresh()).containsExactly("REINITIALIZE");
    db.check("SELECT * FROM d").hasColumns("ID", "NOTE").returns("1 | new");
    db.check("ALTER DYNAMIC TABLE named REFRESH")
        .fails(UNKNOWN_COLUMN, "refresh of dynamic table VARVE.PUBLIC.NAMED");
    db.run("CREATE OR REPLACE TABLE b AS SELECT 'one' AS id");
    refresh();
    db.check("SELECT * FROM d").returns("one");
  }

  @Test
  void aColumnThatIsDroppedAndAddedAgainIsReadAfresh() {
    db.run(
        declare("AS SELECT id, m FROM b"),
        "ALTER TABLE b DROP COLUMN m; ALTER TABLE b ADD COLUMN m INT");
    refresh();
    db.check("SELECT * FROM d").returns("1 | NULL");
  }

  @Test
  void aNewOffsetOfTheSameInstantIsAChange() {
    db.run("CREATE TABLE z AS SELECT '2026-01-01 09:00 +09:00'::TIMESTAMP_TZ AS t");
    db.run(declare("REFRESH_MODE = FULL AS SELECT t FROM z"));
    db.run("INSERT OVERWRITE INTO z SELECT '2026-01-01 00:00 +00:00'::TIMESTAMP_TZ");
    refresh();
    assertThat(db.rows("SELECT * FROM d")).isEqualTo(db.rows("SELECT * FROM z"));
  }

  @Test
  void aFilterOnTheClockMovesWithoutNewRows() {
    db.run(
        """
        CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' REFRESH_MODE = INCREMENTAL
          AS SELECT id FROM a WHERE n > MINUTE(CURRENT_TIMESTAMP());
        ALTER CLOCK ADVANCE '15 minutes'""");
    db.check("SELECT * FROM d").returns("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT id, RANDOM() AS r FROM a | RANDOM",
        "SELECT id, UUID_STRING() AS u FROM a | random function",
        "SELECT id, CURRENT_TIMESTAMP() AS t FROM a | CURRENT_TIMESTAMP",
        "SELECT id FROM a WHERE id IN (SELECT id FROM b) | subquery",
        "SELECT id FROM a ORDER BY n LIMIT 1 | LIMIT",
        "SELECT n FROM a LEFT JOIN b ON n > m | outer join",
        "WITH r (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 3) SELECT i FROM r | recursive",
        "SELECT * FROM (SELECT id, CURRENT_DATE() AS t FROM a) WHERE id > 0 | CURRENT_DATE",
        "SELECT COUNT(*) AS c FROM a GROUP BY n > HOUR(SYSDATE()) | SYSDATE",
        "SELECT id, ANY_VALUE(n) AS n FROM a GROUP BY id | ANY_VALUE",
        "SELECT id, CURRENT_ROLE() AS r FROM a | CURRENT_ROLE",
        "SELECT id, SUM(n) AS n FROM a GROUP BY ROLLUP (id) | ROLLUP",
        "SELECT n FROM a LEFT JOIN b ON n BETWEEN m AND 9 | outer join",
        "SELECT n FROM a ASOF JOIN b MATCH_CONDITION (n >= m) | ASOF JOIN",
        "SELECT m FROM a, LATERAL (SELECT m FROM b WHERE b.id = a.id) | LATERAL",
        "SELECT f.seq FROM a, LATERAL FLATTEN(ARRAY_CONSTRUCT(n)) f | SEQ",
        "SELECT * FROM only_a | EXCEPT",
        "SELECT * FROM whole | WHOLE"
      })
  void whatSnowflakeCannotRefreshIncrementallyIsFull(String query, String obstacle) {
    db.run("CREATE VIEW only_a AS SELECT id FROM a EXCEPT SELECT id FROM b");
    db.run(
        "CREATE DYNAMIC TABLE whole TARGET_LAG = DOWNSTREAM REFRESH_MODE = FULL AS SELECT id FROM a");
    db.check(declare("REFRESH_MODE = INCREMENTAL AS " + query)).fails(INVALID_DEFINITION, obstacle);
    db.run(declare("AS " + query));
    db.check("CREATE STREAM s ON DYNAMIC TABLE d").fails(INVALID_STATE, "FULL", obstacle);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM a QUALIFY MAX(n) OVER (PARTITION BY id) > HOUR(CURRENT_TIMESTAMP())",
        "SELECT id FROM a GROUP BY id HAVING MAX(n + HOUR(CURRENT_TIMESTAMP())) > 0",
        "SELECT value FROM (SELECT * FROM a, LATERAL FLATTEN(ARRAY_CONSTRUCT(n)) f)",
        "SELECT * FROM latest"
      })
  void whatSnowflakeCanRefreshIncrementallyIsAccepted(String query) {
    db.run(
        """
        CREATE DYNAMIC TABLE latest TARGET_LAG = DOWNSTREAM REFRESH_MODE = FULL AS SELECT id, n
        FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY id ORDER BY n) AS rn FROM a) WHERE rn = 1
        """,
        declare("REFRESH_MODE = INCREMENTAL AS " + query),
        "INSERT INTO a VALUES (3, 30)");

    assertThat(refresh()).containsExactly("INCREMENTAL");
    db.check("SELECT COUNT(*) FROM d").returns("3");
  }

  @Test
  void frozenRowsAreLeftAloneUntilTheyThaw() {
    db.run(declare("FROZEN WHERE (id < 2) AS SELECT * FROM a"));
    db.run("UPDATE a SET n = n + 1; INSERT INTO a VALUES (0, 0), (NULL, 5)");
    refresh();
    db.check("SELECT * FROM d ORDER BY id").returns("1 | 10", "2 | 21", "NULL | 5");

    db.run("ALTER DYNAMIC TABLE d UNSET FROZEN WHERE");
    assertThat(refresh()).containsExactly("REINITIALIZE");
    db.check("SELECT * FROM d ORDER BY id").returns("0 | 0", "1 | 11", "2 | 21", "NULL | 5");
    db.check("ALTER DYNAMIC TABLE d SET FROZEN WHERE (id IN (SELECT id FROM b))")
        .fails(INVALID_DEFINITION, "subquery");
  }

  @Test
  void aBackfillSeedsTheFrozenRowsOnly() {
    db.run("CREATE TABLE past (id INT, n INT); INSERT INTO past VALUES (0, -1), (2, -2)");
    db.run(declare("FROZEN WHERE (id < 2) BACKFILL FROM past AS SELECT * FROM a"));
    db.check("SELECT * FROM d ORDER BY id").returns("0 | -1", "2 | 20");
    db.check(declare("BACKFILL FROM past AS SELECT * FROM a"))
        .fails(INVALID_DEFINITION, "FROZEN WHERE");
  }

  @Test
  void createOrAlterRebuildsAtTheNextRefreshOnlyIfTheQueryChanged() {
    String alter = "CREATE OR ALTER DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS ";
    db.run(alter + "SELECT id FROM b", alter + "SELECT id FROM b");
    assertThat(refresh()).containsExactly("NO_DATA");
    db.run(alter + "SELECT id, m FROM b");
    db.check("SELECT * FROM d").returns("1 | NULL");
    assertThat(refresh()).containsExactly("REINITIALIZE");
    db.check("SELECT * FROM d").returns("1 | 1");
  }

  @Test
  void aFailedReplacementLeavesTheOldTable() {
    db.run(declare("AS SELECT id FROM b"));
    db.check(declare("AS SELECT id / 0 AS id FROM b")).fails(DIVISION_BY_ZERO);
    db.check("SELECT * FROM d").returns("1");
  }

  @Test
  void theCreatingSessionsZoneDoesNotLeakIn() {
    db.run(
        "ALTER SESSION SET TIMEZONE = 'Asia/Tokyo'",
        declare("AS SELECT HOUR(CURRENT_TIMESTAMP()) AS h"));
    db.check("SELECT * FROM d").returns("0");
  }

  @Test
  void aControllerRefreshesItsLeavesWithoutJoiningThem() {
    db.run(
        """
        CREATE TABLE big AS SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => 50000));
        CREATE DYNAMIC TABLE leaf TARGET_LAG = '1 day' AS SELECT i FROM big;
        CREATE DYNAMIC TABLE controller TARGET_LAG = DOWNSTREAM
          AS SELECT 1 AS flag FROM leaf a, leaf b, big LIMIT 0;
        INSERT INTO big VALUES (-1);
        ALTER DYNAMIC TABLE leaf ADD SEARCH OPTIMIZATION;
        ALTER DYNAMIC TABLE controller REFRESH;
        """);
    db.check("SELECT MIN(i) FROM leaf").returns("-1");
    db.check("SELECT METADATA$ROW_LAST_COMMIT_TIME FROM leaf").fails(NOT_SUPPORTED, "METADATA$");
    db.check(
            "CREATE DYNAMIC TABLE long TARGET_LAG = DOWNSTREAM REFRESH_MODE = INCREMENTAL"
                + " AS SELECT * FROM big UNPIVOT (v FOR k IN (i))")
        .fails(INVALID_DEFINITION, "UNPIVOT");
  }
}
