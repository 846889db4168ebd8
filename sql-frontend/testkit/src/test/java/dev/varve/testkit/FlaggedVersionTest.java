package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Type 2 tables whose versions only a flag tells apart. */
class FlaggedVersionTest {
  private static final String LOAD =
      """
      CREATE TABLE feed (id INT, plan STRING);
      CREATE TABLE plans (sk INT AUTOINCREMENT, id INT, plan STRING, version INT, is_current BOOLEAN);
      BEGIN;
      UPDATE plans p SET is_current = FALSE FROM feed f WHERE f.id = p.id AND is_current AND f.plan IS DISTINCT FROM p.plan;
      INSERT INTO plans (id, plan, version, is_current)
      SELECT f.id, f.plan, COALESCE(MAX(p.version), 0) + 1, TRUE FROM feed f LEFT JOIN plans p ON p.id = f.id
      WHERE f.id NOT IN (SELECT id FROM plans WHERE is_current) GROUP BY 1, 2;
      COMMIT;
      """;

  @TempDir Path folder;

  @Test
  void aRightLoadPassesAlsoAsDescribed() throws IOException {
    Pipeline script = Pipeline.read(Files.writeString(folder.resolve("load.sql"), LOAD));
    Pipeline described =
        Pipeline.read(Files.writeString(folder.resolve("load.yml"), script.describe()));

    for (Pipeline pipeline : List.of(script, described)) {
      assertThat(verify(pipeline).toString())
          .startsWith("PASSED")
          .contains(
              "type 2 with no periods, surrogate key sk, version number version, is_current on open rows");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          IS DISTINCT FROM | <> | should have plan =
          BEGIN; | BEGIN; DELETE FROM plans WHERE NOT is_current; | the version of id 1 with a is gone
          FALSE FROM | FALSE, sk = -sk FROM | the version of id 1 with a is gone
          INSERT INTO | UPDATE plans p SET is_current = TRUE FROM feed f WHERE (f.id, f.plan) = (p.id, p.plan); INSERT INTO | is current again
          COALESCE(MAX(p.version), 0) + 1 | LEAST(COALESCE(MAX(p.version), 0) + 1, 2) | the version of id 1 does not grow
          """)
  void aWrongLoadFailsAlsoAsATest(String right, String wrong, String fault) throws IOException {
    Verdict verdict =
        verify(
            Pipeline.of(LOAD.replace(right, wrong))
                .without(Input.RERUN, Input.RETRY, Input.REPEATS));
    Path saved = folder.resolve("bug.slt");
    verdict.save(saved);

    assertThat(verdict.toString()).startsWith("FAILED").contains(fault);
    assertThat(SltFile.read(saved).run().failures()).isNotEmpty();
  }

  @Test
  void aSavedTestPassesOnceItsLoadIsFixed() throws IOException {
    Path saved = folder.resolve("bug.slt");
    verify(Pipeline.of(LOAD.replace("FALSE FROM", "FALSE, sk = -sk FROM"))).save(saved);

    Files.writeString(saved, Files.readString(saved).replace(", sk = -sk", ""));

    assertThat(SltFile.read(saved).run().failures()).isEmpty();
  }

  @Test
  void aFlagThatIsNeverCleared() {
    String load =
        LOAD.replace("= FALSE", "= TRUE")
            .replace("WHERE is_current)", "WHERE EQUAL_NULL(plan, f.plan))");

    assertThat(verify(Pipeline.of(load)).toString()).contains("id 1 has 2 current rows");
  }

  @Test
  void aPeriodThatNothingFillsIsNotOverlooked() {
    assertThatThrownBy(() -> verify(Pipeline.of(LOAD.replace("BOOLEAN", "BOOLEAN, starts DATE"))))
        .hasMessageContaining("no column starts one");
  }

  private static Verdict verify(Pipeline pipeline) {
    return pipeline.seed(1).trials(20).verify();
  }
}
