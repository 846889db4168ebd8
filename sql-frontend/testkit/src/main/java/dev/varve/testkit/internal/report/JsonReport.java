package dev.varve.testkit.internal.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Blame;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.run.PipelineRun.Round;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.search.Finding;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.Kind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A verdict for a program. */
public final class JsonReport {
  private final Verification verification;
  private final Rig rig;

  private JsonReport(Verification verification) {
    this.verification = verification;
    this.rig = verification.rig();
  }

  public static ObjectNode of(Verification verification) {
    return new JsonReport(verification).document();
  }

  private ObjectNode document() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("verdict", verification.passed() ? "PASSED" : "FAILED");
    json.put("target", rig.target().name().toString());
    json.put("seed", verification.effort().seed());
    json.put("trials", verification.coverage().trials());
    json.putObject("exhaustive")
        .put("changes", verification.smallFeeds() == 0 ? 0 : verification.effort().bound())
        .put("feeds", verification.smallFeeds());
    Reading.lines(rig).forEach(json.putArray("read_as")::add);
    ArrayNode holds = json.putArray("holds");
    if (!verification.tidyFeedFails()) {
      holds.add("in order");
    }
    addNames(verification.holding(), holds);
    ArrayNode breaks = json.putArray("breaks");
    verification.findings().forEach(finding -> addFinding(finding, breaks.addObject()));
    addNames(verification.untried(), json.putArray("not_tried"));
    return json.put("report", TextReport.of(verification));
  }

  private void addFinding(Finding finding, ObjectNode json) {
    Failure failure = finding.failure();
    json.put("name", finding.name());
    addNames(finding.needs(), json.putArray("needs"));
    json.put("changes", failure.size());
    json.put("fault", failure.fault().sentence());
    json.put("blame", Blame.of(verification.oracle(), failure).orElse(null));
    ArrayNode batches = json.putArray("batches");
    for (Round round : failure.rounds()) {
      if (!round.changes().isEmpty()) {
        ArrayNode changes =
            batches.addObject().put("clock", CellText.text(round.start())).putArray("changes");
        round.changes().forEach(change -> addChange(change, changes.addObject()));
      }
    }
    addRows(failure.expected(), json.putArray("expected"));
    addRows(failure.actual(), json.putArray("actual"));
    json.put("report", new FailureReport(verification.oracle(), failure).text());
  }

  private void addChange(Change change, ObjectNode json) {
    SourceTable table = rig.sources().tableOf(change);
    Change own = rig.sources().partOf(List.of(change), table).get(0);
    json.put("source", table.name().toString());
    addCells(SourceField.labels(table.key()), own.key(), json.putObject("key"));
    json.put("time", CellText.text(own.time()));
    addCells(SourceField.labels(table.attributes()), own.values(), json.putObject("values"));
    json.put("deletion", own.deletion());
  }

  private void addRows(List<TargetRow> rows, ArrayNode array) {
    TargetTable target = rig.target();
    for (TargetRow row : ImmutableList.sortedCopyOf(TargetRow.ORDER, rows)) {
      ObjectNode json = array.addObject();
      addCells(
          Lists.transform(target.key(), one -> one.column().label()),
          row.key(),
          json.putObject("key"));
      addCells(
          Lists.transform(target.values(), one -> one.column().label()),
          row.values(),
          json.putObject("values"));
      if (target.periods() != null) {
        addCells(List.of("from", "to"), Arrays.asList(row.from(), row.to()), json);
      }
      json.put("deleted", row.tombstone());
    }
  }

  private static void addCells(
      List<String> names, List<? extends @Nullable Object> cells, ObjectNode json) {
    for (int i = 0; i < names.size(); i++) {
      Object cell = cells.get(i);
      if (cell instanceof BigDecimal number) {
        json.put(names.get(i), number);
      } else if (cell instanceof Boolean truth) {
        json.put(names.get(i), truth);
      } else {
        json.put(names.get(i), (String) Kind.TEXT.cellIfAny(cell));
      }
    }
  }

  private static void addNames(Set<Input> inputs, ArrayNode array) {
    inputs.forEach(input -> array.add(input.toString()));
  }
}
