package dev.varve.sql.internal.function.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import dev.varve.sql.internal.binder.value.Lambdas;
import dev.varve.sql.internal.binder.value.WindowBinder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps the functions, their manual and their examples in step. */
class FunctionsTest {
  private static final Path MANUAL = Path.of("../../docs/functions.md");
  private static final Path SOURCES =
      Path.of("../types/src/main/java/dev/varve/sql/internal/function");

  /** Functions that only the planner calls. */
  private static final Set<String> INTERNAL =
      Set.of("NEGATE", "NEXTVAL", "PLUS_INTERVAL", "MINUS_INTERVAL");

  /** Functions that the planner builds from other expressions. */
  private static final Set<String> PLANNED =
      Set.of(
          "COALESCE",
          "DECODE",
          "EQUAL_NULL",
          "IFF",
          "IFNULL",
          "NULLIF",
          "NVL",
          "NVL2",
          "RATIO_TO_REPORT");

  @Test
  void theManualListsExactlyTheFunctionsThatExist() throws IOException {
    String manual = Files.readString(MANUAL);
    int start = manual.indexOf("| Family |");

    assertThat(words("`([A-Z0-9_$]+)`", manual.substring(start, manual.indexOf("\n\n", start))))
        .containsExactlyInAnyOrderElementsOf(
            Sets.union(
                Functions.names(),
                Sets.union(PLANNED, Sets.union(WindowBinder.NAMES, Lambdas.NAMES))));
  }

  @Test
  void everyDeclaredFunctionIsListedAmongSnowflakes() throws IOException {
    List<String> declared = new ArrayList<>();
    try (Stream<Path> files = Files.walk(SOURCES)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        declared.addAll(words("\"([A-Z][A-Z0-9_$]+)\"", Files.readString(file)));
      }
    }
    declared.removeIf(
        name ->
            INTERNAL.contains(name)
                || (Functions.scalar(name).isEmpty() && Functions.aggregate(name).isEmpty()));

    assertThat(Functions.names()).containsExactlyInAnyOrderElementsOf(Set.copyOf(declared));
  }

  @Test
  void everyFunctionHasAnExample() throws IOException {
    Set<String> untried = new TreeSet<>(Functions.names());
    for (String topic : ExamplesTest.topics()) {
      words("([A-Z0-9_$]+)", String.join("\n", ExamplesTest.lines(topic))).forEach(untried::remove);
    }

    assertThat(untried).isEmpty();
  }

  @Test
  void knowsWhatSnowflakeHasAndVarveLacks() {
    assertThat(List.of("SOUNDEX", "ST_AREA", "SYSTEM$WAIT"))
        .allMatch(Functions::existsInSnowflake)
        .noneMatch(Functions.names()::contains);
    assertThat(Functions.existsInSnowflake("STRFTIME")).isFalse();
  }

  private static List<String> words(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
