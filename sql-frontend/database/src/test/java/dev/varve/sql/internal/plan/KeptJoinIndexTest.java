package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A large table keeps the index of its last join. The oracle joins a sorted copy of its rows, for
 * which nothing is kept.
 */
class KeptJoinIndexTest {
  private static final String QUERY =
      "SELECT COUNT(*), SUM(e.n * d.n) FROM events e LEFT JOIN %s d ON %s";

  /** Each differs from the one before in one respect. */
  private static final List<String> CONDITIONS =
      List.of(
          "d.id = e.id AND d.s <= e.t AND e.t < d.z",
          "d.id = e.id AND d.s <= e.t AND e.t <= d.z",
          "d.id = e.id AND d.s <= e.t AND (e.t <= d.z OR d.z IS NULL)",
          "d.id = e.id AND d.s <= e.t AND (e.t <= d.z OR d.z IS NULL OR e.t IS NULL)",
          "d.id = e.id AND d.s <= e.t",
          "d.id = e.id AND d.s >= e.t",
          "d.id = e.id AND d.z >= e.t",
          "d.id = e.id",
          "d.n = e.id",
          "d.n IS NOT DISTINCT FROM e.id",
          "d.id = e.id AND d.s <= e.t AND e.t < d.z");

  private static final List<String> WRITES =
      List.of(
          "UPDATE dim SET n = NULL WHERE n = 5",
          "BEGIN; DELETE FROM dim WHERE id < 50",
          "ROLLBACK",
          "INSERT INTO dim (n, id, s) SELECT n + 1, id + 2000, s FROM dim WHERE z IS NULL",
          "ALTER TABLE dim DROP COLUMN spare");

  @ParameterizedTest
  @ValueSource(strings = {"", ", PERIOD FOR p (s, z), PRIMARY KEY (id, p WITHOUT OVERLAPS)"})
  void anotherConditionOrAWriteGetsANewIndex(String history) {
    TestDatabase db =
        new TestDatabase()
            .run(
                """
                CREATE TABLE numbers AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 6000));
                CREATE TABLE dim (spare INT, n INT, id INT, s DATE, z DATE%s);
                INSERT INTO dim SELECT 0, n, n %% 2000, '2026-01-01'::DATE + 2 * FLOOR(n / 2000),
                  IFF(n < 4000, '2026-01-03'::DATE + 2 * FLOOR(n / 2000), NULL) FROM numbers;
                CREATE TABLE events AS SELECT n, NULLIF(n * 7 %% 2100, 3) AS id,
                  '2026-01-01'::DATE + NULLIF(n %% 11, 8) AS t FROM numbers;
                """
                    .formatted(history));

    for (String write : WRITES) {
      db.run(write);
      for (String condition : CONDITIONS) {
        List<String> expected =
            db.rows(QUERY.formatted("(SELECT * FROM dim ORDER BY id LIMIT 99999)", condition));

        assertThat(db.rows(QUERY.formatted("dim", condition))).as(condition).isEqualTo(expected);
        assertThat(db.rows(QUERY.formatted("dim", condition))).as(condition).isEqualTo(expected);
      }
    }
  }
}
