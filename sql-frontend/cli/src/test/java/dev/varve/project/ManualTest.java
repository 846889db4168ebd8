package dev.varve.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs what the README and the manual show, through the command line, as a reader would. */
class ManualTest {
  private static final Path ROOT = Path.of("../..").toAbsolutePath().normalize();
  private static final Pattern SQL = Pattern.compile("(?ms)^```sql\n(.*?)^```$");

  /** A table straight after SQL, which its header in capitals tells from a grammar. */
  private static final Pattern RESULT =
      Pattern.compile("(?m)^```\n\n```text\n([A-Z_$]+ +\\| [^`]*)^```$");

  private static final Pattern TRANSCRIPT =
      Pattern.compile("(?ms)^\\$ \\./varve (.*?)\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^|[ `])(?:\\./)?varve ([a-z]+)([^`\n]* --[^`\n]*)");
  private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");
  private static final Pattern LINK = Pattern.compile("\\]\\(([^):#]+)[^)]*\\)");

  private record Ended(int status, String printed) {}

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      List<Path> manual = docs.filter(file -> file.toString().endsWith(".md")).sorted().toList();
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), manual.stream());
    }
  }

  static List<Path> pagesWithSql() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : pages().toList()) {
      if (!matches(SQL, page).isEmpty()) {
        pages.add(page);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("pagesWithSql")
  void theSqlOfAPageRunsFromTopToBottomAndGivesTheRowsShown(Path page, @TempDir Path folder)
      throws Exception {
    Files.write(
        folder.resolve("page.sql"),
        matches(SQL, page).stream().map(block -> block.group(1) + ";").toList());

    Ended run = varve(folder, "run --clock 2026-01-01 --format table page.sql");

    assertThat(run.status()).as(run.printed()).isZero();
    for (MatchResult shown : matches(RESULT, page)) {
      assertThat(run.printed()).contains(shown.group(1));
    }
  }

  @Test
  void theFirstExampleRunsAndItsTwoWaysAgree() throws Exception {
    Ended run = varve(ROOT, "run --format csv examples/late_arrivals.sql");

    assertThat(run.status()).as(run.printed()).isZero();
    assertThat(run.printed())
        .contains("after late rows,Grace,pro,2025-05-01,2025-09-01", "ROWS_THAT_DIFFER\n0\n");
  }

  @Test
  void theLoadingExampleGoesFromFilesToADimension() throws Exception {
    Ended run = varve(ROOT, "run --clock 2026-03-01 --format csv examples/loading/pipeline.sql");

    assertThat(run.status()).as(run.printed()).isZero();
    assertThat(run.printed())
        .contains("customers_2026-03-03.csv.gz,Load failed")
        .endsWith(
            """
            ID,NAME,PLAN,VALID_FROM,VALID_TO
            1,"Lovelace, Ada",free,2026-03-01 09:00:00,2026-03-02 10:00:00
            1,"Lovelace, Ada",pro,2026-03-02 10:00:00,
            2,"Hopper, Grace",pro,2026-03-01 09:30:00,
            3,"Noether, Emmy",free,2026-03-02 12:00:00,
            """);
  }

  /** Timings differ from run to run, so {@code bench} is left to the check of options. */
  @Test
  void transcriptsShowWhatIsPrinted() throws Exception {
    List<MatchResult> transcripts =
        matchesInAllPages(TRANSCRIPT).stream()
            .filter(shown -> !shown.group(1).startsWith("bench"))
            .toList();

    assertThat(transcripts).isNotEmpty();
    for (MatchResult shown : transcripts) {
      assertThat(varve(ROOT, shown.group(1)).printed()).isEqualTo(shown.group(2));
    }
  }

  @Test
  void everyOptionShownWithACommandExists() throws Exception {
    Map<String, String> help = new HashMap<>();
    for (MatchResult command : matchesInAllPages(COMMAND)) {
      String name = command.group(1);
      if (!help.containsKey(name)) {
        help.put(name, varve(ROOT, name + " --help").printed());
      }
      assertThat(help.get(name))
          .as(command.group())
          .contains(OPTION.matcher(command.group(2)).results().map(MatchResult::group).toList());
    }
    assertThat(help).containsKeys("history", "verify");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFilesAndTheReadmeListsThePage(Path page) throws IOException {
    assertThat(matches(LINK, page))
        .allSatisfy(link -> assertThat(page.resolveSibling(link.group(1))).exists());
    if (!page.getParent().equals(ROOT)) {
      assertThat(ROOT.resolve("README.md"))
          .content(UTF_8)
          .contains("(docs/" + page.getFileName() + ")");
    }
  }

  private static List<MatchResult> matchesInAllPages(Pattern pattern) throws IOException {
    List<MatchResult> all = new ArrayList<>();
    for (Path page : pages().toList()) {
      all.addAll(matches(pattern, page));
    }
    return all;
  }

  private static List<MatchResult> matches(Pattern pattern, Path page) throws IOException {
    return pattern.matcher(Files.readString(page).replace("\r\n", "\n")).results().toList();
  }

  private static Ended varve(Path folder, String arguments)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    command.addAll(List.of(arguments.split(" ", -1)));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String printed =
        new String(process.getInputStream().readAllBytes(), UTF_8).replace("\r\n", "\n");
    return new Ended(process.waitFor(), printed);
  }
}
