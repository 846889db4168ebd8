package dev.varve.cli;

import static dev.varve.cli.Run.varve;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that take a pipeline file, and the tests that come of one. */
class VerifyCommandTest {
  private static final String BUG = "d.tier <> f.tier";
  private static final String FIX = "d.tier IS DISTINCT FROM f.tier";
  private static final String PIPELINE =
      """
      setup: |
        CREATE TABLE f (id INT, tier TEXT, seen TIMESTAMP);
        CREATE TABLE d (id INT, tier TEXT, starts TIMESTAMP, ends TIMESTAMP);
      step: |
        UPDATE d SET ends = seen FROM f

        WHERE d.id = f.id AND ends IS NULL AND d.tier <> f.tier;
        INSERT INTO d SELECT *, NULL FROM f WHERE id NOT IN (SELECT id FROM d WHERE ends IS NULL);
      source: {table: f, key: id, time: seen, load: replace}
      target: {table: d, valid_from: starts, valid_to: ends}
      inputs: [nulls]
      """;

  private static final String SCRIPT =
      """
      CREATE TABLE f (id INT, tier TEXT, seen TIMESTAMP);
      CREATE TABLE d (id INT, tier TEXT, starts TIMESTAMP, ends TIMESTAMP);
      UPDATE d SET ends = seen FROM f
      WHERE d.id = f.id AND ends IS NULL AND d.tier <> f.tier;
      INSERT INTO d SELECT *, NULL FROM f WHERE id NOT IN (SELECT id FROM d WHERE ends IS NULL);
      """;

  @TempDir Path folder;

  @Test
  void aScriptGetsAVerdictForEachInputInEveryFormat() throws IOException {
    Path report = folder.resolve("report.xml");

    Run run =
        varve("verify", script(SCRIPT), "--trials", 20, "--format", "json", "--junit", report);

    JsonNode json = new ObjectMapper().readTree(run.out());
    assertThat(run.status()).isEqualTo(1);
    assertThat(json.get("breaks").findValuesAsText("name"))
        .containsExactly("late", "bursts", "nulls", "replay");
    assertThat(json.at("/breaks/0/blame").asText()).endsWith("load.sql:3.");
    assertThat(json.get("holds").toString()).contains("in order", "repeats", "retry");
    assertThat(report).content().contains("failures=\"4\"", "name=\"late\"", "<skipped/>");
  }

  @Test
  void thePageHoldsTheTargetAfterEachBatch() throws IOException {
    Path page = folder.resolve("page.html");

    Run run = varve("verify", script(SCRIPT), "--trials", 20, "--html", page);

    String data = Files.readString(page).split("application/json\">|</script>", -1)[1];
    JsonNode late = new ObjectMapper().readTree(data).at("/replays/0");
    assertThat(run.status()).isEqualTo(1);
    assertThat(late.get("name").asText()).isEqualTo("late");
    assertThat(late.at("/batches/0").findValuesAsText("faulty")).containsExactly("false", "false");
    assertThat(late.at("/batches/1/sides/1").findValuesAsText("faulty"))
        .containsExactly("false", "true");
  }

  @Test
  void thePageNeverReplacesThePipeline() throws IOException {
    Path script = script(SCRIPT);

    assertThat(varve("verify", script, "--html", script).err()).contains("would overwrite");
    assertThat(script).hasContent(SCRIPT);
  }

  @Test
  void inputsThatCannotOccurAreLeftOutAndListed() throws IOException {
    Run run =
        varve("verify", script(SCRIPT), "--trials", 20, "--without", "late,replay,bursts,nulls");

    assertThat(run.status()).isEqualTo(0);
    assertThat(run.out()).contains("Not tried late, replay, bursts, nulls, ");
  }

  @Test
  void aDescriptionGivesTheScriptsVerdict() throws IOException {
    Path script = script(SCRIPT);
    Path described = write(varve("verify", script, "--describe").out());

    assertThat(varve("verify", described, "--seed", 1, "--trials", 20))
        .isEqualTo(varve("verify", script, "--seed", 1, "--trials", 20));
  }

  @Test
  void whatIsUnclearNamesTheOptionThatSettlesIt() throws IOException {
    Path twins =
        script(
            SCRIPT + SCRIPT.substring(SCRIPT.indexOf("CREATE TABLE d")).replaceAll("\\bd\\b", "e"));

    Run unclear = varve("verify", twins, "--describe");

    assertThat(unclear.status()).isEqualTo(2);
    assertThat(unclear.err())
        .endsWith("Each of d, e could be the target. Settle it with --target.\n");
    assertThat(varve("verify", twins, "--target", "e", "--describe").out())
        .contains("target e: type 2");
    assertThat(varve("verify", twins, "--target", "e", "--key", "di").err())
        .contains("--key: f has no column di.");
    assertThat(varve("verify", script("SELECT 1;")).err()).endsWith("Settle it with --source.\n");
  }

