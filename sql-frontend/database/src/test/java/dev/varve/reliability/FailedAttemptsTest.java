package dev.varve.reliability;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/**
 * Runs one random pipeline on two databases. On the second, each step first fails: on a bad cast in
 * its last row, and cancelled at some check, both times with other values. Whatever a failure left
 * in an index, a stream's offset or a hidden observation would show in a later step.
 */
class FailedAttemptsTest {
  // Fifty keys, since a smaller table is read without an index.
  private static final String SET_UP =
      """
    CREATE TABLE feed (id INT, raw STRING, seen DATE);
    CREATE VIEW clean AS SELECT id, raw::INT AS n, seen FROM feed;
    CREATE TABLE latest AS SELECT SEQ4()::INT AS id, 0::INT AS n FROM TABLE(GENERATOR(ROWCOUNT => 50));
    CREATE STREAM moves ON TABLE latest;
    CREATE TABLE audit (id INT, n INT);
    CREATE TABLE dim (id INT, n INT, f DATE, t DATE, PERIOD FOR p (f, t),
      PRIMARY KEY (id, p WITHOUT OVERLAPS)) WITH (ties = 'last');
    CREATE SNAPSHOT past WITH (unique_key = ('id'), strategy = 'check', check_cols = ('n')) AS SELECT id, n FROM clean;
    CREATE DYNAMIC TABLE sums TARGET_LAG = DOWNSTREAM AS SELECT id, SUM(n) AS n FROM clean GROUP BY id;
    CREATE DYNAMIC TABLE trail (id INT, n INT) TARGET_LAG = DOWNSTREAM
      REFRESH USING (INSERT INTO SELF SELECT id, raw::INT FROM feed CHANGES() WHERE METADATA$ACTION = 'INSERT');
    RUN SNAPSHOT past
    """;
  private static final ImmutableList<String> WRITES =
      ImmutableList.of(
          "INSERT INTO latest SELECT id + 50, n FROM clean",
          "MERGE INTO latest l USING clean c ON l.id = c.id WHEN MATCHED AND c.n = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET n = c.n WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.n)",
          "INSERT INTO audit SELECT id, n FROM moves UNION ALL SELECT id, n FROM clean",
          "APPLY CHANGES INTO dim FROM clean KEYS (id) APPLY AS DELETE WHEN n = 0 SEQUENCE BY seen",
          "APPLY SNAPSHOT INTO dim FROM (SELECT id, n FROM clean) KEYS (id) AS OF '2025-01-03'",
          "RUN SNAPSHOT past",
          "ALTER DYNAMIC TABLE sums REFRESH",
          "ALTER DYNAMIC TABLE trail REFRESH");
  private static final ImmutableList<String> PROBES =
      ImmutableList.of(
          "SELECT * FROM latest",
          "SELECT * FROM latest WHERE id = 3",
          "SELECT * EXCLUDE METADATA$ROW_ID FROM moves",
          "SELECT * FROM audit",
          "SELECT * FROM dim",
          "SELECT * FROM past",
          "SELECT * FROM sums",
          "SELECT * FROM trail");

  record Step(String write, int keys, int value, int day, int checks) {}

  @Provide
  Arbitrary<List<Step>> pipelines() {
    return Combinators.combine(
            Arbitraries.of(WRITES),
            Arbitraries.of(4, 40, 60),
            Arbitraries.integers().between(0, 2),
            Arbitraries.integers().between(1, 5),
            Arbitraries.integers().between(0, 6))
        .as(Step::new)
        .list()
        .ofMinSize(8)
        .ofMaxSize(16);
  }

  @Property(tries = 60, seed = "1")
  void failuresLeaveNoTrace(@ForAll("pipelines") List<Step> steps) {
    TestDatabase calm = new TestDatabase().run(SET_UP);
    TestDatabase troubled = new TestDatabase().run(SET_UP);
    for (Step step : steps) {
      load(troubled, step, "IFF(id = " + (step.keys() - 1) + ", 'bad', '7')")
          .check(step.write())
          .fails(INVALID_VALUE);
      load(troubled, step, "8");
      if (Faults.survives(troubled, step.checks(), () -> troubled.run(step.write()))) {
        load(calm, step, "8").run(step.write());
      }
      for (TestDatabase db : List.of(calm, troubled)) {
        db.run("ALTER CLOCK ADVANCE '1 second'");
        load(db, step, "MOD(id + " + step.value() + ", 3)")
            .run(step.write(), "ALTER CLOCK ADVANCE '1 second'");
      }
      for (String probe : PROBES) {
        assertThat(troubled.rows(probe))
            .as(probe)
            .containsExactlyInAnyOrderElementsOf(calm.rows(probe));
      }
    }
  }

  private static TestDatabase load(TestDatabase db, Step step, String value) {
    return db.run(
        String.format(
            Locale.ROOT,
            "INSERT OVERWRITE INTO feed SELECT id, %s, '2025-01-0%d' FROM (SELECT SEQ4() AS id FROM TABLE(GENERATOR(ROWCOUNT => %d)))",
            value,
            step.day(),
            step.keys()));
  }
}
