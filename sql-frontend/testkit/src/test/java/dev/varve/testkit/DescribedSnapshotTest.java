package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A snapshot that was worked out may lose no key, unlike one that is stated. */
class DescribedSnapshotTest {
  private static final String VERSIONS_EVERY_ROW =
      """
      CREATE TABLE berths (berth_no INT, vessel STRING);
      CREATE TABLE moorings (berth_no INT, vessel STRING, since TIMESTAMP_NTZ);
      INSERT INTO moorings SELECT berth_no, vessel, CURRENT_TIMESTAMP() FROM berths;
      """;

  @Test
  void itsDescriptionGivesTheSameReport(@TempDir Path folder) throws IOException {
    Pipeline script =
        Pipeline.read(Files.writeString(folder.resolve("berths.sql"), VERSIONS_EVERY_ROW));
    String description = script.describe();
    Pipeline described =
        Pipeline.read(Files.writeString(folder.resolve("berths.yml"), description));

    assertThat(description).contains("load: snapshot", "deleted: false");
    assertThat(report(described)).isEqualTo(report(script));
  }

  private static String report(Pipeline pipeline) {
    return pipeline.seed(1).trials(4).exhaustive(2).verify().toString();
  }
}