  @Test
  void dimensionsOfOneSourceEachGetAVerdict() throws IOException {
    String load = SCRIPT.substring(SCRIPT.indexOf("CREATE TABLE d")).replaceAll("\\bd\\b", "e");
    Path twins = script(SCRIPT + load.replace("<>", "IS DISTINCT FROM"));

    Run run = varve("verify", twins, "--trials", 5, "--without", "late,replay,bursts");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out())
        .containsSubsequence("FAILED", "target d: type 2", "PASSED", "target e: type 2");
  }

  @Test
  void aTargetWithNoVerdictHidesNoFailureOfAnother() throws IOException {
    String load = SCRIPT.substring(SCRIPT.indexOf("CREATE TABLE d")).replaceAll("\\bd\\b", "e");
    Path twins = script(SCRIPT + load.replace("<>", "IS DISTINCT FROM") + "The end");

    Run run = varve("verify", twins, "--trials", 5, "--without", "late,replay,bursts");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).contains("target d: type 2").doesNotContain("PASSED");
    assertThat(run.err()).contains("No verdict on e: ", "SYNTAX_ERROR");
  }

  @Test
  void targetsWithSourcesOfTheirOwnEachGetAVerdictAndTheFailureComesFirst() throws IOException {
    Path both =
        script(
            SCRIPT.replace("d.tier <> f.tier", "d.tier IS DISTINCT FROM f.tier")
                + SCRIPT.replaceAll("\\bd\\b", "e").replaceAll("\\bf\\b", "g"));

    Run text = varve("verify", both, "--trials", 5, "--without", "late,replay,bursts");
    Run json =
        varve("verify", both, "--trials", 5, "--without", "late,replay,bursts", "--format", "json");

    assertThat(text.status()).isEqualTo(1);
    assertThat(text.out())
        .containsSubsequence("FAILED", "target e:", "PASSED", "target d:")
        .doesNotContain("but not judged");
    assertThat(new ObjectMapper().readTree(json.out()).get("targets").findValuesAsText("target"))
        .containsExactly("e", "d");
    assertThat(varve("verify", both, "--describe").err()).endsWith("Settle it with --target.\n");
  }

  private Path script(String sql) throws IOException {
    return Files.writeString(folder.resolve("load.sql"), sql);
  }

  @Test
  void aSavedCounterexampleFailsUntilItIsFixed() throws IOException {
    Path saved = folder.resolve("bug.slt");
    Path report = folder.resolve("report.xml");

    Run verify = varve("verify", write(PIPELINE), "--seed", 1, "--save", saved);
    assertThat(verify.status()).isEqualTo(1);
    assertThat(verify.out()).startsWith("FAILED with 2 changes in 2 batches\n");

    Run broken = varve("test", saved, "--junit", report);
    assertThat(broken.status()).isEqualTo(1);
    assertThat(broken.out()).contains("The query gave other rows.").endsWith(" passed, 1 failed\n");
    assertThat(report).content().contains("tests=\"1\" failures=\"1\"", "<failure message=");

    Files.writeString(saved, Files.readString(saved).replace(BUG, FIX));
    Run fixed = varve("test", folder);
    assertThat(fixed.status()).isEqualTo(0);
    assertThat(fixed.out()).endsWith(" passed, 0 failed\n");
  }

  @Test
  void aPassSavesNothing() throws IOException {
    Path saved = folder.resolve("bug.slt");
    Run run = varve("verify", write(PIPELINE.replace(BUG, FIX)), "--trials", 20, "--save", saved);

    assertThat(run.status()).isEqualTo(0);
    assertThat(run.out()).startsWith("PASSED 20 trials, and all 175 feeds of up to 3 changes\n");
    assertThat(saved).doesNotExist();
  }

  @Test
  void badInputIsNotAFault() throws IOException {
    Path file = write(PIPELINE.replace("[nulls]", "[nils]"));

    assertThat(varve("verify", file))
        .isEqualTo(
            new Run(
                2,
                "",
                "varve: "
                    + file
                    + ":11: inputs: 'nils' is not known here. Choose from late, replay, bursts, repeats, nulls, deletes, same_day, corrections, markers, rerun, retry, ties, null_keys, reinserts.\n"));
    assertThat(varve("verify", write(PIPELINE), "--trials", 0).status()).isEqualTo(2);
    assertThat(varve("verify", file, "--save", file).err())
        .contains("would overwrite the pipeline");
    assertThat(varve("verify", folder.resolve("none.yml")).status()).isEqualTo(2);
    assertThat(varve("bench", file, "--sizes", 10).status()).isEqualTo(2);
    assertThat(varve("test", folder).err()).startsWith("varve: There are no .slt files under");
  }

  @Test
  void benchTimesEachSize() throws IOException {
    Run run = varve("bench", write(PIPELINE), "--sizes", "50,200", "--batch", 5, "--format", "csv");

    assertThat(run.status()).isEqualTo(0);
    assertThat(run.out())
        .matches(
            "stored_changes,batch,pipeline_ms,apply_changes_ms\n50,5,[\\d.,]+\n200,5,[\\d.,]+\n");
    assertThat(run.err()).startsWith("The pipeline's cost ");
  }

  @Test
  void benchDoesNotTimeAWrongAnswer() throws IOException {
    Run run = varve("bench", write(PIPELINE.replace(BUG, "FALSE")), "--sizes", 50, "--batch", 5);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).startsWith("FAILED: d is wrong");
  }

  private Path write(String yaml) throws IOException {
    return Files.writeString(folder.resolve("pipeline.yml"), yaml);
  }
}
