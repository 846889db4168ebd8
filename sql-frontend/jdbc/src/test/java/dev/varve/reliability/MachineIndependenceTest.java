package dev.varve.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs every kind of statement here and in a JVM with awkward defaults: Turkish has a dotless i and
 * a decimal comma, Arabic has digits of its own, and Lord Howe Island moves its clocks by half an
 * hour.
 */
class MachineIndependenceTest {
  @ParameterizedTest
  @CsvSource({"tr, TR, Australia/Lord_Howe, ISO-8859-9", "ar, EG, Pacific/Kiritimati, US-ASCII"})
  void answersDoNotDependOnZoneLocaleOrCharset(
      String language, String country, String zone, String charset, @TempDir Path folder)
      throws Exception {
    Path file = folder.resolve("answers.txt");
    OtherJvm.run(
        List.of(
            "-Duser.language=" + language,
            "-Duser.country=" + country,
            "-Duser.timezone=" + zone,
            "-Dfile.encoding=" + charset),
        Elsewhere.class,
        file.toString());

    assertThat(Files.readString(file)).isEqualTo(answers()).contains("ışık", "at line 1");
  }

  private static String answers() throws SQLException {
    List<String> lines = new ArrayList<>();
    for (String sql : Samples.STATEMENTS) {
      try (Connection db = Samples.open()) {
        lines.add(sql);
        lines.addAll(Samples.run(db, sql));
        // A second time, many fail: messages must not differ either.
        lines.add(outcome(db, sql));
      }
    }
    return String.join("\n", lines);
  }

  private static String outcome(Connection db, String sql) {
    try {
      return Samples.run(db, sql).toString();
    } catch (SQLException e) {
      return e.getMessage();
    }
  }

  /** The other JVM's program. */
  static final class Elsewhere {
    private Elsewhere() {}

    public static void main(String[] arguments) throws Exception {
      Files.writeString(Path.of(arguments[0]), answers());
    }
  }
}
