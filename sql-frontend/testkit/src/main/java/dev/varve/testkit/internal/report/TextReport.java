package dev.varve.testkit.internal.report;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.display.TextTable;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.search.Coverage;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.search.Finding;
import dev.varve.testkit.internal.search.Verification;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** A verdict for a person. */
public final class TextReport {
  private static final String MARGIN = " ".repeat("Not tried ".length());

  private final Verification verification;
  private final Rig rig;
  private final List<String> lines = new ArrayList<>();

  private TextReport(Verification verification) {
    this.verification = verification;
    this.rig = verification.rig();
  }

  public static String of(Verification verification) {
    TextReport report = new TextReport(verification);
    if (verification.passed()) {
      report.addPass();
    } else {
      report.addFailure(verification.findings().get(0));
    }
    return String.join("\n", report.lines);
  }

  private void addPass() {
    Effort effort = verification.effort();
    Coverage coverage = verification.coverage();
    lines.add(
        "PASSED "
            + coverage.trials()
            + " trials"
            + (verification.smallFeeds() == 0
                ? ""
                : ", and all %s of up to %s"
                    .formatted(
                        counted(verification.smallFeeds(), "feed", "feeds"),
                        counted(effort.bound(), "change", "changes"))));
    lines.add("");
    addVerdicts();
    lines.add("");
    lines.add(
        "In the trials, %s was right after %s, with %s in all."
            .formatted(
                rig.target().name(),
                coverage.batches() == 1
                    ? "the one batch"
                    : "each of " + counted(coverage.batches(), "batch", "batches"),
                counted(coverage.changes(), "change", "changes")));
    lines.add("");
    new TextTable(List.of("exercised", "trials", "changes"), column -> column > 0)
        .print(coverage.table(), line -> lines.add("  " + line.stripTrailing()));
    lines.add("");
    if (coverage.cutShort() > 0) {
      lines.add(
          "Cut short: %s, where a constraint refused a batch or the clock outran the step."
              .formatted(counted(coverage.cutShort(), "trial", "trials")));
    }
    verification.cautions().forEach(this::addCaution);
    lines.add("Seed: " + effort.seed());
  }

  private void addFailure(Finding first) {
    lines.add(new FailureReport(verification.oracle(), first.failure()).text());
    lines.add("Seed:  %s (%s)".formatted(verification.effort().seed(), first.origin()));
    lines.add("");
    addVerdicts();
  }

  private void addVerdicts() {
    section("Read as", Reading.lines(rig));
    if (!verification.tidyFeedFails()) {
      section(
          "Holds",
          List.of(names(Stream.concat(Stream.of("in order"), verification.holding().stream()))));
    }
    if (!verification.passed()) {
      section("Breaks", List.of(names(verification.findings().stream().map(TextReport::sized))));
    }
    List<String> untried = new ArrayList<>();
    Set<Input> masked =
        verification.tidyFeedFails()
            ? Sets.intersection(verification.untried(), rig.rules().inputs())
            : Set.of();
    add(untried, Sets.difference(verification.untried(), masked), "");
    add(untried, masked, ", since a tidy feed fails first");
    add(
        untried,
        Sets.difference(EnumSet.range(Input.LATE, Input.DELETES), rig.possible()),
        ", which cannot happen as it is read");
    section("Not tried", untried);
  }

  private static String sized(Finding finding) {
    return finding.name() + " (" + counted(finding.failure().size(), "change", "changes") + ")";
  }

  private static String counted(long count, String one, String several) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : several);
  }

  private static void add(List<String> lines, Set<Input> inputs, String reason) {
    if (!inputs.isEmpty()) {
      lines.add(names(inputs.stream()) + reason);
    }
  }

  private static String names(Stream<?> items) {
    return items.map(Object::toString).collect(joining(", "));
  }

  private void section(String heading, List<String> texts) {
    for (int i = 0; i < texts.size(); i++) {
      String start = i == 0 ? Strings.padEnd(heading, MARGIN.length(), ' ') : MARGIN;
      lines.add(start + FailureReport.abridged(DisplayText.printable(texts.get(i))));
    }
  }

  private void addCaution(Finding caution) {
    if (caution.needs().contains(Input.MARKERS)) {
      lines.add("Caution: it fails on data that holds a separator or a stand-in from its own SQL.");
      lines.add("If yours can, add markers to the inputs.");
    } else {
      lines.add("Caution: it fails if a row is deleted and inserted again between two runs.");
      lines.add("If yours can be, add reinserts to the inputs.");
    }
    lines.add("");
    lines.addAll(new FeedTable(rig, caution.failure()).lines());
    lines.add("");
  }
}
