package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The size of the batches changes no result. */
class StreamingTest {
  private static final TestDatabase DB =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t AS SELECT i, MOD(i * 7, 500) AS k, 'v' || MOD(i * 13, 900) AS s,
                NULLIF(MOD(i, 11), 0) AS n FROM (SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => 6000)));
              CREATE TABLE u AS SELECT i, k + 100 AS k, s || 'x' AS s FROM t WHERE i < 700;
              CREATE TABLE big AS SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => 600000))
              """);

  /** Below a LIMIT the batches are small, and without one there is a single batch. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT i, SEQ8(), RANDOM(3) FROM t",
        "SELECT DISTINCT k, n FROM t",
        "SELECT t.i, u.i FROM t JOIN u ON t.k = u.k",
        "SELECT t.i, u.i FROM u JOIN t ON t.k = u.k AND t.s < u.s",
        "SELECT t.i, u.i FROM t LEFT JOIN u ON t.k = u.k AND MOD(t.i + u.i, 3) = 0",
        "SELECT t.i, u.i FROM u LEFT JOIN t ON t.k + 1 = u.k",
        "SELECT t.i, u.i FROM u RIGHT JOIN t ON t.k = u.k",
        "SELECT t.i, u.i FROM t FULL JOIN u ON t.k = u.k",
        "SELECT t.i, u.i FROM t ASOF JOIN u MATCH_CONDITION (t.i >= u.i) ON t.k = u.k",
        "SELECT a.i, b.i FROM u a, u b WHERE a.i < 40 AND MOD(a.i + b.i, 7) = 0",
        "SELECT i, f.value FROM t, LATERAL FLATTEN(ARRAY_CONSTRUCT(k, n)) f",
        "SELECT i FROM t WHERE i > (SELECT MAX(i) FROM u WHERE u.k = t.k)",
        "WITH c AS (SELECT i FROM t WHERE n > 2) SELECT i FROM c UNION ALL SELECT i FROM c"
      })
  void aLimitThatIsNeverReachedChangesNothing(String query) {
    List<String> whole = DB.rows(query);

    assertThat(whole).hasSizeGreaterThan(1500);
    assertThat(DB.rows(query + " LIMIT 1000000")).isEqualTo(whole);
    assertThat(DB.rows(query + " LIMIT 300 OFFSET 1000")).isEqualTo(whole.subList(1000, 1300));
  }

  @ParameterizedTest
  @ValueSource(strings = {"k", "n DESC, s", "s DESC", "n NULLS FIRST, k DESC", "n DESC NULLS LAST"})
  void theTopIsTheStartOfTheSortedRows(String order) {
    String query = "SELECT i FROM t ORDER BY " + order;

    assertThat(DB.rows(query + " LIMIT 40 OFFSET 3")).isEqualTo(DB.rows(query).subList(3, 43));
  }

  @Test
  void theTopOfManyBatchesKeepsTiesInOrder() {
    DB.check("SELECT i FROM big ORDER BY MOD(i, 250000) LIMIT 4")
        .returns("0", "250000", "500000", "1");
  }

  /** Dense numbers are looked up in an array and texts in a hash table, on several threads. */
  @Test
  void aLargeRangeJoinIsTheSameOnAnyKindOfKey() {
    String query =
        """
        WITH d AS (SELECT MOD(i, 20000) - 9 AS k, i, i + 20000 AS next FROM big WHERE i < 60000),
          f AS (SELECT NULLIF(MOD(i * 7, 20100) - 50, 3) AS k, MOD(i, 90000) AS t FROM big WHERE i < 300000)
        SELECT COUNT(*), COUNT(d.i), SUM(d.i * f.t) FROM f LEFT JOIN d ON %s
        """;
    List<String> byHash =
        DB.rows(
            query.formatted(
                "d.k::STRING = f.k::STRING AND ABS(2 * f.t + 1 - d.i - d.next) < 20000"));

    assertThat(DB.rows(query.formatted("d.k = f.k AND d.i <= f.t AND f.t < d.next")))
        .isEqualTo(byHash);
  }

  /** The held side is ranked before the streamed values are known, and either may be wide. */
  @ParameterizedTest
  @ValueSource(strings = {"<", "<=", ">", ">="})
  void aBoundIsSearchedAmongNarrowAndWideNumbers(String test) {
    String narrow = "(SELECT NULLIF(i, 5) - 9 AS x FROM t WHERE i < 20)";
    String wide =
        "(SELECT (i - 20) * IFF(MOD(i, 3) = 0, 10000000000000000000000, 1) AS x FROM t WHERE i < 40)";
    for (String held : List.of(narrow, wide)) {
      for (String streamed : List.of(narrow, wide)) {
        String join = "SELECT * FROM %s a LEFT JOIN %s b ON ".formatted(streamed, held);

        assertThat(DB.rows(join + "a.x " + test + " b.x"))
            .containsExactlyInAnyOrderElementsOf(DB.rows(join + "a.x - b.x " + test + " 0"));
      }
    }
  }

  /** Whole chunks of such a write are windows on the statement's columns. */
  @Test
  void aLargeInsertAfterASmallOneReadsBack() {
    DB.run(
        """
        CREATE TABLE stored AS SELECT i, i::STRING AS s FROM big WHERE i < 3;
        INSERT INTO stored SELECT i, i::STRING FROM big WHERE i BETWEEN 3 AND 19999
        """);

    DB.check("SELECT COUNT_IF(s = i::STRING AND i = n) FROM (SELECT *, SEQ4() AS n FROM stored)")
        .returns("20000");
    DB.check("SELECT s FROM stored WHERE i IN (4095, 4096, 19999)")
        .returns("4095", "4096", "19999");
  }

  @Test
  void groupsSpanBatches() {
    DB.check(
            """
            SELECT MOD(i, 2), COUNT(*), COUNT(DISTINCT MOD(i, 10)), MAX_BY(-i, i), SUM(SEQ8() - i)
            FROM big GROUP BY 1
            """)
        .returns("0 | 300000 | 5 | -599998 | 0", "1 | 300000 | 5 | -599999 | 0");
  }

  @Test
  void aValueThatNobodyReadsDoesNotFail() {
    DB.check("SELECT n FROM (SELECT COUNT(*) AS n, SUM(1 / i) AS bad FROM big)").returns("600000");
    DB.check("SELECT SUM(1 / i) FROM big").fails(ErrorCode.DIVISION_BY_ZERO);
    DB.check(
            "SELECT i FROM (SELECT i, 1 / i AS r FROM t WHERE k >= 0 LIMIT 5000) WHERE i = 1 AND r = 1")
        .returns("1");
    DB.check("SELECT SIGN(1 / (262143 - i)) FROM big ORDER BY i DESC LIMIT 1").returns("-1");
  }
}
