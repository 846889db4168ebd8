package dev.varve.sql.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputFileTest {
  @TempDir Path folder;

  @Test
  void aFailureLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("out.csv"), "old");

    assertThatThrownBy(
            () ->
                OutputFile.write(
                    file,
                    writer -> {
                      writer.write("new".repeat(100_000));
                      throw new IOException("No space left on device");
                    }))
        .hasMessageEndingWith("out.csv: No space left on device.");

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void aNameEndingInGzIsPacked() throws IOException {
    Path file = folder.resolve("out.csv.gz");

    OutputFile.write(file, writer -> writer.write("野菜"));

    assertThat(Files.readAllBytes(file)).startsWith(0x1F, 0x8B);
    assertThat(InputFile.of(file).text()).isEqualTo("野菜");
  }

  @Test
  void namesAMissingFolder() {
    assertThatThrownBy(() -> OutputFile.write(folder.resolve("no/out.csv"), writer -> {}))
        .hasMessageEndingWith("out.csv: there is no such file or folder.");
  }
}
