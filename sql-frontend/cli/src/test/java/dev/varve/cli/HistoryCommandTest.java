package dev.varve.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryCommandTest {
  private static final String FEED =
      """
      Id,Tier,Price,At
      10,basic,5,2026-01-01
      9,gold,7.25,2026-02-01
      9,basic,5.5,2026-01-01
      9,basic,5.5,2026-01-15
      """;

  @TempDir Path folder;

  @Test
  void changesInAnyOrderGiveOneHistory() {
    List<String> rows = new ArrayList<>(FEED.lines().skip(1).toList());
    for (int seed = 0; seed < 5; seed++) {
      Collections.shuffle(rows, new Random(seed));

      assertThat(
              history("Id,Tier,Price,At\n" + String.join("\n", rows), "--key id --time at").out())
          .isEqualTo(
              """
              Id,Tier,Price,At,valid_from,valid_to
              9,basic,5.5,2026-01-15,2026-01-01,2026-02-01
              9,gold,7.25,2026-02-01,2026-02-01,
              10,basic,5,2026-01-01,2026-01-01,
              """);
    }
  }

  @Test
  void theTimeIsTheFirstColumnThatIsNotEmpty() {
    String feed = "id,v,made,changed\n1,a,2026-01-01,\n1,b,2026-01-01,2026-01-02 10:00:00\n";

    assertThat(
            history(
                    feed,
                    "--key id --time changed,made --except made,changed --open-end 9999-12-31")
                .out())
        .isEqualTo(
            """
            id,v,valid_from,valid_to
            1,a,2026-01-01 00:00:00,2026-01-02 10:00:00
            1,b,2026-01-02 10:00:00,9999-12-31 00:00:00
            """);
  }

  @ParameterizedTest
  @CsvSource({"gone,false,true", "gone,,1", "gone,U,D", "gone,,2026-01-02", "'gone=x,y',z,Y"})
  void aDeletionEndsAVersion(String option, String kept, String deleted) {
    String feed =
        "id,at,gone\n1,2026-01-01,%s\n1,2026-01-02,%s\n"
            .formatted(kept == null ? "" : kept, deleted);

    assertThat(history(feed, "--key id --time at --except at,gone --deleted " + option).out())
        .isEqualTo("id,valid_from,valid_to\n1,2026-01-01,2026-01-02\n");
  }

  @Test
  void tracksBreaksTiesAndLooksBack() {
    String feed =
        """
        id,tier,note,valid_from,seq
        1,a,x,2026-01-01,1
        1,a,y,2026-01-02,2
        1,c,z,2026-01-03,10
        1,b,z,2026-01-03,9
        """;
    String options =
        "--key id --time valid_from --tie-break seq --except seq --track tier --as-of ";

    assertThat(history(feed, options + "2026-01-02T23:59").out())
        .endsWith("valid_to\n1,a,y,2026-01-01,2026-01-03\n");
    assertThat(history(feed, options + "2026-01-03").out())
        .endsWith("valid_to\n1,c,z,2026-01-03,\n");
  }

  @Test
  void theZoneOfTheFileIsThatOfTheArguments() {
    String feed = "id,v,at\n1,a,2026-01-01 00:00\n1,b,2026-01-02 00:00\n";
    String options =
        "--key id --time at --except at --time-zone Asia/Tokyo --as-of 2026-01-01T23:00";

    assertThat(history(feed, options).out())
        .endsWith("valid_to\n1,a,2025-12-31 15:00:00+00:00,2026-01-01 15:00:00+00:00\n");
    assertThat(history(feed, options + "Z").out())
        .endsWith("valid_to\n1,b,2026-01-01 15:00:00+00:00,\n");
  }

  @Test
  void snapshotsAreMatchedByColumnNameWhateverTheirOrderAndSpelling() throws IOException {
    Path january = file("2026-01-01.csv", "Id,Unit Price,Code\n1,2.50,7\n2,3.00,8\n");
    Path february = file("export_20260201.csv", "unit_price;CODE;ID\n2,5;7;1.0\n");
    Path march = file("day=2026-03-01/part.csv", "Id,Unit Price,Code,Note\n1,2.5,7,\n2,3,8,back\n");

    Run run =
        Run.varve("history", march, january, february, "--key=id", "--snapshots", "--format=csv");

    assertThat(run.out())
        .isEqualTo(
            """
            Id,Unit Price,Code,Note,valid_from,valid_to
            1,2.5,7,,2026-01-01,
            2,3,8,,2026-01-01,2026-02-01
            2,3,8,back,2026-03-01,
            """);
    assertThat(run.err()).contains("part.csv: the columns change (new: Note; gone: none)");
  }

  @Test
  void aSnapshotNamesBothLinesOfARepeatedKey() throws IOException {
    Path snapshot = file("2026-01-01.csv", "id,v\n1,a\n2,a\n1,b\n");

    assertThat(Run.varve("history", snapshot, "--key=id", "--snapshots").err())
        .contains("id = 1 more than once", "2026-01-01.csv, line 2", "2026-01-01.csv, line 4");
  }

  @Test
  void twoSnapshotsOfOneDateMustAgree() throws IOException {
    Path first = file("a-2026-01-01.csv", "id\n1\n2\n");
    Path second = file("b-2026-01-01.csv", "id\n1\n");

    assertThat(Run.varve("history", first, second, "--key=id", "--snapshots").err())
        .contains(
            "disagrees about id = 2",
            "a-2026-01-01.csv, line 3",
            "b-2026-01-01.csv, which lacks it");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          9,x,1,2026-02-01  | --key id --time at             | standard input, line 3~  standard input, line 6
          ,x,1,2026-03-01   | --key id --time at             | standard input, line 6: The key Id is empty
          9,x,1,            | --key id --time at             | line 6: The row has no time in At
          9,x,1,soon        | --key id --time at             | line 6: Column At: 'soon' is not a date or time
          9,x,1,03/04/2026  | --key id --time at             | Set --date-order dmy or --date-order mdy
          9,x               | --key id --time at             | line 6: The row has 2 fields, but line 1 has 4. Mend it, or set --ragged
          9,x,1,2026-03-01 00:00:00.0000001 | --key id --time at | line 6: The time is finer than a microsecond
          ``                | --key idd --time at            | Did you mean "Id"?
          ``                | --key id                       | Give either --time
          ``                | --key id --snapshots           | there is no date in '-'
          ``                | --key id --time at --deleted tier | line 2: Does 'basic' mark a deletion?
          ``                | --key id --time at --open-end 2026-02-01 | which is not before --open-end
          ``                | --key id --time at --as-of 1/2/2026 | '1/2/2026' is not a time such as
          ``                | --key id --time at --encoding x | --encoding x is not valid
          """)
  void badInputNamesCauseAndPlaceAndPrintsNoResult(String lastRow, String options, String message) {
    Run run = history(FEED + lastRow, options);

    assertThat(run.err()).contains(message.replace('~', '\n'));
    assertThat(run.out()).isEmpty();
    assertThat(run.status()).isEqualTo(2);
  }

  @Test
  void theTimelineStaysOutOfDataForPrograms() {
    Run drawn = Run.withInput(FEED, "history", "-", "--key=id", "--time=at", "--timeline");
    Run both = history(FEED, "--key id --time at --timeline");

    assertThat(drawn.out()).containsPattern("(?m)^9 +\\[basic, 5.5=+\\[gold, 7.25=+>$");
    assertThat(both.out()).isEqualTo(history(FEED, "--key id --time at").out());
    assertThat(both.err()).contains(drawn.out());
  }

  @Test
  void cellTextCannotBecomeMarkup() throws IOException {
    Path page = folder.resolve("page.html");

    Run.withInput(
        "id,<i>,at\n</script><b>,<!--{{data}},2026-01-01",
        "history",
        "-",
        "--key=id",
        "--time=at",
        "--html",
        page);

    assertThat(Files.readString(page))
        .contains("\\u003C/script>\\u003Cb>")
        .doesNotContain("<b>", "<i>", "<!--");
  }

  @ParameterizedTest
  @CsvSource({"9999-12-31", "1970-01-01", "0001-01-01", "9999-12-31T00:00:00Z"})
  void aStandInForNeverDeletesNothing(String never) {
    String feed = "id,at,gone\n1,2026-01-01," + never + "\n";

    assertThat(history(feed, "--key id --time at --deleted gone").err())
        .contains("line 2", "--null-if");
    assertThat(history(feed, "--key id --time at --deleted gone --null-if " + never).out())
        .endsWith("1,2026-01-01,,2026-01-01,\n");
  }

  @Test
  void aTieBreakThatIsTextIsPointedOut() {
    String feed = "id,at,n\n1,2026-01-01,9\n1,2026-01-01,10\n";

    assertThat(history(feed, "--key id --time at --tie-break n").err()).isEmpty();
    assertThat(history(feed, "--key id --time at --tie-break n --text n").err())
        .contains("compares n as text");
    assertThat(
            history(feed + "2,2026-01-01,1\n3,2026-01-01,1x\n", "--key id --time at --tie-break n")
                .err())
        .contains("line 5: Column n: '1x' is not a plain number");
  }

  @Test
  void tiesAreBrokenBySeveralColumnsAndThenByLine() {
    String feed =
        "id,v,at,lsn,seq\n1,a,2026-01-01,9,3\n1,b,2026-01-01,10,2\n1,c,2026-01-01,10,2\n1,d,2026-01-01,10,1\n";
    String options = "--key id --time at --except at,lsn,seq ";

    assertThat(history(feed, options + "--tie-break lsn,seq").err())
        .contains("line 3", "line 4", "--line-order");
    assertThat(history(feed, options + "--tie-break lsn,seq --line-order").out())
        .endsWith("\n1,c,2026-01-01,\n");
    assertThat(history(feed, options + "--line-order").out()).endsWith("\n1,d,2026-01-01,\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %s                         | --time source.ts
          {"schema":{},"payload":%s} | --time source.ts
          {"value":%s}               | --time source.ts --record value.after,value.before
          """)
  void anEnvelopeGivesItsRow(String wrapper, String options) {
    String feed =
        """
        {"before":null,"after":{"id":1,"city":"Oslo"},"op":"c","source":{"ts":"2026-01-01","lsn":1}}
        {"before":{"id":1},"after":{"id":1,"city":"Oslo"},"op":"u","source":{"ts":"2026-01-02","lsn":2}}
        {"before":{"id":1},"after":null,"op":"d","source":{"ts":"2026-01-03","lsn":3}}
        """
            .lines()
            .map(record -> wrapper.replace("%s", record))
            .collect(joining("\n"));

    assertThat(history(feed, "--key id --deleted op=d --except op,source.ts " + options))
        .isEqualTo(new Run(0, "id,city,valid_from,valid_to\n1,Oslo,2026-01-01,2026-01-03\n", ""));
  }

  @Test
  void aKeyMayBeAnObject() {
    assertThat(
            history("{\"id\":{\"oid\":1},\"at\":\"2026-01-01\"}", "--key id --time at --except at")
                .out())
        .endsWith("\n\"{\"\"oid\"\":1}\",2026-01-01,\n");
  }

  @Test
  void aNestedFieldIsNamedByItsPath() {
    assertThat(
            history(
                    "{\"user\":{\"id\":1,\"tier\":\"a\"},\"at\":\"2026-01-01\"}",
                    "--key user.id --time at --except at")
                .out())
        .isEqualTo("user.id,user.tier,valid_from,valid_to\n1,a,2026-01-01,\n");
  }

  @Test
  void anEmptyKeyIsBadUsage() {
    assertThat(history(FEED, "--key , --time at"))
        .isEqualTo(new Run(2, "", "varve: --key names no column.\n"));
  }

  @Test
  void thePageNeverReplacesAnInput() throws IOException {
    Path feed = file("feed.csv", FEED);

    assertThat(Run.varve("history", feed, "--key=id", "--time=at", "--html", feed).status())
        .isEqualTo(2);
    assertThat(feed).hasContent(FEED);
  }

  private static Run history(String input, String options) {
    return Run.withInput(input, (Object[]) ("history - --format csv " + options).split(" "));
  }

  private Path file(String name, String text) throws IOException {
    Path path = folder.resolve(name);
    Files.createDirectories(path.getParent());
    return Files.writeString(path, text);
  }
}
