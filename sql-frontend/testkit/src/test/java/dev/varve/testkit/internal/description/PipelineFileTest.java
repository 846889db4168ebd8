package dev.varve.testkit.internal.description;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testkit.internal.infer.PipelineReader;
import dev.varve.testkit.internal.report.DescriptionWriter;
import dev.varve.testkit.internal.script.InvalidInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineFileTest {
  private static final String YAML =
      """
      setup: |
        CREATE TABLE feed (id INT, tier TEXT, seen DATE);
        CREATE TABLE dim (id INT, tier TEXT, starts DATE, ends DATE);
      step: |
        DELETE FROM dim;
        INSERT INTO dim SELECT id, tier, seen, NULL FROM feed;
      source:
        table: feed
        key: [id]
        time: seen
        load: append
      target:
        table: dim
        valid_from: starts
        valid_to: ends
      inputs: [late]
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          step:            # stpe:               # p.yml:4: stpe: There is no such field. Did you mean "step"?
          load: append     # load: merge         # p.yml:11: source.load: 'merge' is not known here. Choose from append, replace, upsert,
          load: append     # time: seen          # p.yml:11: source.time: This field is given twice.
          load: append     # max_lateness: 1 age # p.yml:11: source.max_lateness: '1 age' is not a number of seconds
          load: append     # load: upsert        # p.yml:16: inputs: late cannot happen with load: upsert
          load: append     # deleted: tier       # p.yml:11: source.deleted: The column tier is VARCHAR, but must be a BOOLEAN, or hold a code
          load: append     # values: {id: [x]}   # p.yml:11: source.values.id: 'x' is not a NUMBER value.
          load: append     # values: {id: [1.5]} # p.yml:11: source.values: The column id does not keep the value 1.5.
          key: [id]        # key: [id            # p.yml:10: This is not valid YAML
          key: [id]        # key: []             # p.yml:9: source.key: Name at least one column.
          key: [id]        # key: [idd]          # p.yml:9: source.key: feed has no column idd. Did you mean ID?
          key: [id]        # key: [seen]         # p.yml:10: source.time: The column seen is already used by source.key.
          time: seen       # time: tier          # p.yml:10: source.time: The column tier is VARCHAR, but must be a DATE or a timestamp.
          table: feed      # table: food         # p.yml:8: source.table: UNKNOWN_OBJECT
          table: feed      # table: feed; DROP x # p.yml:8: source.table: 'feed; DROP x' is not the name of a table.
          table: dim       # table: [a, b]       # p.yml:13: target.table: Expected a single value
          table: dim       # table: dam          # p.yml:13: target.table: After a run of the step: UNKNOWN_OBJECT
          valid_to: ends   # open_end: never     # p.yml:12: target.valid_to: This field needs a value.
          valid_to: ends   # valid_to: finish    # p.yml:15: target.valid_to: dim has no column finish. It has id, tier, starts, ends.
          valid_to: ends   # type: 1             # p.yml:14: target.valid_from: A type 1 table has no versions
          [late]           # [lat]               # p.yml:16: inputs: 'lat' is not known here. Did you mean "late"?
          [late]           # [deletes]           # p.yml:16: inputs: deletes needs source.deleted, or load: upsert.
          [late]           # [[[[[[[[[[[a]]]]]]]]]]] # p.yml:16: Lists and fields may be nested at most 10 deep.
          TABLE dim        # TABEL dim           # p.yml:3:10: SYNTAX_ERROR
          id, tier, seen,  # id, teir, seen,     # p.yml:6:30: UNKNOWN_COLUMN
          """)
  void aMistakeNamesItsLine(String right, String wrong, String message) {
    assertThat(YAML).contains(right);

    assertThatThrownBy(
            () ->
                PipelineReader.read(
                    PipelineFile.parse(Path.of("p.yml"), YAML.replace(right, wrong))))
        .isInstanceOf(InvalidInput.class)
        .hasMessageStartingWith(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          time: seen       # deleted: ~       # time: seen
          key: [id]        # deleted: ~       # key: [id]
          table: dim       # deleted: ~       # table: dim
          tier TEXT, start # plan TEXT, start # tier: plan
          """)
  void whatIsLeftOutIsWorkedOut(String said, String unsaid, String described) {
    String yaml = YAML.replace("NULL FROM", "LEAD(seen) OVER (PARTITION BY id ORDER BY seen) FROM");
    PipelineSpec spec = PipelineFile.parse(Path.of("p.yml"), yaml.replace(said, unsaid));

    assertThat(DescriptionWriter.yaml(spec, PipelineReader.read(spec))).contains(described);
  }

  @Test
  void readsValuesAsTheyAreWritten() {
    SourceSpec source =
        PipelineFile.parse(
                Path.of("p.yml"),
                YAML.replace("load: append", "max_lateness: 2 Weeks\n  values: {tier: [no, 007]}"))
            .sources()
            .get(0);

    assertThat(source.load()).isEqualTo(Load.APPEND);
    assertThat(source.maxLateness()).isEqualTo(Duration.ofDays(14));
    assertThat(source.values().get("tier")).containsExactly("no", "007");
  }

  @Test
  void refusesAnEmptyOrHugeFile(@TempDir Path folder) throws IOException {
    Path huge = Files.writeString(folder.resolve("huge.yml"), "#".repeat(1 << 20) + "\n" + YAML);

    assertThatThrownBy(() -> PipelineFile.parse(Path.of("p.yml"), "# nothing"))
        .hasMessage("p.yml:1: The file is empty.");
    assertThatThrownBy(() -> PipelineFile.read(List.of(huge)))
        .hasMessageEndingWith("may hold at most 1 MiB.");
  }
}
