package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stream shows a row that was deleted and inserted again as two changes, not as an update. */
class ReinsertionTest {
  private static final String TABLES =
      """
      CREATE TABLE stalls (stall INT, trader STRING);
      CREATE TABLE copies LIKE stalls;
      CREATE STREAM edits ON TABLE stalls;
      """;
  private static final String BY_HALVES =
      """
      MERGE INTO copies c USING edits e ON e.stall = c.stall
      WHEN MATCHED AND METADATA$ACTION = 'DELETE' AND NOT METADATA$ISUPDATE THEN DELETE
      WHEN MATCHED AND METADATA$ACTION = 'INSERT' AND METADATA$ISUPDATE THEN UPDATE SET trader = e.trader
      WHEN NOT MATCHED THEN INSERT VALUES (e.stall, e.trader);
      """;
  private static final String BY_NET_CHANGE =
      """
      MERGE INTO copies c
      USING (SELECT * FROM edits QUALIFY ROW_NUMBER() OVER (PARTITION BY stall ORDER BY METADATA$ACTION DESC) = 1) e
      ON e.stall = c.stall
      WHEN MATCHED AND e.METADATA$ACTION = 'DELETE' THEN DELETE
      WHEN MATCHED THEN UPDATE SET trader = e.trader
      WHEN NOT MATCHED THEN INSERT VALUES (e.stall, e.trader);
      """;

  @Test
  void byDefaultAFailureIsACaution() {
    assertThat(pipeline(BY_HALVES).verify().toString())
        .startsWith("PASSED")
        .contains(
            "Not tried markers, null_keys, reinserts",
            "Caution: it fails if a row is deleted and inserted again");
    assertThat(pipeline(BY_NET_CHANGE).verify().toString()).doesNotContain("Caution");
  }

  @Test
  void aLoadThatTrustsTheUpdateFlagLosesTheKey(@TempDir Path folder) throws IOException {
    Verdict verdict = pipeline(BY_HALVES).with(Input.REINSERTS).verify();
    Path saved = folder.resolve("bug.slt");
    verdict.save(saved);

    assertThat(verdict.toString())
        .contains("In batch 2 a changed row was deleted and inserted again.")
        .contains("Breaks    reinserts (2 changes)");
    assertThat(SltFile.read(saved).run().failures()).isNotEmpty();
  }

  @Test
  void aLoadOfNetChangesHolds() {
    assertThat(pipeline(BY_NET_CHANGE).with(Input.REINSERTS).verify().holds())
        .contains(Input.REINSERTS);
  }

  private static Pipeline pipeline(String load) {
    return Pipeline.of(TABLES + load).seed(1).trials(20);
  }
}
