package dev.varve.testkit.internal.report;

import dev.varve.testkit.internal.search.Finding;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.slt.JunitReport.Case;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A verdict as test cases for a CI server: one for each input. */
public final class InputCases {
  private InputCases() {}

  public static List<Case> of(Verification verification) {
    String target = verification.rig().target().name().toString();
    List<Case> cases = new ArrayList<>();
    if (!verification.tidyFeedFails()) {
      cases.add(new Case(target, "in order", Duration.ZERO, List.of(), false));
    }
    verification
        .holding()
        .forEach(
            input ->
                cases.add(new Case(target, input.toString(), Duration.ZERO, List.of(), false)));
    for (Finding finding : verification.findings()) {
      String report = new FailureReport(verification.oracle(), finding.failure()).text();
      cases.add(new Case(target, finding.name(), Duration.ZERO, List.of(report), false));
    }
    verification
        .untried()
        .forEach(
            input -> cases.add(new Case(target, input.toString(), Duration.ZERO, List.of(), true)));
    return cases;
  }
}
