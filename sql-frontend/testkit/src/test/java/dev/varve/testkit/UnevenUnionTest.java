package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** Unions whose tables are not feeds of the same keys. */
class UnevenUnionTest {
  @Test
  void aFirstLoadBesideALogIsNotChanged() {
    String sql =
        """
        CREATE TABLE first_load (id INT PRIMARY KEY, plan STRING, seen TIMESTAMP_NTZ);
        CREATE TABLE log (id INT, plan STRING, seen TIMESTAMP_NTZ);
        CREATE VIEW plans AS SELECT *, LEAD(seen) OVER (PARTITION BY id ORDER BY seen) AS till
        FROM (SELECT * FROM first_load UNION %s SELECT * FROM log);
        """;

    assertThat(verify(Pipeline.of(sql.formatted("ALL"))).toString())
        .contains("Breaks    replay", "first_load is taken for a first load that never changes");
    assertThatThrownBy(() -> verify(Pipeline.of(sql.formatted(""))))
        .hasMessageContaining("first_load is taken");
    verify(Pipeline.of(sql.formatted(""), Source.of("log"), Target.of("plans"))).assertPassed();
  }

  @Test
  void sourcesWithKeysOfTheirOwnDoNotOverlap() {
    String sql =
        """
        CREATE TABLE east (id INT, plan STRING, seen TIMESTAMP_NTZ);
        CREATE TABLE west LIKE east;
        CREATE VIEW plans AS SELECT *, LEAD(seen) OVER (PARTITION BY side, id ORDER BY seen) AS till
        FROM (SELECT 'E' AS side, * FROM east UNION SELECT 'W', * FROM west);
        """;

    assertThatThrownBy(() -> verify(Pipeline.of(sql)))
        .hasMessageContaining("west has keys of its own in plans");
    verify(Pipeline.of(sql, Source.of("east"), Target.of("plans"))).assertPassed();
  }

  private static Verdict verify(Pipeline pipeline) {
    return pipeline.seed(1).trials(20).exhaustive(2).verify();
  }
}
