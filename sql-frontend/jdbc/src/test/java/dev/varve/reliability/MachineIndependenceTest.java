package dev.varve.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs every kind of statement here and in a JVM with awkward defaults: Turkish has a dotless i and
 * a decimal comma, and Lord Howe Island moves its clocks by half an hour.
 */
class MachineIndependenceTest {
  @Test
  void answersDoNotDependOnZoneLocaleOrCharset(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("answers.txt");
    Process other =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.language=tr",
                "-Duser.country=TR",
                "-Duser.timezone=Australia/Lord_Howe",
                "-Dfile.encoding=ISO-8859-9",
                "-cp",
                System.getProperty("java.class.path"),
                Elsewhere.class.getName(),
                file.toString())
            .redirectErrorStream(true)
            .start();
    String here = answers();

    assertThat(new String(other.getInputStream().readAllBytes(), UTF_8))
        .doesNotContain("Exception");
    assertThat(other.waitFor()).isZero();
    assertThat(Files.readString(file)).isEqualTo(here).contains("ışık");
  }

  private static String answers() throws SQLException {
    List<String> lines = new ArrayList<>();
    for (String sql : Samples.STATEMENTS) {
      try (Connection db = Samples.open()) {
        lines.add(sql);
        lines.addAll(Samples.run(db, sql));
      }
    }
    return String.join("\n", lines);
  }

  /** The other JVM's program. */
  static final class Elsewhere {
    private Elsewhere() {}

    public static void main(String[] arguments) throws Exception {
      Files.writeString(Path.of(arguments[0]), answers());
    }
  }
}
