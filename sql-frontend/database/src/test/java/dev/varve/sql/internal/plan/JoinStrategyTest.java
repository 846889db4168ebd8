package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Semi and anti joins, running aggregates, joins on an OR and reordered joins, against the same
 * query with its conditions inside an IFF, which the planner cannot see into.
 */
class JoinStrategyTest {
  private static final List<String> LINKS =
      List.of(
          "b.k = a.k",
          "b.k = a.k AND b.t > a.t",
          "b.k = a.k AND b.t <= a.t AND b.v > 2",
          "b.t < a.t",
          "b.s > a.s AND EQUAL_NULL(b.k, a.k)",
          "b.k = a.k AND b.t >= a.t AND b.v <> a.v",
          "b.k = a.k AND b.t BETWEEN a.t - 2 AND a.t AND b.n <> a.n",
          "b.k = a.k AND (b.t > a.t OR (b.t = a.t AND b.n > a.n))",
          "b.k = a.k AND (b.t < a.t OR b.t IS NULL)",
          "a.v > 0 AND b.t = 12 / a.v",
          "b.k = a.v OR b.t = a.t",
          "a.n IN (b.t, b.v) AND b.k = a.k",
          "(b.k = a.k AND b.t > a.t + 9) OR (b.v > 0 AND 12 / b.v = a.t) OR b.s = a.s");

  private static final TestDatabase DB =
      new TestDatabase()
          .run(
              """
              CREATE TABLE big AS SELECT n, NULLIF(n % 7, 3) AS k, NULLIF(n * 11 % 23, 4) AS t,
                NULLIF(n * 5 % 6, 1) AS v, 's' || NULLIF(n % 13, 2) AS s
              FROM (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 300)));
              CREATE TABLE r AS SELECT * FROM big WHERE n < 60;
              CREATE TABLE few AS SELECT * FROM big WHERE n < 5;
              CREATE TABLE nothing LIKE big;
              """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Semi join         | SELECT n FROM r a WHERE v > 0 AND EXISTS (SELECT 1 FROM # b WHERE %s)
          Anti join         | SELECT n FROM r a WHERE NOT EXISTS (SELECT * FROM # b WHERE %s) AND v > 0
          Semi join         | SELECT n FROM r a WHERE a.v IN (SELECT DISTINCT b.v + 2 FROM # b WHERE %s)
          Subquery          | SELECT n FROM r a WHERE a.v NOT IN (SELECT b.v FROM # b WHERE %s)
          Subquery          | SELECT n, EXISTS (SELECT 1 FROM # b WHERE %s) FROM r a
          Subquery          | SELECT n, (SELECT MIN(b.t) + COUNT(*) + SUM(b.v * 2) FROM # b WHERE %s) FROM r a
          Subquery          | SELECT n, (SELECT MAX_BY(b.s, b.n) FROM # b WHERE %s) FROM r a
          Anti join         | SELECT a.n, b.s FROM r a LEFT JOIN # b ON b.n <> a.n AND (%s) WHERE b.n IS NULL
          Anti join         | SELECT a.n, b.n FROM r a LEFT JOIN # b ON %s WHERE b.s IS NULL
          Left join         | SELECT a.n, b.n FROM r a LEFT JOIN # b ON %s
          As-of join        | SELECT a.v, MIN(b.t) FROM r a LEFT JOIN # b ON %s GROUP BY a.v
          Full join         | SELECT a.n, b.n FROM r a FULL JOIN # b ON %s
          Right join        | SELECT a.n, b.n FROM r a RIGHT JOIN # b ON %s
          """)
  void agreesWithTryingEveryPair(String operator, String shape) {
    assertThat(DB.rows("EXPLAIN " + shape.replace("#", "r").formatted(LINKS.get(1))))
        .anyMatch(line -> line.contains(operator));
    for (String table : List.of("r", "few", "nothing")) {
      for (String link : LINKS) {
        String query = shape.replace("#", table);
        assertThat(DB.rows(query.formatted(link)))
            .as(query, link)
            .containsExactlyInAnyOrderElementsOf(DB.rows(query.formatted(opaque(link))));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void joinsInAnyOrderGiveTheSameRows(int seed) {
    Random random = new Random(seed);
    for (int trial = 0; trial < 12; trial++) {
      StringBuilder plain = new StringBuilder("big t0");
      StringBuilder naive = new StringBuilder(plain);
      int tables = 3 + random.nextInt(2);
      for (int table = 1; table < tables; table++) {
        String name = oneOf(random, "big", "r", "few", "(SELECT * FROM big WHERE v = 2)");
        String link =
            oneOf(
                    random,
                    "b.n = a.n",
                    "b.n = a.t",
                    "b.t = a.t AND b.k = c.k",
                    "b.t = a.t AND b.s = c.s AND b.n < a.n",
                    "b.n = a.t + c.v",
                    "b.n BETWEEN a.n - 1 AND a.n",
                    "(b.n = a.n OR b.n = c.t)")
                .replace("a.", "t" + random.nextInt(table) + ".")
                .replace("c.", "t" + random.nextInt(table) + ".")
                .replace("b.", "t" + table + ".");
        plain.append(" JOIN %s t%d ON %s".formatted(name, table, link));
        naive.append(" JOIN %s t%d ON %s".formatted(name, table, opaque(link)));
      }
      String query = "SELECT COUNT(*), HASH_AGG(*) FROM ";
      assertThat(DB.rows(query + plain)).as(plain.toString()).isEqualTo(DB.rows(query + naive));
    }
  }

  @Test
  void aKeyIsNotEvaluatedForRowsThatAnEarlierJoinDrops() {
    DB.fork()
        .run("CREATE TABLE texts AS SELECT n, k, IFF(k = 1, n::STRING, 'n/a') AS value FROM big")
        .check(
            """
            SELECT COUNT(*) FROM texts x JOIN (SELECT n FROM big WHERE k + 0 = 1) numeric USING (n)
            JOIN few ON few.n = x.value::INT
            """)
        .returns("1");
  }

  @Test
  void aFilterOnTheNearestRowDoesNotChooseAnother() {
    DB.check(
            """
            SELECT COUNT(*) FROM (SELECT 5 AS t) l
            ASOF JOIN (SELECT * FROM VALUES (1, TRUE), (4, FALSE) v (t, valid)) r
            MATCH_CONDITION (l.t >= r.t) WHERE r.valid
            """)
        .returns("0");
  }

  private static String opaque(String condition) {
    return "IFF(" + condition + ", TRUE, FALSE)";
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
