package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** What a pass leaves unjudged is refused or printed. */
class UnshownValueTest {
  private static final String HISTORY =
      """
      CREATE TABLE feed (id INT, plan STRING, town STRING, changed TIMESTAMP_NTZ);
      CREATE VIEW plans AS
      SELECT id, %s, changed AS starts, LEAD(changed) OVER (PARTITION BY id ORDER BY changed) AS ends
      FROM (SELECT DISTINCT * FROM feed %s);
      """;

  @Test
  void aHistoryOfConstantsGetsNoPass() {
    assertThatThrownBy(() -> verify(HISTORY.formatted("'none' AS plan", "")))
        .hasMessageContainingAll("not even plan", "target.ignore");
  }

  @Test
  void oneColumnMayBeMasked() {
    assertThat(verify(HISTORY.formatted("plan, '***' AS town", "")).toString())
        .startsWith("PASSED")
        .contains("not judged: town");
  }

  @Test
  void versionsForRepeatsArePrinted() {
    String note = "a change that repeats a key's values starts a new version";
    String changes =
        "QUALIFY HASH(plan) IS DISTINCT FROM LAG(HASH(plan)) OVER (PARTITION BY id ORDER BY changed)";

    assertThat(verify(HISTORY.formatted("plan", "")).toString())
        .startsWith("PASSED")
        .contains(note);
    assertThat(verify(HISTORY.formatted("plan", changes)).toString())
        .startsWith("PASSED")
        .doesNotContain(note);
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script).seed(1).trials(4).exhaustive(2).verify();
  }
}
