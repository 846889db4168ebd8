package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dated snapshot may be appended twice, unless a primary key says that it never is. */
class RepeatedSnapshotTest {
  private static final String HISTORY =
      """
      CREATE TABLE exports (taken DATE, id INT, plan STRING%s);
      CREATE VIEW plans AS
      SELECT id, plan, taken AS starts, ends FROM (SELECT * FROM exports %s)
      JOIN (SELECT taken, LEAD(taken) OVER (ORDER BY taken) AS ends FROM exports GROUP BY taken) USING (taken);
      """;

  @Test
  void aLoadThatKeepsBothCopiesBreaksOnReplay(@TempDir Path folder) throws IOException {
    Verdict verdict =
        verify(
            HISTORY.formatted(
                "", "QUALIFY RANK() OVER (PARTITION BY id, taken ORDER BY plan) = 1"));
    verdict.save(folder.resolve("bug.slt"));

    assertThat(verdict.breaks().keySet()).containsExactly(Set.of(Input.REPLAY));
    assertThat(verdict.toString()).contains("the same snapshot was appended once more");
    assertThat(SltFile.read(folder.resolve("bug.slt")).run().failures()).isNotEmpty();
  }

  @Test
  void aLoadThatDropsCopiesHolds() {
    assertThat(
            verify(
                    HISTORY.formatted(
                        "", "QUALIFY ROW_NUMBER() OVER (PARTITION BY id, taken ORDER BY plan) = 1"))
                .holds())
        .contains(Input.REPLAY);
  }

  @Test
  void aPrimaryKeyRulesItOut() {
    Verdict verdict = verify(HISTORY.formatted(", PRIMARY KEY (taken, id)", ""));

    verdict.assertPassed();
    assertThat(verdict.holds()).doesNotContain(Input.REPLAY);
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script).seed(1).trials(10).exhaustive(2).verify();
  }
}
