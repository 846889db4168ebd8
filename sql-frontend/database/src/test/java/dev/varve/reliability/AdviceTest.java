package dev.varve.reliability;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.varve.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows the advice in error messages. Each paragraph of {@code advice.txt} runs on a fresh
 * database, after the first, which makes some tables. A line is one of:
 *
 * <pre>
 * statements              must succeed
 * ! statement => text     must fail with a message that holds the text
 * again                   the statement that failed must now succeed
 * again old => new        it must succeed with that replacement
 * ? query => rows         must give these rows, joined by commas
 * </pre>
 */
class AdviceTest {
  private final TestDatabase db = new TestDatabase();

  private static List<String> paragraphs() throws IOException {
    return Splitter.on("\n\n")
        .splitToList(
            Resources.toString(Resources.getResource(AdviceTest.class, "advice.txt"), UTF_8));
  }

  static List<String> cases() throws IOException {
    List<String> all = paragraphs();
    return all.subList(1, all.size());
  }

  @ParameterizedTest
  @MethodSource("cases")
  void remedyWorks(String paragraph) throws IOException {
    db.run(paragraphs().get(0));
    String failed = "";
    for (String line : paragraph.lines().toList()) {
      int arrow = line.lastIndexOf(" => ");
      String right = line.substring(arrow + " => ".length());
      if (line.startsWith("! ")) {
        failed = line.substring(2, arrow);
        assertThat(db.check(failed).error()).hasMessageContaining(right);
      } else if (line.startsWith("? ")) {
        assertThat(String.join(", ", db.rows(line.substring(2, arrow)))).as(line).isEqualTo(right);
      } else if (line.equals("again")) {
        db.run(failed);
      } else if (line.startsWith("again ")) {
        db.run(failed.replace(line.substring("again ".length(), arrow), right));
      } else {
        db.run(line);
      }
    }
  }
}
