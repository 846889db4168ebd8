package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** Loads that misread the JSON of a change. */
class EnvelopeTest {
  private static final String HISTORY =
      """
      CREATE TABLE topic (doc VARIANT);
      CREATE VIEW plans AS
      SELECT id, plan, starts, LEAD(starts) OVER (PARTITION BY id ORDER BY starts) AS ends
      FROM (SELECT DISTINCT NVL(doc:after.id, doc:before.id)::INT AS id, doc:after.plan::STRING AS plan,
                   doc:op::STRING AS op, TO_TIMESTAMP_NTZ(doc:ts_us::INT, 6) AS starts FROM topic)
      QUALIFY op <> 'd';
      """;

  @Test
  void theRightReadingPasses() {
    verify(HISTORY).assertPassed();
  }

  @Test
  void aCodeThatDebeziumNeverWritesGetsNoPass() {
    assertThatThrownBy(() -> verify(HISTORY.replace("'d'", "'z'")))
        .hasMessageContainingAll("doc:op = 'z' for a deletion", "source.deleted");
  }

  @Test
  void aUnitOtherThanTheNamedOneGetsNoPass() {
    assertThatThrownBy(() -> verify(HISTORY.replace(", 6)", ", 3)")))
        .hasMessageContainingAll("doc:ts_us with 3 digits of a second", "source.time");
  }

  @Test
  void aKeyFromTheOldImageAloneIsLost() {
    String script = HISTORY.replace("NVL(doc:after.id, doc:before.id)", "doc:before.id");

    assertThat(verify(script).toString()).startsWith("FAILED with 1 changes");
  }

  @Test
  void aStreamOfDocumentsIsNeverUpdatedByKey() {
    String script =
        """
        CREATE TABLE topic (doc VARIANT);
        CREATE STREAM news ON TABLE topic;
        CREATE TABLE plans (id INT, plan STRING);
        MERGE INTO plans p USING (SELECT doc:id::INT AS id, doc:plan::STRING AS plan FROM news) n ON n.id <> p.id
        WHEN MATCHED THEN UPDATE SET plan = n.plan WHEN NOT MATCHED THEN INSERT VALUES (n.id, n.plan);
        """;

    assertThat(verify(script).toString()).startsWith("FAILED").contains("each batch is appended");
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script).seed(1).trials(4).exhaustive(2).verify();
  }
}
