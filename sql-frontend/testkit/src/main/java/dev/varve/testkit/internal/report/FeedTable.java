package dev.varve.testkit.internal.report;

import static dev.varve.testkit.internal.table.CellText.shown;
import static java.util.stream.Collectors.joining;

import dev.varve.sql.internal.display.DisplayText;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.run.PipelineRun.Round;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.SourceField;
import dev.varve.testkit.internal.run.SourceTable;
import dev.varve.testkit.internal.run.Sources;
import dev.varve.testkit.internal.table.CellText;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The changes of a failure as a table, with a remark on each that is not tidy. */
final class FeedTable {
  /** With more attributes than this, those that never vary are left out. */
  private static final int FEW_ATTRIBUTES = 2;

  private final Rig rig;
  private final Sources sources;
  private final Failure failure;
  private final List<Change> changes;

  /** Empty for a feed that was written by hand and that no input describes. */
  private final Optional<List<Set<Input>>> uses;

  private final List<SourceField> attributes;

  FeedTable(Rig rig, Failure failure) {
    this.rig = rig;
    this.sources = rig.sources();
    this.failure = failure;
    this.changes = failure.feed().changes();
    this.uses = FeedWalk.uses(failure.feed(), rig.rules().withInputs(EnumSet.allOf(Input.class)));
    this.attributes =
        sources.attributes().stream()
            .filter(field -> sources.attributes().size() <= FEW_ATTRIBUTES || varies(field))
            .toList();
  }

  Optional<List<Set<Input>>> uses() {
    return uses;
  }

  boolean shows(SourceField attribute) {
    return attributes.contains(attribute);
  }

  List<String> lines() {
    List<String> lines = FailureReport.table(header(), rows());
    int width = FailureReport.widthOf(lines);
    for (int i = 0; i < changes.size(); i++) {
      String line = lines.get(i + 2);
      String remark = remark(i);
      lines.set(
          i + 2,
          remark.isEmpty() ? line : line + DisplayText.padding(line, width) + "  <- " + remark);
    }
    int hidden = sources.attributes().size() - attributes.size();
    if (hidden > 0) {
      lines.add(
          "(and %s%s the same)"
              .formatted(hidden, hidden == 1 ? " column that stays" : " columns that stay"));
    }
    return lines.stream().map(line -> FailureReport.INDENT + line).toList();
  }

  private boolean showsLoads() {
    return rig.usesLoadTime() && !sources.isClocked();
  }

  List<String> header() {
    List<String> header = new ArrayList<>(List.of("batch"));
    if (sources.isSeveral()) {
      header.add("into");
    }
    header.addAll(SourceField.labels(sources.key()));
    header.addAll(SourceField.labels(attributes));
    SourceField time = sources.first().time();
    header.add(time == null ? "clock" : sources.isSeveral() ? "time" : time.label());
    if (showsLoads()) {
      header.add("clock");
    }
    return header;
  }

  List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    int number = 0;
    for (Round round : failure.rounds()) {
      number += round.changes().isEmpty() ? 0 : 1;
      for (Change change : round.changes()) {
        SourceTable table = sources.tableOf(change);
        List<String> row = new ArrayList<>(List.of(String.valueOf(number)));
        if (sources.isSeveral()) {
          row.add(table.name().toString());
        }
        row.addAll(CellText.shownEach(sources.entityOf(change)));
        boolean rowIsGone = change.deletion() && table.marker() == null;
        attributes.forEach(
            field ->
                row.add(
                    rowIsGone || !table.attributes().contains(field)
                        ? ""
                        : shown(cell(change, field))));
        row.add(shown(change.time()));
        if (showsLoads()) {
          row.add(shown(round.start()));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  String remark(int index) {
    Set<Input> inputs = EnumSet.noneOf(Input.class);
    uses.ifPresent(all -> inputs.addAll(all.get(index)));
    if (changes.get(index).deletion()) {
      inputs.add(Input.DELETES);
    }
    return inputs.stream().map(FeedTable::remark).collect(joining(", "));
  }

  private static String remark(Input input) {
    return switch (input) {
      case REPLAY -> "replayed";
      case BURSTS -> "same key, same batch";
      case REPEATS -> "repeated values";
      case NULLS -> "NULL";
      case DELETES -> "deletion";
      case SAME_DAY -> "same key, same day";
      case CORRECTIONS -> "correction";
      case MARKERS -> "marker";
      case LATE, RERUN, RETRY, TIES, NULL_KEYS, REINSERTS -> input.toString();
    };
  }

  /** Whether an attribute holds anything but its simplest value. */
  private boolean varies(SourceField field) {
    Object simplest =
        rig.rules().attributes().get(sources.attributes().indexOf(field)).values().get(0);
    return changes.stream().anyMatch(change -> !simplest.equals(cell(change, field)));
  }

  private @Nullable Object cell(Change change, SourceField attribute) {
    return change.values().get(sources.attributes().indexOf(attribute));
  }
}
