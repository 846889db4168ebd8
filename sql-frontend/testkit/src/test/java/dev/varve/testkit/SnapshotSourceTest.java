package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.feed.Input;
import org.junit.jupiter.api.Test;

class SnapshotSourceTest {
  /** Rows are numbered across all keys, so the runs of equal rows merge only for a key alone. */
  @Test
  void aSnapshotMayHoldJustOneKey() {
    String script =
        """
        CREATE TABLE exports (taken DATE, id INT, plan STRING);
        CREATE VIEW plans AS
        SELECT id, plan, MIN(taken) AS starts, MAX(next_taken) AS ends
        FROM (SELECT *, DENSE_RANK() OVER (ORDER BY taken) - ROW_NUMBER() OVER (%s ORDER BY taken, id) AS island
              FROM exports JOIN (SELECT taken, LEAD(taken, 1, DATE '9999-12-31') OVER (ORDER BY taken) AS next_taken
                                 FROM exports GROUP BY taken) USING (taken))
        GROUP BY id, plan, island;
        """;

    assertThat(verify(script.formatted("PARTITION BY id, plan")).toString())
        .startsWith("PASSED")
        .contains("key id,");
    assertThat(verify(script.formatted("")).toString()).startsWith("FAILED").contains("overlap");
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script).without(Input.REPLAY).seed(1).trials(4).exhaustive(3).verify();
  }
}
