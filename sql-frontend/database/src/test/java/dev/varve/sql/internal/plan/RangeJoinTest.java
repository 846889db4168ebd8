package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A range is searched for however it is spelt. The oracle is the same condition inside an IFF,
 * which the planner cannot see into and so tries on every pair.
 */
class RangeJoinTest {
  private static final List<String> SHAPES =
      List.of(
          "SELECT e.n, d.n FROM e JOIN d ON %s",
          "SELECT e.n, d.n FROM d FULL JOIN e ON %s",
          "SELECT n FROM e WHERE NOT EXISTS (SELECT 1 FROM d WHERE %s)",
          "SELECT n, (SELECT SUM(d.n) FROM d WHERE %s) FROM e",
          "SELECT e.n, x.n FROM e, LATERAL (SELECT d.n FROM d WHERE %s) x");

  /** Periods that overlap, are empty or reversed, and have nulls anywhere. */
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE numbers AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 40));
              CREATE TABLE d AS SELECT n, NULLIF(n % 3, 2) AS id,
                '2026-01-01'::DATE + NULLIF(n * 7 % 11, 5) AS s, '2026-01-03'::DATE + NULLIF(n * 5 % 13, 4) AS z
                FROM numbers;
              CREATE TABLE e AS SELECT n, NULLIF(n % 4, 2) AS id,
                '2026-01-01'::DATE + NULLIF(n * 3 % 17, 6) AS t, '2026-01-02'::DATE + NULLIF(n % 9, 3) AS u
                FROM numbers;
              """);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "e.t BETWEEN d.s AND d.z",
        "e.t >= d.s AND (e.t < d.z OR d.z IS NULL)",
        "e.t >= d.s AND e.t < COALESCE(d.z, '9999-12-31')",
        "e.t BETWEEN d.s AND COALESCE(d.z, e.t)",
        "e.t >= d.s AND e.t < IFF(d.z IS NULL, e.t + 1, d.z)",
        "e.t >= d.s AND COALESCE(e.t < d.z, TRUE)",
        "NOT (e.t < d.s OR e.t >= d.z)",
        "((e.t >= d.s AND e.t < d.z) OR (e.t >= d.s AND d.z IS NULL))",
        "e.n <= d.n AND e.t >= d.s AND e.t < d.z",
        "GREATEST(e.t, d.s) < LEAST(e.u, COALESCE(d.z, e.u))"
      })
  void bothEndsOfAPeriodAreSearched(String range) {
    for (String shape : SHAPES) {
      String condition = "d.id = e.id AND " + range;
      String plan = String.join("\n", db.rows("EXPLAIN " + shape.formatted(condition)));

      assertThat(plan.replaceAll("(?s).* in range (.*?)( where |\n).*", "$1"))
          .as(plan)
          .doesNotContain("Scan")
          .containsPattern("\\bS\\b")
          .containsPattern("\\bZ\\b");
      assertAgreesWithEveryPair(shape, condition);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void randomConditionsAgreeWithTryingEveryPair(int seed) {
    Random random = new Random(seed);
    for (int trial = 0; trial < 50; trial++) {
      String condition = condition(random, 1) + " AND " + condition(random, 2);
      assertAgreesWithEveryPair(SHAPES.get(trial % SHAPES.size()), condition);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "e.n < LEAST(d.n::VARCHAR, (e.n + 100)::VARCHAR)",
        "e.n > GREATEST(d.n::VARCHAR, (e.n % 10)::VARCHAR)",
        "(e.n > 5) < LEAST(d.id, -1 - e.n)"
      })
  void anExtremeThatIsComparedInAnotherOrderBoundsNoneOfItsParts(String condition) {
    SHAPES.forEach(shape -> assertAgreesWithEveryPair(shape, condition));
  }

  @Test
  void aGuardStillProtectsABoundInASubquery() {
    db.check(
            "SELECT COUNT(*) FROM e WHERE EXISTS (SELECT 1 FROM d WHERE d.n > 0 AND 40 / d.n > e.n)")
        .returns("40");
    db.check(
            "SELECT COUNT(*) FROM e WHERE EXISTS (SELECT 1 FROM d WHERE e.n > 0 AND 40 / e.n > d.n)")
        .returns("39");
  }

  @Test
  void rowsWithMoreCandidatesThanFitAtOnceKeepThemAll() {
    db.run("CREATE TABLE many AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 3000))");

    db.check("SELECT COUNT(*), SUM(a.n) FROM many a JOIN many b ON a.n >= b.n AND a.n + b.n = 2999")
        .returns("1500 | 3374250");
  }

  @Test
  void aLargeJoinFindsEachEventsOwnVersion() {
    db.run(
        """
        CREATE TABLE many AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 80000));
        CREATE TABLE versions AS SELECT n, n % 20000 AS id, n AS s, n + 20000 AS z FROM many;
        CREATE TABLE events AS SELECT m, m % 20001 AS id, m + 7 AS t FROM (SELECT n * 7919 % 80000 AS m FROM many);
        """);

    assertThat(
            db.rows(
                "SELECT COUNT(*), SUM(m * n) FROM events e JOIN versions v ON v.id = e.id AND t >= s AND t < z"))
        .isEqualTo(
            db.rows(
                "SELECT COUNT(*), SUM(m * n) FROM events e JOIN versions v ON v.id = e.id AND IFF(t >= s AND t < z, TRUE, FALSE)"))
        .noneMatch(row -> row.startsWith("0 "));
  }

  private void assertAgreesWithEveryPair(String shape, String condition) {
    assertThat(db.rows(shape.formatted(condition)))
        .as(shape, condition)
        .containsExactlyInAnyOrderElementsOf(
            db.rows(shape.formatted("IFF(" + condition + ", TRUE, FALSE)")));
  }

  private static String condition(Random random, int depth) {
    if (depth == 0) {
      return switch (random.nextInt(8)) {
        case 0 -> oneOf(random, "e.t", "d.z") + " IS NULL";
        case 1 -> oneOf(random, "e.id = d.id", "(e.t IS NULL AND d.z IS NULL)", "e.t = d.z");
        case 2, 3, 4 -> "e.t < d.z";
        default -> time(random) + oneOf(random, " < ", " <= ", " > ", " >= ") + time(random);
      };
    }
    return oneOf(
            random,
            "(%s OR %s)",
            "(%s OR %s)",
            "(%s AND %s)",
            "NOT (%s OR %s)",
            "NOT (%s AND %s)",
            "COALESCE(%s, %s)")
        .formatted(condition(random, depth - 1), condition(random, random.nextInt(depth)));
  }

  private static String time(Random random) {
    return oneOf(
            random,
            "%s",
            "COALESCE(%s, %s)",
            "LEAST(%s, %s)",
            "GREATEST(%s, %s)",
            "IFF(%1$s IS NULL, %2$s, %1$s)")
        .formatted(oneOf(random, "e.t", "d.z", "d.s"), oneOf(random, "e.u", "d.s"));
  }

  private static String oneOf(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
