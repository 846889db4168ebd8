package dev.varve.testkit.internal.slt;

import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** Results in the XML that CI servers read. A file is one test case, as its records share state. */
public final class JunitReport {
  private JunitReport() {}

  public static void write(List<SltFile.Result> results, Writer xml) throws IOException {
    long failed = results.stream().filter(result -> !result.failures().isEmpty()).count();
    Duration time =
        results.stream().map(SltFile.Result::time).reduce(Duration.ZERO, Duration::plus);
    xml.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.write(
        "<testsuite name=\"varve test\"%s%s errors=\"0\" skipped=\"0\"%s>\n"
            .formatted(
                attribute("tests", results.size()),
                attribute("failures", failed),
                attribute("time", seconds(time))));
    for (SltFile.Result result : results) {
      xml.write(
          "  <testcase classname=\"slt\"%s%s%s>\n"
              .formatted(
                  attribute("name", result.name()),
                  attribute("file", result.name()),
                  attribute("time", seconds(result.time()))));
      if (!result.failures().isEmpty()) {
        String first = result.failures().get(0).lines().findFirst().orElse("");
        String all = XmlEscapers.xmlContentEscaper().escape(String.join("\n\n", result.failures()));
        xml.write("    <failure" + attribute("message", first) + ">" + all + "</failure>\n");
      }
      xml.write("  </testcase>\n");
    }
    xml.write("</testsuite>\n");
  }

  private static String attribute(String name, Object value) {
    return " " + name + "=\"" + XmlEscapers.xmlAttributeEscaper().escape(value.toString()) + "\"";
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }
}
