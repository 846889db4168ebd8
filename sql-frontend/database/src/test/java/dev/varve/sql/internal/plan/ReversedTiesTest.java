package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each choice that Snowflake leaves open falls the other way when ties are reversed. */
class ReversedTiesTest {
  /** Key 1 has the values a and b at one time. There are enough other keys for index probes. */
  private static final String TABLES =
      """
      CREATE TABLE t (k INT, ts INT, v STRING);
      CREATE STREAM s ON TABLE t;
      INSERT INTO t VALUES (1, 5, 'a'), (1, 5, 'b');
      INSERT INTO t SELECT 2 + SEQ4(), 9, 'z' FROM TABLE(GENERATOR(ROWCOUNT => 100));
      CREATE TABLE dim AS SELECT 1 AS k, 7 AS ts, 'old' AS v;
      CREATE VIEW first AS SELECT * FROM t QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY ts) = 1;
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT v FROM first WHERE k = 1",
        "SELECT v FROM s WHERE k = 1 QUALIFY ROW_NUMBER() OVER (ORDER BY ts) = 1",
        "SELECT v FROM t WHERE k = 1 QUALIFY LAG(v) OVER (ORDER BY ts) IS NULL",
        "SELECT DISTINCT LAST_VALUE(v) OVER (ORDER BY ts) FROM t WHERE k = 1",
        "SELECT v FROM t ORDER BY ts LIMIT 1",
        "SELECT v FROM t ORDER BY ts LIMIT 1 OFFSET 1",
        "SELECT v FROM t WHERE k = 1 LIMIT 1",
        "SELECT MAX_BY(v, ts) FROM t WHERE k = 1",
        "SELECT ANY_VALUE(v) FROM t WHERE k = 1 GROUP BY k",
        "SELECT MODE(v) FROM t WHERE k = 1",
        "SELECT LEFT(LISTAGG(v) WITHIN GROUP (ORDER BY ts), 1) FROM t",
        "SELECT MIN_BY(v, n) FROM (SELECT v, SEQ8() AS n FROM t WHERE k = 1)",
        "SELECT t.v FROM dim ASOF JOIN t MATCH_CONDITION (dim.ts >= t.ts) ON dim.k = t.k",
        "SELECT ANY_VALUE(v) FROM (SELECT 'a' AS v UNION ALL SELECT 'b')",
        "SELECT ANY_VALUE(v) FROM (SELECT v FROM t WHERE k = 1 GROUP BY v)",
        "SELECT ANY_VALUE(v) FROM (SELECT v FROM t ORDER BY ts LIMIT 2)",
        "UPDATE dim SET v = t.v FROM t WHERE dim.k = t.k; SELECT v FROM dim",
        "ALTER SESSION SET ERROR_ON_NONDETERMINISTIC_MERGE = FALSE; MERGE INTO dim USING t ON dim.k"
            + " = t.k WHEN MATCHED THEN UPDATE SET v = t.v; SELECT v FROM dim",
        "CREATE TABLE work AS SELECT * FROM t ORDER BY ts; SELECT MIN_BY(v, ts) FROM work",
        "CREATE TASK load AS UPDATE dim SET v = (SELECT v FROM first WHERE k = 1);"
            + " EXECUTE TASK load; SELECT v FROM dim",
        "CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' AS SELECT * FROM first;"
            + " SELECT v FROM d WHERE k = 1"
      })
  void anOpenChoiceFallsTheOtherWay(String script) {
    assertThat(List.of(run(script, false), run(script, true)))
        .containsExactlyInAnyOrder(List.of("a"), List.of("b"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT k, v, ROW_NUMBER() OVER (ORDER BY k, v) FROM t",
        "SELECT k, v FROM t ORDER BY k DESC, v LIMIT 5 OFFSET 98",
        "SELECT k, COUNT(DISTINCT v), LISTAGG(v) WITHIN GROUP (ORDER BY v) FROM t GROUP BY k"
      })
  void aSettledResultStays(String script) {
    assertThat(run(script, true)).isNotEmpty().isEqualTo(run(script, false));
  }

  private static List<String> run(String script, boolean reversed) {
    TestDatabase db = new TestDatabase();
    db.session().instance().reverseTies(reversed);
    int last = script.lastIndexOf(';') + 1;
    return db.run(TABLES, script.substring(0, last)).rows(script.substring(last));
  }
}
