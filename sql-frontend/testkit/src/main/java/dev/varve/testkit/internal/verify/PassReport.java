package dev.varve.testkit.internal.verify;

import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.display.TextTable;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.verify.Coverage.Coincidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Says what a pass is worth: what was exercised, and what was not.
 *
 * @param caution a failure that needs markers, which were not allowed
 */
record PassReport(Rig rig, Coverage coverage, Optional<Failure> caution) {
  String text() {
    List<String> lines = new ArrayList<>();
    lines.add("PASSED " + coverage.trials() + " trials");
    lines.add("");
    lines.add(
        "%s was right after each of %s batches, with %s changes in all."
            .formatted(rig.target().name(), coverage.batches(), coverage.changes()));
    lines.add("");
    new TextTable(List.of("exercised", "trials", "changes"), column -> column > 0)
        .print(exercised(), line -> lines.add("  " + line.stripTrailing()));
    lines.add("");
    note(lines, "Not tried, since the inputs leave them out: ", untried());
    note(lines, "Not judged: ", ResultColumn.labels(rig.target().unjudged()));
    note(
        lines,
        "Not judged, since the set-up made them: the rows of key ",
        rig.rules().reservedKeys().stream()
            .sorted(CellText.ROW_ORDER)
            .map(CellText::shownTogether)
            .toList());
    if (coverage.cutShort() > 0) {
      lines.add(
          "Cut short: %s trials, where a constraint refused a batch or the clock outran the step."
              .formatted(coverage.cutShort()));
    }
    caution.ifPresent(failure -> addCaution(lines, failure));
    return String.join("\n", lines);
  }

  private List<List<String>> exercised() {
    List<List<String>> rows = new ArrayList<>();
    for (Input input : rig.rules().inputs()) {
      rows.add(
          List.of(
              input.toString(),
              String.valueOf(coverage.trialsWith.count(input)),
              String.valueOf(coverage.changesWith.count(input))));
    }
    for (Coincidence coincidence : Coincidence.values()) {
      rows.add(
          List.of(
              coincidence.description,
              String.valueOf(coverage.coincidences.count(coincidence)),
              ""));
    }
    return rows;
  }

  private List<String> untried() {
    return rig.source().possibleInputs().stream()
        .filter(input -> input != Input.MARKERS && !rig.rules().inputs().contains(input))
        .map(Input::toString)
        .toList();
  }

  private void addCaution(List<String> lines, Failure failure) {
    lines.add("");
    lines.add("Caution: it fails on data that holds a separator or a stand-in from its own SQL.");
    lines.add("If yours can, add markers to the inputs.");
    lines.add("");
    lines.addAll(new FailureReport(rig, failure).batches());
    lines.add("");
  }

  private static void note(List<String> lines, String heading, List<String> items) {
    int most = 10;
    if (!items.isEmpty()) {
      lines.add(
          items.stream()
              .limit(most)
              .collect(joining(", ", heading, items.size() > most ? " and more." : ".")));
    }
  }
}
