package dev.varve.cli.internal.dbt;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import dev.varve.cli.internal.command.ExitStatus;
import dev.varve.testkit.internal.report.InputCases;
import dev.varve.testkit.internal.report.TextReport;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.slt.JunitReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The verdicts on a project's models. A failure comes first, so the text starts with the worst. */
public final class ProjectVerdict {
  private final List<ModelVerdict> verdicts;
  private final Map<String, String> unjudged;

  /**
   * @param unjudged why each of the other models has no verdict
   */
  ProjectVerdict(List<ModelVerdict> verdicts, Map<String, String> unjudged) {
    this.verdicts =
        ImmutableList.sortedCopyOf(
            Comparator.comparing(one -> one.verification().passed()), verdicts);
    this.unjudged = unjudged;
  }

  public ExitStatus status() {
    if (verdicts.stream().anyMatch(one -> !one.verification().passed())) {
      return ExitStatus.FAULT_FOUND;
    }
    return unjudged.isEmpty() ? ExitStatus.OK : ExitStatus.BAD_INPUT;
  }

  public String text() {
    List<String> sections = new ArrayList<>();
    verdicts.forEach(one -> sections.add(TextReport.of(one.verification())));
    if (verdicts.size() + unjudged.size() > 1) {
      List<String> summary = new ArrayList<>();
      unjudged.forEach((model, reason) -> summary.add("NOT JUDGED " + model + ": " + reason));
      verdicts.forEach(
          one -> summary.add((one.verification().passed() ? "PASSED " : "FAILED ") + one.model()));
      sections.add(
          status() == ExitStatus.BAD_INPUT ? 0 : sections.size(), String.join("\n", summary));
    }
    return String.join("\n\n" + "-".repeat(72) + "\n\n", sections);
  }

  /** The report on the first model, as for a script, with those on all under {@code models}. */
  public ObjectNode json(Function<Verification, ObjectNode> report) {
    ArrayNode models = JsonNodeFactory.instance.arrayNode();
    verdicts.forEach(
        one ->
            models.addObject().put("model", one.model()).setAll(report.apply(one.verification())));
    unjudged.forEach(
        (model, reason) ->
            models
                .addObject()
                .put("model", model)
                .put("verdict", "NOT JUDGED")
                .put("report", reason));
    int first = status() == ExitStatus.BAD_INPUT ? verdicts.size() : 0;
    ObjectNode json = models.get(first).deepCopy();
    return json.set("models", models);
  }

  public List<JunitReport.Case> cases() {
    List<JunitReport.Case> cases = new ArrayList<>();
    verdicts.forEach(one -> cases.addAll(InputCases.of(one.verification())));
    unjudged.forEach(
        (model, reason) ->
            cases.add(
                new JunitReport.Case(model, "not judged", Duration.ZERO, List.of(reason), false)));
    return cases;
  }

  /** The verdict on the first model that failed. */
  ModelVerdict worst() {
    return verdicts.get(0);
  }
}
