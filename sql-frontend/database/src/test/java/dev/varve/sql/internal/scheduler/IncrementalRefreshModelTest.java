package dev.varve.sql.internal.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After any writes, an incremental refresh gives what the query gives. Every relation here has a
 * key {@code k} and a value {@code v}. A longer run takes {@code -Dvarve.seeds=2000}.
 */
class IncrementalRefreshModelTest {
  private static final int ROUNDS = 8;

  /** So many rows of each table have keys that no write touches. */
  private static final int BYSTANDERS = 10_000;

  private static final String TABLES =
      """
      CREATE TABLE a AS SELECT 100 + SEQ4() AS k, 100 + SEQ4() AS v FROM TABLE(GENERATOR(ROWCOUNT => %d));
      CREATE TABLE b AS SELECT * FROM a;
      CREATE TABLE h (k INT, v INT, since INT, until INT,
        PERIOD FOR validity (since, until), PRIMARY KEY (k, validity WITHOUT OVERLAPS));
      INSERT INTO h SELECT k, v, 0, NULL FROM a;
      CREATE VIEW odd AS SELECT k, v FROM a WHERE MOD(v, 2) = 1
      """;

  private static final List<String> SOURCES = List.of("a", "a", "b", "b", "h", "odd");

  /** Steps over one or two relations, in which a key's rows depend only on that key's. */
  private static final List<String> BY_KEY =
      List.of(
          "SELECT k, v FROM %s WHERE v <> 2",
          "SELECT k, COALESCE(v, 1) + 1 AS v FROM %s",
          "SELECT DISTINCT k, v FROM %s",
          "SELECT k, SUM(v) AS v FROM %s GROUP BY k",
          "SELECT k, COUNT(*) AS v FROM %s GROUP BY k, v HAVING COUNT(*) < 3",
          "SELECT k, COUNT(DISTINCT v) AS v FROM %s GROUP BY ALL",
          "SELECT k, LEAD(v) OVER (PARTITION BY k ORDER BY v) AS v FROM %s",
          "SELECT k, RANK() OVER (PARTITION BY k ORDER BY v) + COUNT(*) OVER (PARTITION BY v, k) AS v FROM %s",
          "SELECT k, v FROM %s QUALIFY ROW_NUMBER() OVER (PARTITION BY k ORDER BY v DESC) = 1",
          "SELECT k, f.value::INT AS v FROM %s, LATERAL FLATTEN(ARRAY_CONSTRUCT(v, 1)) f",
          "SELECT k, v FROM %s UNION ALL SELECT k, v FROM %s",
          "SELECT k, v FROM %s UNION SELECT k, v FROM %s",
          "SELECT x.k, x.v + y.v AS v FROM %s x JOIN %s y ON x.k = y.k",
          "SELECT x.k, y.v FROM %s x LEFT JOIN %s y ON x.k = y.k",
          "SELECT x.k, x.v FROM %s x LEFT JOIN %s y ON x.k = y.k AND x.v = y.v WHERE y.k IS NULL",
          "SELECT y.k, x.v FROM %s x RIGHT JOIN %s y ON x.k = y.k AND x.v = 1",
          "WITH c AS (SELECT k, v FROM %s) SELECT x.k, y.v FROM c x JOIN c y ON x.k = y.k");

  /** Steps that mix keys, or whose keys no index can find. */
  private static final List<String> ACROSS_KEYS =
      List.of(
          "SELECT v AS k, k AS v FROM %s",
          "SELECT MOD(k, 3) AS k, MAX(v) AS v FROM %s GROUP BY 1",
          "SELECT COUNT(*) AS k, MIN(v) AS v FROM %s",
          "SELECT MAX(k) AS k, COUNT(*) AS v FROM %s GROUP BY v",
          "SELECT k, DENSE_RANK() OVER (ORDER BY v) AS v FROM %s",
          "SELECT k, MAX(v) OVER (PARTITION BY k) + MIN(k) OVER (PARTITION BY v) AS v FROM %s",
          "SELECT k, v FROM %s UNION ALL SELECT 1, 1",
          "SELECT k, x.v + y.v AS v FROM %s x FULL JOIN %s y USING (k)",
          "SELECT x.k, y.v FROM %s x FULL JOIN %s y ON x.k = y.k AND x.v = y.v",
          "SELECT x.k, y.k AS v FROM %s x LEFT JOIN %s y ON EQUAL_NULL(x.k, y.k + 1)",
          "SELECT x.k, y.v FROM %s x JOIN %s y ON x.k < y.k AND y.k < 9");

