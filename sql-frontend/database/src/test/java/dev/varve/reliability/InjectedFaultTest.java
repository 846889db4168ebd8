package dev.varve.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails a statement at each check for cancellation, and after its last write. Nothing may stay. */
class InjectedFaultTest {
  private static final String SET_UP =
      """
      CREATE TABLE feed (id INT, tier STRING, seen DATE);
      CREATE TABLE dim (id INT, tier STRING, f DATE, t DATE,
                        PERIOD FOR p (f, t), PRIMARY KEY (id, p WITHOUT OVERLAPS));
      CREATE TABLE latest (id INT, tier STRING);
      CREATE STREAM s ON TABLE feed;
      CREATE STREAM written ON TABLE latest;
      INSERT INTO latest VALUES (1, 'old');
      INSERT INTO feed VALUES (1, 'a', '2026-01-01'), (2, 'b', '2026-01-02')
      """;

  private static final ImmutableList<String> PROBES =
      ImmutableList.of(
          "SELECT * FROM s",
          "SELECT * EXCLUDE METADATA$ROW_ID FROM written",
          "SELECT * FROM dim",
          "SELECT * FROM latest",
          "SHOW COLUMNS",
          "SHOW TABLES HISTORY");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MERGE INTO latest USING s ON latest.id = s.id WHEN MATCHED THEN UPDATE SET tier = s.tier"
            + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.tier)",
        "INSERT OVERWRITE INTO latest SELECT id, tier FROM s",
        "APPLY CHANGES INTO dim FROM (SELECT id, tier, seen, 1 AS extra FROM s) KEYS (id) SEQUENCE BY seen",
        "APPLY CHANGES INTO fresh FROM (SELECT id, seen FROM s) KEYS (id) SEQUENCE BY seen STORED AS SCD TYPE 2",
        "CREATE OR REPLACE TABLE dim AS SELECT s.id FROM s JOIN feed ON feed.id = s.id"
      })
  void statementTakesEffectWhollyOrNotAtAll(String statement) {
    List<List<String>> expected = probe(new TestDatabase().run(SET_UP, statement));
    for (String begin : List.of("COMMIT", "BEGIN")) {
      TestDatabase db = new TestDatabase().run(SET_UP);
      List<List<String>> before = probe(db);
      int checks = 0;
      while (!survives(db.run(begin), statement, checks)) {
        assertThat(probe(db.run("COMMIT"))).as("failed at check %d", checks).isEqualTo(before);
        checks++;
      }

      assertThat(checks).as("some fault came after the start").isGreaterThan(1);
      assertThat(probe(db.run("COMMIT"))).isEqualTo(expected).isNotEqualTo(before);
    }
  }

  private static boolean survives(TestDatabase db, String statement, int checks) {
    StatementKind kind = db.session().describe(statement, List.of()).kind();
    Statement parsed = Parser.parse(statement);
    Function<StatementContext, Output> thenCheck =
        context -> {
          Output output = context.execute(parsed);
          context.environment().checkInterrupted();
          return output;
        };
    return Faults.survives(db, checks, () -> db.session().transact(kind, thenCheck));
  }

  private static List<List<String>> probe(TestDatabase db) {
    return PROBES.stream().map(db::rows).toList();
  }
}
