package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testkit.internal.slt.SltFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The second line of each wrong pipeline says which inputs its bug needs. */
class PipelineCorpusTest {
  private static final Path PIPELINES = Path.of("src/test/resources/pipelines");

  static List<Path> right() throws IOException {
    return filesIn("right");
  }

  static List<Path> wrong() throws IOException {
    return filesIn("wrong");
  }

  @ParameterizedTest
  @MethodSource("right")
  void passes(Path file) {
    Pipeline.read(file).seed(1).trials(40).exhaustive(2).verify().assertPassed();
  }

  @ParameterizedTest
  @MethodSource("wrong")
  void isCaughtWithAFewChangesThatFailAsATest(Path file, @TempDir Path folder) throws IOException {
    Verdict verdict = Pipeline.read(file).seed(1).trials(200).exhaustive(2).verify();
    Path saved = folder.resolve("bug.slt");
    verdict.save(saved);

    assertThat(verdict.counterexample().orElseThrow().changes()).hasSizeLessThanOrEqualTo(4);
    assertThat(verdict.toString())
        .contains(Files.readAllLines(file).get(1).substring("# ".length()));
    assertThat(SltFile.read(saved).run().failures()).isNotEmpty();
  }

  private static List<Path> filesIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(PIPELINES.resolve(folder))) {
      return files.sorted().toList();
    }
  }
}
