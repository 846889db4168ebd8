package dev.varve.sql.internal.function.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.type.Value;
import dev.varve.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs tables of examples, each in one session. A line {@code items => values} checks the one row
 * of {@code SELECT items}, and {@code :: type} after it the type of the first item. An error is
 * expected as its code and a part of its message. Any other line is a statement or a comment.
 */
class ExamplesTest {
  private static final Pattern ERROR = Pattern.compile("([A-Z_]{6,}): (.*)");

  static List<String> topics() {
    return List.of("numbers", "conversions", "dates", "text", "variants", "aggregates", "context");
  }

  static List<String> lines(String topic) throws IOException {
    return Resources.readLines(Resources.getResource(ExamplesTest.class, topic + ".txt"), UTF_8);
  }

  @ParameterizedTest
  @MethodSource("topics")
  void examplesHold(String topic) throws IOException {
    SoftAssertions softly = new SoftAssertions();
    try (Session session = new TestDatabase().session()) {
      for (String line : lines(topic)) {
        int arrow = line.lastIndexOf(" => ");
        if (arrow >= 0) {
          check(session, line.substring(0, arrow), line.substring(arrow + 4), softly);
        } else if (!line.isBlank() && !line.startsWith("#")) {
          session.execute(line);
        }
      }
    }
    softly.assertAll();
  }

  private static void check(Session session, String items, String expected, SoftAssertions softly) {
    String actual;
    try {
      Result result = session.execute("SELECT " + items);
      actual =
          firstRow(result)
              + (expected.contains(" :: ") ? " :: " + result.fields().get(0).type() : "");
      softly.assertThat(result.rows().size()).as(items).isOne();
    } catch (SqlError e) {
      Matcher error = ERROR.matcher(expected);
      actual =
          e.code()
              + ": "
              + (error.matches() && e.detail().contains(error.group(2))
                  ? error.group(2)
                  : e.detail());
    }
    softly.assertThat(actual).as(items).isEqualTo(expected);
  }

  private static String firstRow(Result result) {
    return IntStream.range(0, result.fields().size())
        .mapToObj(
            i ->
                new Value(result.fields().get(i).type(), result.rows().column(i).get(0)).toString())
        .collect(Collectors.joining(", "));
  }
}
