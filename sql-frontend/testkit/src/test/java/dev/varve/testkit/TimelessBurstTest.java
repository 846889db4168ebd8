package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream may hold two rows of a key, although no time says which is newer. */
class TimelessBurstTest {
  private static final String LOAD =
      """
      CREATE TABLE sightings (tag INT, site STRING);
      CREATE STREAM fresh ON TABLE sightings APPEND_ONLY = TRUE;
      CREATE TABLE birds (tag INT, site STRING);
      MERGE INTO birds b USING (%s) s ON b.tag = s.tag
      WHEN MATCHED THEN UPDATE SET site = s.site
      WHEN NOT MATCHED THEN INSERT VALUES (s.tag, s.site);
      """;
  private static final String EVERY_ROW = "SELECT tag, site FROM fresh";
  private static final String ONE_ROW =
      EVERY_ROW + " QUALIFY ROW_NUMBER() OVER (PARTITION BY tag ORDER BY site) = 1";

  @ParameterizedTest
  @ValueSource(strings = {EVERY_ROW, "SELECT DISTINCT tag, site FROM fresh"})
  void aLoadThatTakesBothRowsFails(String rows) {
    Verdict verdict = pipeline(rows).verify();

    assertThat(verdict.breaks()).hasSize(1).containsKey(Set.of(Input.BURSTS));
    assertThat(verdict.toString()).contains("tag 1 has 2 current rows", "Needs: bursts");
  }

  @ParameterizedTest
  @ValueSource(strings = {ONE_ROW, "SELECT tag, MAX(site) AS site FROM fresh GROUP BY tag"})
  void eitherRowMayWin(String rows) {
    Verdict verdict = pipeline(rows).verify();

    verdict.assertPassed();
    assertThat(verdict.holds()).contains(Input.BURSTS);
  }

  @ParameterizedTest
  @CsvSource({"DESC, PASSED", "ASC, FAILED"})
  void theLastWinsIfTheLoadOrdersByArrival(String direction, String verdict) {
    String script =
        LOAD.replace("sightings (", "sightings (n INT AUTOINCREMENT ORDER, ")
            .formatted(ONE_ROW.replace("BY site", "BY n " + direction));

    assertThat(Pipeline.of(script).seed(1).trials(4).exhaustive(2).verify().toString())
        .startsWith(verdict)
        .contains("the last wins");
  }

  @Test
  void theyCanBeRuledOut() {
    pipeline(EVERY_ROW).without(Input.BURSTS).verify().assertPassed();
  }

  @Test
  void theSavedTestTakesEitherWinner(@TempDir Path folder) throws IOException {
    Path saved = folder.resolve("burst.slt");
    pipeline(EVERY_ROW).verify().save(saved);
    String test = Files.readString(saved);

    assertThat(SltFile.read(saved).run().failures()).isNotEmpty();
    for (String order : Set.of("site ASC", "site DESC")) {
      Files.writeString(saved, test.replace(EVERY_ROW, ONE_ROW.replace("BY site", "BY " + order)));
      assertThat(SltFile.read(saved).run().failures()).isEmpty();
    }
  }

  private static Pipeline pipeline(String rows) {
    return Pipeline.of(LOAD.formatted(rows)).seed(1).trials(4).exhaustive(2);
  }
}