  private static final List<String> WRITES =
      List.of(
          "INSERT INTO a VALUES (NULLIF(?, 3), NULLIF(?, 3))",
          "INSERT INTO a VALUES (?, ?)",
          "INSERT INTO b VALUES (NULLIF(?, 3), NULLIF(?, 3))",
          "INSERT INTO b VALUES (?, ?)",
          "UPDATE a SET v = ? WHERE k = ?",
          "UPDATE a SET k = ? WHERE v = ?",
          "UPDATE b SET k = NULLIF(?, 3) WHERE v = ?",
          "DELETE FROM a WHERE k = ? OR v = ?",
          "DELETE FROM b WHERE k = ? AND v <= ?",
          "APPLY CHANGES INTO h FROM (SELECT ? AS k, MOD(t, 3) AS v, t FROM (SELECT ? AS t))"
              + " KEYS (k) SEQUENCE BY t COLUMNS k, v");

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("varve.seeds", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRefreshEqualsTheQuery(int seed) {
    Random random = new Random(seed);
    String query = query(Stream.concat(BY_KEY.stream(), ACROSS_KEYS.stream()).toList(), 3, random);
    // With more than a few rows, tables are read through their indexes.
    TestDatabase db = declared(query, seed % 2 == 0 ? 0 : 40);

    for (int round = 0; round < ROUNDS; round++) {
      writeAndRefresh(db, random);

      assertThat(db.rows("SELECT * FROM d ORDER BY k, v"))
          .as(query)
          .isEqualTo(db.rows("SELECT * FROM (" + query + ") ORDER BY k, v"));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRefreshReadsOnlyTheChangedKeys(int seed) {
    Random random = new Random(seed);
    String query = query(BY_KEY, 2, random);
    TestDatabase db = declared(query, BYSTANDERS);

    for (int round = 0; round < ROUNDS; round++) {
      writeAndRefresh(db, random);

      assertThat(rowsReadByTheLastRefresh(db)).as(query).isLessThan(BYSTANDERS / 4);
    }
    String digest = "SELECT COUNT(*), HASH_AGG(k, v) FROM ";
    assertThat(db.rows(digest + "d")).as(query).isEqualTo(db.rows(digest + "(" + query + ")"));
  }

  private static TestDatabase declared(String query, int bystanders) {
    return new TestDatabase()
        .run(
            TABLES.formatted(bystanders),
            "CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM REFRESH_MODE = INCREMENTAL AS "
                + query);
  }

  private static void writeAndRefresh(TestDatabase db, Random random) {
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      db.execute(any(WRITES, random), random.nextInt(4), random.nextInt(4));
    }
    db.run("ALTER DYNAMIC TABLE d REFRESH");
  }

  private static String query(List<String> steps, int depth, Random random) {
    return any(steps, random)
        .formatted(relation(steps, depth - 1, random), relation(steps, depth - 1, random));
  }

  private static String relation(List<String> steps, int depth, Random random) {
    return depth == 0 || random.nextInt(5) == 0
        ? "(SELECT k, v FROM " + any(SOURCES, random) + ")"
        : "(" + query(steps, depth, random) + ")";
  }

  private static long rowsReadByTheLastRefresh(TestDatabase db) {
    return Long.parseLong(
        db.rows(
                """
                SELECT COALESCE(statistics:numReadRows::INT, 0)
                FROM TABLE(INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(NAME => 'd', RESULT_LIMIT => 1))
                """)
            .get(0));
  }

  private static String any(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
