package dev.varve.cli.internal.testing;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.varve.testkit.internal.report.InputCases;
import dev.varve.testkit.internal.report.JsonReport;
import dev.varve.testkit.internal.report.TextReport;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.script.InvalidInput;
import dev.varve.testkit.internal.search.Effort;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.search.Verifier;
import dev.varve.testkit.internal.slt.JunitReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The verdicts on the targets of a script, with the failures first. */
record ScriptVerdicts(List<Verification> all) {
  /** Throws if a target gets no verdict, unless another fails. Then that is only noted. */
  static ScriptVerdicts of(List<Rig> rigs, Effort effort, Consumer<String> notes) {
    List<Verification> all = new ArrayList<>();
    Map<Rig, InvalidInput> refusals = new LinkedHashMap<>();
    for (Rig rig : rigs) {
      try {
        all.add(Verifier.verify(rig, effort));
      } catch (InvalidInput e) {
        refusals.put(rig, e);
      }
    }
    refusals.forEach(
        (rig, refusal) -> {
          if (all.stream().allMatch(Verification::passed)) {
            throw refusal;
          }
          notes.accept("No verdict on " + rig.target().name() + ": " + refusal.getMessage());
        });
    all.sort(Comparator.comparing(Verification::passed));
    return new ScriptVerdicts(all);
  }

  Verification worst() {
    return all.get(0);
  }

  String text() {
    return all.stream().map(TextReport::of).collect(joining("\n\n" + "-".repeat(72) + "\n\n"));
  }

  /** The worst verdict, and if there are several, all of them under {@code targets}. */
  ObjectNode json() {
    ObjectNode json = JsonReport.of(worst());
    if (all.size() > 1) {
      ArrayNode targets = json.putArray("targets");
      for (Verification one : all) {
        targets
            .addObject()
            .put("target", one.rig().target().name().toString())
            .setAll(JsonReport.of(one));
      }
    }
    return json;
  }

  List<JunitReport.Case> cases() {
    return all.stream().flatMap(one -> InputCases.of(one).stream()).toList();
  }
}
