package dev.varve.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckCommandTest {
  private static final String SOUND =
      """
      Id;"Tier ""x"" (from)";From;To
      1;basic;01.01.2026;01.02.2026
      1;gold;01.03.2026;31.12.9999
      """;

  @TempDir Path folder;

  @Test
  void aSoundHistoryPasses() {
    assertThat(check(SOUND)).isEqualTo(new Run(0, "", "Rows checked: 2. Problems found: 0.\n"));
  }

  @Test
  void eachFaultIsARow() {
    Run run =
        check(
            SOUND
                + "1;x;15.01.2026;20.01.2026\n2;x;02.01.2026;01.01.2026\n;x;01.01.2026;NULL\n3;x;;\n",
            "--format=csv");

    assertThat(problems(run))
        .containsExactlyInAnyOrder("OVERLAP", "EMPTY_PERIOD", "NULL_KEY", "NULL_START");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void aGapIsAFaultOnRequest() {
    assertThat(problems(check(SOUND, "--no-gaps", "--format=csv"))).containsExactly("GAP");
  }

  @Test
  void currentVersionsAreComparedWithTheSource() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("now.csv"), "\"TIER \"\"X\"\" (FROM)\",id\nsilver,1\ngold,2\n");

    Run run = check(SOUND, "--against", source, "--open-end=9999-12-31", "--format=csv");

    assertThat(problems(run)).containsExactlyInAnyOrder("STALE", "MISSING");
    assertThat(run.err()).doesNotContain("--open-end");
    assertThat(check(SOUND, "--against", source).err()).contains("9999-12-31", "--open-end");
  }

  @Test
  void inclusiveEndsMeetTheNextDay() {
    String sound =
        ",id,from,to\n0,1,2026-01-01,2026-01-31\n1,1,2026-02-01,2026-02-01\n2,1,2026-02-02,\n";
    Run drawn = check(sound, "--inclusive", "--no-gaps", "--timeline");

    assertThat(drawn.status()).isZero();
    assertThat(drawn.out()).doesNotContain(".", "!", "#");
    assertThat(
            problems(
                check(
                    sound
                        .replace("01-31", "02-01")
                        .replace("1,1,2026-02-01,2026-02-01\n", "")
                        .replace("02-02", "02-01"),
                    "--inclusive",
                    "--format=csv")))
        .containsExactly("OVERLAP");
  }

  @Test
  void drawsGapsAndOverlaps() {
    Path page = folder.resolve("page.html");

    Run run = check(SOUND + "1;x;15.01.2026;25.01.2026\n;x;;\n", "--timeline", "--html", page);

    assertThat(run.out()).containsPattern("(?m)^1 +\\[basic=+#+=+\\)\\.+\\[gold=+>$");
    assertThat(page).content().contains("\"problem\":\"OVERLAP\"");
  }

  private static Run check(String input, Object... options) {
    Stream<String> fixed = Stream.of("check", "-", "--key=id", "--from=from", "--to=to");
    return Run.withInput(input, Stream.concat(fixed, Stream.of(options)).toArray());
  }

  private static List<String> problems(Run run) {
    return run.out().lines().skip(1).map(line -> line.split(",", 2)[0]).toList();
  }
}
