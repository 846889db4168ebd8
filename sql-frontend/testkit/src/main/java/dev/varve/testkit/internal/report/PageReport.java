package dev.varve.testkit.internal.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.display.EpochNanos;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.judge.Blame;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.judge.Trial;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.search.Verification;
import dev.varve.testkit.internal.table.CellText;
import java.util.EnumSet;
import java.util.List;

/**
 * A verdict for the web page: the {@link JsonReport}, with a replay of each feed that fails.
 *
 * <p>A replay has the changes of each batch, and the expected and actual rows after it. The last
 * batch shows the failure as it was seen. The rows after earlier ones come from running them again.
 */
public final class PageReport {
  private final Oracle oracle;
  private final Failure failure;
  private final FailureReport report;
  private final FeedTable feed;

  private PageReport(Oracle oracle, Failure failure) {
    this.oracle = oracle;
    this.failure = failure;
    this.report = new FailureReport(oracle, failure);
    this.feed = new FeedTable(oracle.rig(), failure);
  }

  public static ObjectNode of(Verification verification) {
    ObjectNode json = JsonReport.of(verification);
    // A script's numbers would round it.
    json.put("seed", String.valueOf(verification.effort().seed()));
    ArrayNode impossible = json.putArray("impossible");
    Sets.difference(EnumSet.range(Input.LATE, Input.DELETES), verification.rig().possible())
        .forEach(input -> impossible.add(input.toString()));
    Oracle oracle = verification.oracle();
    ArrayNode replays = json.putArray("replays");
    (verification.passed() ? verification.cautions() : verification.findings())
        .forEach(one -> new PageReport(oracle, one.failure()).addTo(replays, one.name()));
    return json;
  }

  private void addTo(ArrayNode replays, String name) {
    ObjectNode json = replays.addObject();
    json.put("name", name);
    json.put("changes", failure.size());
    boolean isError = failure.error().isPresent();
    String subject = isError ? "" : oracle.rig().target().name() + " is wrong: ";
    json.put("fault", subject + FailureReport.abridged(failure.fault().sentence()));
    json.put("error", isError);
    json.put("blame", Blame.of(oracle, failure).orElse(null));
    json.put("disturbance", report.disturbance().orElse(null));
    json.put("keyWidth", oracle.rig().target().key().size());
    json.put("hasPeriods", report.hasEnds());
    addTexts(withoutFirst(feed.header()), json.putArray("feedColumns"));
    addBatches(json.putArray("batches"));
  }

  private void addBatches(ArrayNode array) {
    List<List<Change>> batches = failure.feed().batches();
    List<List<String>> delivered = feed.rows();
    int change = 0;
    try (Trial trial = new Trial(oracle, failure.disturbance())) {
      boolean holds = true;
      for (int number = 0; number < batches.size(); number++) {
        ObjectNode batch = array.addObject();
        ArrayNode changes = batch.putArray("changes");
        for (int end = change + batches.get(number).size(); change < end; change++) {
          ObjectNode row = changes.addObject().put("remark", feed.remark(change));
          addTexts(withoutFirst(delivered.get(change)), row.putArray("cells"));
        }
        ArrayNode sides = batch.putArray("sides");
        if (number == batches.size() - 1) {
          addFailure(sides);
        } else if (holds && trial.next(batches.get(number))) {
          addSide("Expected", trial.expected(), List.of(), sides);
          addSide("Actual", trial.actual(), List.of(), sides);
        } else {
          holds = false;
        }
      }
    }
  }

  private void addFailure(ArrayNode sides) {
    boolean reran = failure.isOfRerun();
    addSide(reran ? "Before" : "Expected", failure.expected(), failure.fault().expected(), sides);
    if (failure.error().isEmpty()) {
      addSide(reran ? "After" : "Actual", failure.actual(), failure.fault().actual(), sides);
    }
  }

  private void addSide(
      String title, List<TargetRow> rows, List<TargetRow> atFault, ArrayNode sides) {
    List<Integer> marks = report.marksIn(rows);
    ObjectNode side = sides.addObject().put("title", title);
    addTexts(report.header(marks), side.putArray("columns"));
    ArrayNode array = side.putArray("rows");
    for (TargetRow row : ImmutableList.sortedCopyOf(TargetRow.ORDER, rows)) {
      ObjectNode json = array.addObject();
      addTexts(report.cells(row, marks), json.putArray("cells"));
      json.put("label", String.join(", ", CellText.shownEach(report.values(row))));
      json.put("start", EpochNanos.text(row.from()));
      json.put("end", EpochNanos.text(report.exclusiveEnd(row)));
      json.put("deleted", row.tombstone());
      json.put("faulty", atFault.contains(row));
    }
  }

  /** A line of the feed's table without the number of its batch. */
  private static List<String> withoutFirst(List<String> cells) {
    return cells.subList(1, cells.size());
  }

  private static void addTexts(List<String> texts, ArrayNode array) {
    texts.forEach(text -> array.add(FailureReport.abridged(text)));
  }
}
