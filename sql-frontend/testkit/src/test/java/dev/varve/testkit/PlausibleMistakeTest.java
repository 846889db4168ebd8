package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Mistakes after which a pipeline would be right under another reading must not pass. */
class PlausibleMistakeTest {
  private static final String REBUILD =
      """
      CREATE TABLE feed (id INT, plan STRING, town STRING, changed TIMESTAMP_NTZ%s);
      CREATE VIEW plans AS
      SELECT %s, changed AS starts, LEAD(changed) OVER (PARTITION BY id ORDER BY changed) AS ends
      FROM (SELECT DISTINCT * FROM feed) %s;
      """;

  private static final String CLOSE_AND_INSERT =
      """
      CREATE TABLE export (id INT, plan STRING, %1$s DATE);
      CREATE TABLE plans (id INT, plan STRING, %1$s DATE, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ, %2$s BOOLEAN);
      SET now = SYSDATE();
      BEGIN;
      UPDATE plans p SET ends = $now FROM export e WHERE e.id = p.id AND ends IS NULL AND %3$s;
      INSERT INTO plans SELECT *, $now, NULL, FALSE FROM export WHERE id NOT IN (SELECT id FROM plans WHERE ends IS NULL);
      COMMIT;
      """;

  private static final String PLAN_DIFFERS = "e.plan IS DISTINCT FROM p.plan";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      textBlock =
          """
          plan, LEAD(id) OVER (PARTITION BY id ORDER BY changed) IS NOT NULL AS is_current # has is_current = false
          plan, IFF(LEAD(id) OVER (PARTITION BY id ORDER BY changed) IS NULL, 'OLD', 'CURRENT') AS state # has state = OLD
          plan, ROW_NUMBER() OVER (PARTITION BY id ORDER BY changed DESC) AS version # has version = 2, not 1
          plan, 2 * ROW_NUMBER() OVER (PARTITION BY id ORDER BY changed) AS version  # has version = 4, after one with 2
          plan, LEAD(plan) OVER (PARTITION BY id ORDER BY changed) AS prev_plan # but plan was a before
          plan, plan AS prev_plan                # but plan was a before
          plan, plan AS current_plan             # should have current_plan = b
          plan, HASH(id, plan) AS plan_sk        # share the surrogate key plan_sk
          UPPER(plan) AS plan, NULL::STRING AS town # should have town = a, but has NULL
          town AS plan, plan AS town             # should have plan
          """)
  void aColumnThatIsNotWhatItsNameSays(String columns, String fault) throws IOException {
    assertFails(REBUILD.formatted("", "id, " + columns, ""), fault);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      textBlock =
          """
          op CHAR(1),                deleted when op = 'D'
          _fivetran_deleted BOOLEAN, deleted when _fivetran_deleted
          removed STRING,            deleted when removed = 'Y'
          deleted_at TIMESTAMP_NTZ,  deleted when deleted_at is set
          """)
  void aMarkOfDeletionThatIsIgnored(String column, String reading) throws IOException {
    assertFails(REBUILD.formatted(", " + column, "id, plan", ""), reading, "should not exist");
  }

  @Test
  void aCodeThatStartsAVersionWhereItShouldEndOne() throws IOException {
    String changes =
        "QUALIFY HASH(plan, kind = 'closed') IS DISTINCT FROM LAG(HASH(plan, kind = 'closed')) OVER (PARTITION BY id ORDER BY changed)";
    String script =
        REBUILD
            .formatted(", kind STRING", "id, plan", "")
            .replace("DISTINCT * FROM feed", "DISTINCT * FROM feed " + changes);

    assertFails(script, "deleted when kind = 'closed'");
  }

  @Test
  void aMarkOfDeletionThatIsInverted() {
    assertThatThrownBy(
            () ->
                verify(REBUILD.formatted(", is_deleted BOOLEAN", "id, plan", "QUALIFY is_deleted")))
        .hasMessageContainingAll("may be inverted", "Settle it with source.deleted");
    verify(REBUILD.formatted(", is_present BOOLEAN", "id, plan", "QUALIFY is_present"))
        .assertPassed();
  }

  @Test
  void aPartOfTheKeyThatOnlyTheRemovalOfDuplicatesUses() throws IOException {
    String script =
        REBUILD
            .formatted("", "id, plan, town", "")
            .replace(
                "DISTINCT * FROM feed",
                "* FROM feed QUALIFY ROW_NUMBER() OVER (PARTITION BY town, id, changed ORDER BY plan) = 1");

    assertFails(script, "key (id, town)");
  }

  @Test
  void aNumberInThePrimaryKeyThatTheLoadForgets() throws IOException {
    String script =
        REBUILD.formatted(", %1$s INT, PRIMARY KEY (id, %1$s, changed)", "id, %1$s, plan", "");

    assertFails(script.formatted("shop"), "key (id, shop)");
    verify(script.formatted("seq_no")).assertPassed();
  }

  @Test
  void aPartOfTheTargetsPrimaryKeyThatTheLoadForgets() throws IOException {
    String script =
        """
        CREATE TABLE feed (id INT, shop INT NOT NULL, plan STRING, changed TIMESTAMP_NTZ);
        CREATE TABLE plans (id INT, shop INT, plan STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ,
                            PRIMARY KEY (id, shop, starts));
        INSERT OVERWRITE INTO plans SELECT id, %s, plan, changed, LEAD(changed) OVER (PARTITION BY id ORDER BY changed)
        FROM (SELECT DISTINCT * FROM feed);
        """;

    assertFails(script.formatted("shop"), "key (id, shop)");
    verify(script.formatted("HASH(shop)")).assertPassed();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          TRUE                           # p.plan # but no value has changed
          p.plan IS DISTINCT FROM e.plan # e.plan # has prior_plan = b, but plan was a before
          """)
  void aPreviousValueThatATypeOneTableLoses(String condition, String value, String fault)
      throws IOException {
    String script =
        """
        CREATE TABLE export (id INT, plan STRING);
        CREATE TABLE plans (id INT, plan STRING, prior_plan STRING);
        MERGE INTO plans p USING export e ON e.id = p.id
        WHEN MATCHED AND %s THEN UPDATE SET prior_plan = %s, plan = e.plan
        WHEN NOT MATCHED THEN INSERT VALUES (e.id, e.plan, NULL);
        """;

    assertFails(script.formatted(condition, value), fault);
  }

  @Test
  void aSurrogateKeyThatOnlyOpenRowsKeepFromReuse() throws IOException {
    String script =
        """
        CREATE TABLE export (id INT, plan STRING);
        CREATE TABLE plans (%s INT, id INT, plan STRING, starts TIMESTAMP_NTZ, ends TIMESTAMP_NTZ);
        SET now = SYSDATE();
        UPDATE plans p SET ends = $now FROM export e WHERE e.id = p.id AND ends IS NULL AND e.plan IS DISTINCT FROM p.plan;
        INSERT INTO plans SELECT %s, *, $now, NULL FROM export WHERE id NOT IN (SELECT id FROM plans WHERE ends IS NULL);
        """;
    String next =
        "(SELECT NVL(MAX(k), 0) FROM plans WHERE ends IS NULL) + ROW_NUMBER() OVER (ORDER BY id)";

    assertFails(script.formatted("k", next), "share the surrogate key k");
    verify(script.formatted("run_id", "(SELECT COUNT(*) FROM plans)")).assertPassed();
  }

  @Test
  void anEndThatIsNeverOpen() {
    String script =
        REBUILD
            .formatted("", "id, plan", "")
            .replace("LEAD(changed)", "LEAD(changed, 1, SYSDATE()::TIMESTAMP_NTZ)");

    assertThatThrownBy(() -> verify(script)).hasMessageContaining("ends ends the periods of plans");
  }

  @ParameterizedTest
  @ValueSource(strings = {"changed", "changed::DATE", "SYSDATE()", "CURRENT_DATE"})
  void aFarEndThatMovesGetsNoVerdict(String time) {
    String script =
        REBUILD
            .formatted("", "id, plan", "")
            .replace(
                "LEAD(changed)",
                "LEAD(changed, 1, DATEADD(year, 100, %s)::TIMESTAMP_NTZ)".formatted(time));

    assertThatThrownBy(() -> verify(script)).hasMessageContaining("a far date that moves");
  }

  @Test
  void twoFixedFarEnds() throws IOException {
    String window = "OVER (PARTITION BY id ORDER BY changed)";
    String far = "IFF(ROW_NUMBER() %s = 1, '9999-12-31', '9999-12-31 23:59:59')".formatted(window);
    String end = "NVL(LEAD(changed) %s, %s::TIMESTAMP_NTZ)".formatted(window, far);

    assertFails(
        REBUILD.formatted("", "id, plan", "").replace("LEAD(changed) " + window, end), "23:59:59");
  }

  @Test
  void aComparisonThatLosesEachFirstRow() throws IOException {
    assertFails(
        REBUILD.formatted(
            "", "id, plan", "QUALIFY plan <> LAG(plan) OVER (PARTITION BY id ORDER BY changed)"),
        "FAILED with 1 changes in 1 batches",
        "id 1 should exist");
  }

  @Test
  void aHistoryThatNothingFills() {
    String script =
        """
        CREATE TABLE export (id INT PRIMARY KEY, plan STRING);
        CREATE VIEW clean AS SELECT id, LOWER(plan) AS plan FROM export;
        CREATE TABLE plans (id INT, plan STRING, starts DATE, ends DATE);
        """;

    assertThatThrownBy(() -> verify(script))
        .hasMessageContaining("plans looks like the history of clean");
  }

  @Test
  void aDateThatIsNeverCompared() throws IOException {
    assertFails(CLOSE_AND_INSERT.formatted("born", "checked", PLAN_DIFFERS), "should have born");
    verify(CLOSE_AND_INSERT.formatted("load_date", "checked", PLAN_DIFFERS)).assertPassed();
  }

  @Test
  void aFlagOfDeletionThatNothingSets() {
    assertThatThrownBy(
            () -> verify(CLOSE_AND_INSERT.formatted("load_date", "deleted", PLAN_DIFFERS)))
        .hasMessageContainingAll("Nothing sets deleted", "Settle it with source.load");
  }

  @Test
  void noComparisonOfRowsThatStayInTheSource() throws IOException {
    assertFails(CLOSE_AND_INSERT.formatted("load_date", "checked", "TRUE"), "Needs: rerun");
  }

  @Test
  void filesThatPileUpInATableThatNothingEmpties() throws IOException {
    assertFails(
        """
        CREATE STAGE files;
        CREATE TABLE export (id INT, plan STRING);
        CREATE TABLE plans LIKE export;
        CREATE TASK fetch_files SCHEDULE = '1 MINUTE' AS COPY INTO export FROM @files;
        CREATE TASK load_plans AFTER fetch_files AS MERGE INTO plans p USING export e ON e.id = p.id
        WHEN MATCHED THEN UPDATE SET plan = e.plan WHEN NOT MATCHED THEN INSERT VALUES (e.id, e.plan);
        """,
        "each batch is appended",
        "AMBIGUOUS_MERGE");
  }

  @Test
  void aNewVersionOnEachDay() throws IOException {
    assertFails(
        """
        CREATE TABLE export (id INT PRIMARY KEY, plan STRING);
        CREATE TABLE plans (id INT, plan STRING, starts DATE, ends DATE);
        DELETE FROM plans WHERE starts = CURRENT_DATE;
        UPDATE plans SET ends = CURRENT_DATE WHERE ends IS NULL;
        INSERT INTO plans SELECT *, CURRENT_DATE, NULL FROM export;
        """,
        "that day and the next");
  }

  @Test
  void aCorrectionThatLosesByItsPosition() {
    String script =
        """
        CREATE TABLE log (id INT, plan STRING, changed TIMESTAMP_NTZ, lsn INT);
        CREATE VIEW plans AS SELECT id, plan FROM log
        QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY changed DESC, lsn %s) = 1;
        """;

    Pipeline.of(script.formatted("DESC"))
        .with(Input.CORRECTIONS)
        .seed(1)
        .trials(20)
        .verify()
        .assertPassed();
    assertThat(
            Pipeline.of(script.formatted("ASC"))
                .with(Input.CORRECTIONS)
                .seed(1)
                .trials(20)
                .verify()
                .toString())
        .contains("Breaks    corrections");
  }

  @Test
  void aForgottenColumnBehindAFilterThatOnlyListedValuesPass() throws IOException {
    String description =
        """
        setup: |
          CREATE TABLE export (id INT, tier STRING, plan STRING NOT NULL);
          CREATE TABLE plans LIKE export;
        step: |
          MERGE INTO plans p USING (SELECT * FROM export WHERE plan RLIKE 'x+y') e ON e.id = p.id
          WHEN MATCHED THEN UPDATE SET tier = e.tier WHEN NOT MATCHED THEN INSERT ALL BY NAME
        """;
    Path bare = Files.writeString(folder.resolve("bare.yml"), description);
    Path listed =
        Files.writeString(
            folder.resolve("listed.yml"), description + "source: {values: {plan: [xy, xxy]}}");

    assertThatThrownBy(() -> Pipeline.read(bare).verify()).hasMessageContaining("source.values");
    assertThat(Pipeline.read(listed).seed(1).trials(4).verify().toString())
        .contains("should have plan = xxy");
  }

  @Test
  void aLostFirstRowInATableThatOnlyTheStepMakes() throws IOException {
    String description =
        """
        setup: CREATE TABLE feed (id INT, plan STRING, changed TIMESTAMP_NTZ)
        step: CREATE OR REPLACE TABLE plans AS SELECT * FROM feed QUALIFY plan <> LAG(plan) OVER (PARTITION BY id ORDER BY changed)
        """;
    Path file = Files.writeString(folder.resolve("lost.yml"), description);

    assertThat(Pipeline.read(file).seed(1).trials(4).verify().toString())
        .startsWith("FAILED")
        .contains("only a key's second change");
  }

  private void assertFails(String script, String... report) throws IOException {
    Verdict verdict = verify(script);
    Path saved = folder.resolve("bug.slt");

    assertThat(verdict.toString()).startsWith("FAILED").contains(report);
    verdict.save(saved);
    assertThat(SltFile.read(saved).run().failures()).isNotEmpty();
  }

  private static Verdict verify(String script) {
    return Pipeline.of(script)
        .without(Input.LATE, Input.REPLAY, Input.BURSTS, Input.RETRY, Input.TIES)
        .seed(1)
        .trials(4)
        .exhaustive(2)
        .verify();
  }
}
