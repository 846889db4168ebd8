package dev.varve.testkit;

import dev.varve.testkit.internal.slt.SltFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs the {@code .slt} files of {@code varve test} as JUnit tests.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; cases() {
 *   return SltTests.in(Path.of("src/test/slt"));
 * }
 * </pre>
 */
public final class SltTests {
  private SltTests() {}

  /**
   * A test for the file, or for each {@code .slt} file under the folder.
   *
   * @throws IllegalArgumentException if the folder holds none
   */
  public static Stream<DynamicTest> in(Path path) {
    return SltFile.find(path).stream()
        .map(
            file ->
                DynamicTest.dynamicTest(
                    (file.equals(path) ? file : path.relativize(file)).toString(),
                    file.toUri(),
                    () -> run(file)));
  }

  private static void run(Path file) {
    List<String> failures = SltFile.read(file).run().failures();
    if (!failures.isEmpty()) {
      throw new AssertionError(String.join("\n\n", failures));
    }
  }
}
