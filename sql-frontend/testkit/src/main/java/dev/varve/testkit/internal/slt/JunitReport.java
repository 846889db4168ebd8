package dev.varve.testkit.internal.slt;

import com.google.common.xml.XmlEscapers;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;

/** Results in the XML that CI servers read. */
public final class JunitReport {
  /**
   * One test case.
   *
   * @param failures a message for each thing that did not hold
   */
  public record Case(
      String group, String name, Duration time, List<String> failures, boolean skipped) {
    /** A file is one case, as its records share state. */
    public static Case of(SltFile.Result result) {
      return new Case(FILES, result.name(), result.time(), result.failures(), false);
    }
  }

  private static final String FILES = "slt";

  private JunitReport() {}

  public static void write(String suite, List<Case> cases, Writer xml) throws IOException {
    xml.write("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.write(
        "<testsuite%s%s%s errors=\"0\"%s%s>\n"
            .formatted(
                attribute("name", suite),
                attribute("tests", cases.size()),
                attribute(
                    "failures", cases.stream().filter(one -> !one.failures().isEmpty()).count()),
                attribute("skipped", cases.stream().filter(Case::skipped).count()),
                attribute(
                    "time",
                    seconds(
                        cases.stream().map(Case::time).reduce(Duration.ZERO, Duration::plus)))));
    for (Case one : cases) {
      xml.write(
          "  <testcase%s%s%s%s>\n"
              .formatted(
                  attribute("classname", one.group()),
                  attribute("name", one.name()),
                  one.group().equals(FILES) ? attribute("file", one.name()) : "",
                  attribute("time", seconds(one.time()))));
      if (!one.failures().isEmpty()) {
        String first = one.failures().get(0).lines().findFirst().orElse("");
        String all = XmlEscapers.xmlContentEscaper().escape(String.join("\n\n", one.failures()));
        xml.write("    <failure" + attribute("message", first) + ">" + all + "</failure>\n");
      }
      xml.write(one.skipped() ? "    <skipped/>\n  </testcase>\n" : "  </testcase>\n");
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
