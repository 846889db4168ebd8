package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A description states each guess, which must not settle the doubts about it. */
class DescribedDoubtTest {
  private static final String LATEST =
      """
      CREATE TABLE feed (id INT, plan STRING, changed TIMESTAMP_NTZ%s);
      CREATE VIEW plans AS SELECT id, plan%s FROM feed
      QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY changed DESC) = 1%s;
      """;

  static List<String> doubtful() {
    return List.of(
        LATEST.formatted(", is_deleted BOOLEAN", "", " AND is_deleted"),
        LATEST.formatted("", ", FALSE AS is_deleted", ""),
        LATEST.formatted("", "", "")
            + "CREATE TABLE history (id INT, plan STRING, starts DATE, ends DATE);");
  }

  @ParameterizedTest
  @MethodSource("doubtful")
  void aDescriptionPassesOnlyOnceItsDoubtsAreRemoved(String sql, @TempDir Path folder)
      throws IOException {
    Pipeline script = Pipeline.read(Files.writeString(folder.resolve("load.sql"), sql));
    String description = script.describe();
    Path file = Files.writeString(folder.resolve("load.yml"), description);

    assertThatThrownBy(() -> verify(script)).hasMessageContaining("Settle it with");
    assertThatThrownBy(() -> verify(Pipeline.read(file)))
        .hasMessageContainingAll("doubts: ", "remove the doubt");
    assertThat(Pipeline.read(file).describe()).isEqualTo(description);

    Files.writeString(file, description.substring(0, description.indexOf("doubts:")));
    verify(Pipeline.read(file)).assertPassed();
  }

  private static Verdict verify(Pipeline pipeline) {
    return pipeline.seed(1).trials(4).exhaustive(2).verify();
  }
}
