package dev.varve.project;

import static dev.varve.project.Manual.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import dev.varve.cli.CommandProcess;
import dev.varve.cli.CommandProcess.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs what the README and the manual show, through the command line, as a reader would. */
class ManualTest {
  private static final Pattern CLOCK = Pattern.compile("`varve run (--clock [^ `]+)`");

  /** One row, in a comment after its query. */
  private static final Pattern ROW = Pattern.compile("(?m)^(?:SELECT|CALL) .*; +-- (.*)$");

  /** A table straight after SQL, which its header in capitals tells from a grammar. */
  private static final Pattern RESULT =
      Pattern.compile("(?m)^```\n\n```text\n([A-Z_$]+ +\\| [^`]*)^```$");

  private static final Pattern TRANSCRIPT =
      Pattern.compile("(?ms)^\\$ \\./varve (.*?)\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)(?:^|[ `])(?:\\./)?varve ([a-z]+)([^`\n]* --[^`\n]*)");
  private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");
  private static final Pattern LINK = Pattern.compile("\\]\\(([^):#]*)(?:#([^)]+))?\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @TempDir static Path folder;
  private static CommandProcess commandLine;

  @BeforeAll
  static void start() throws IOException {
    Manual.copyExamples(folder);
    commandLine = new CommandProcess(Manual.java(CommandProcess.class), folder);
  }

  @AfterAll
  static void stop() throws IOException {
    commandLine.close();
  }

  static List<Path> pagesWithSql() throws IOException {
    return Manual.pagesWith("sql");
  }

  @ParameterizedTest
  @MethodSource("pagesWithSql")
  void theSqlOfAPageRunsFromTopToBottomAndGivesTheRowsShown(Path page) throws Exception {
    Files.writeString(folder.resolve("page.sql"), String.join("", Manual.blocks("sql", page)));
    String clock =
        Manual.firstGroups(CLOCK, page).stream().map(one -> one + " ").findFirst().orElse("");

    Ended run = varve("run " + clock + "page.sql");

    assertThat(run.status()).as(run.printed()).isZero();
    for (String table : Manual.firstGroups(RESULT, page)) {
      assertThat(run.printed()).contains(table);
    }
    Iterator<String> rows =
        run.printed().lines().map(row -> row.strip().replaceAll(" +\\| +", ", ")).iterator();
    for (String shown : Manual.firstGroups(ROW, page)) {
      assertThat(Iterators.contains(rows, shown)).as("%s in%n%s", shown, run.printed()).isTrue();
    }
  }

  /** The checks of the Python package and of dbt run their own commands, with a server. */
  static List<String> commands() throws IOException {
    List<String> commands = new ArrayList<>();
    for (Path page : Manual.pages()) {
      Manual.blocks("sh", page).stream()
          .flatMap(String::lines)
          .filter(line -> line.matches("(\\./)?varve (?!serve|.*--dbt).*"))
          .forEach(line -> commands.add(line.replaceFirst("^\\./", "").replaceFirst(" +#.*", "")));
    }
    return commands.stream().distinct().toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  @DisabledOnOs(OS.WINDOWS)
  void aCommandRunsAsAShellReadsIt(String command) throws Exception {
    String printsWords = "varve() { printf '%s\\n' \"$@\"; }; " + command;
    List<String> words =
        Manual.run(folder, List.of("sh", "-c", printsWords)).printed().lines().toList();

    Ended run = commandLine.run(words);

    // The status 1 reports a fault that a check found, which several examples are there to show.
    assertThat(run.status())
        .as(run.printed())
        .isIn(command.matches("varve (check|verify) .*") ? List.of(0, 1) : List.of(0));
    assertThat(run.printed()).isNotEmpty();
  }

  @Test
  void theFirstExampleRunsAndItsTwoWaysAgree() throws Exception {
    Ended run = varve("run --format csv examples/late_arrivals.sql");

    assertThat(run.status()).as(run.printed()).isZero();
    assertThat(run.printed())
        .contains("after late rows,Grace,pro,2025-05-01,2025-09-01", "ROWS_THAT_DIFFER\n0\n");
  }

  @Test
  void theLoadingExampleGoesFromFilesToADimension() throws Exception {
    Ended run = varve("run --clock 2026-03-01 --format csv examples/loading/pipeline.sql");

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
      assertThat(varve(shown.group(1)).printed()).isEqualTo(shown.group(2));
    }
  }

  @Test
  void everyOptionShownWithACommandExists() throws Exception {
    Map<String, String> help = new HashMap<>();
    for (MatchResult command : matchesInAllPages(COMMAND)) {
      String name = command.group(1);
      if (!help.containsKey(name)) {
        help.put(name, varve(name + " --help").printed());
      }
      assertThat(help.get(name))
          .as(command.group())
          .contains(OPTION.matcher(command.group(2)).results().map(MatchResult::group).toList());
    }
    assertThat(help).containsKeys("history", "verify");
  }

  @ParameterizedTest
  @MethodSource("dev.varve.project.Manual#pages")
  void linksLeadToFilesAndHeadingsAndTheReadmeListsThePage(Path page) throws IOException {
    for (MatchResult link : Manual.matches(LINK, page)) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(Manual.firstGroups(HEADING, target))
            .as(link.group())
            .map(
                title ->
                    title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
            .contains(link.group(2));
      }
    }
    if (!page.getParent().equals(ROOT)) {
      assertThat(ROOT.resolve("README.md"))
          .content(UTF_8)
          .contains("(docs/" + page.getFileName() + ")");
    }
  }

  private static List<MatchResult> matchesInAllPages(Pattern pattern) throws IOException {
    List<MatchResult> all = new ArrayList<>();
    for (Path page : Manual.pages()) {
      all.addAll(Manual.matches(pattern, page));
    }
    return all;
  }

  private static Ended varve(String arguments) throws IOException {
    return commandLine.run(List.of(arguments.split(" ", -1)));
  }
}
