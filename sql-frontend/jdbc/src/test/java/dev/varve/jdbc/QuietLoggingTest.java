package dev.varve.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.JdbcRows;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QuietLoggingTest {
  /** A user's program. It needs a JVM of its own, since SLF4J starts only once in each. */
  static final class Program {
    private Program() {}

    public static void main(String[] arguments) throws SQLException {
      try (Connection db = DriverManager.getConnection("jdbc:varve:mem:")) {
        System.out.print(JdbcRows.query(db, "SELECT 1.5 + 1"));
      }
    }
  }

  @Test
  void aProgramWithoutALoggingProviderPrintsOnlyItsOwnOutput() throws Exception {
    String classPath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> !entry.contains("slf4j-nop"))
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder builder =
        new ProcessBuilder(
            java, "-XX:TieredStopAtLevel=1", "-cp", classPath, Program.class.getName());
    builder
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));

    Process program = builder.redirectErrorStream(true).start();

    assertThat(program.getInputStream()).asString(StandardCharsets.UTF_8).isEqualTo("[2.5]");
    assertThat(program.waitFor()).isZero();
  }
}
