package dev.varve.testkit.internal.verify;

import static dev.varve.testkit.internal.table.CellText.shown;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.display.TextTable;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.generate.FeedWalk;
import dev.varve.testkit.internal.pipeline.Rig;
import dev.varve.testkit.internal.pipeline.SourceTable;
import dev.varve.testkit.internal.pipeline.TargetRow;
import dev.varve.testkit.internal.pipeline.TargetSpec.Validity;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TimelineDiff;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains a failure: what was delivered, what came of it, and what should have. */
public final class FailureReport {
  private static final String INDENT = "  ";
  private static final Pattern LONG_RUN = Pattern.compile("([a-z])\\1{19,}+");

  /** With more attributes than this, those that never vary are left out. */
  private static final int FEW_ATTRIBUTES = 2;

  private final Rig rig;
  private final SourceTable source;
  private final Failure failure;
  private final List<Change> changes;

  /** Empty for a feed that was written by hand and that no input describes. */
  private final Optional<List<Set<Input>>> uses;

  private final List<ResultColumn> attributes;

  public FailureReport(Rig rig, Failure failure) {
    this.rig = rig;
    this.source = rig.source();
    this.failure = failure;
    this.changes = failure.feed().changes();
    this.uses = FeedWalk.uses(failure.feed(), rig.rules().withInputs(EnumSet.allOf(Input.class)));
    this.attributes =
        source.attributes().stream()
            .filter(column -> source.attributes().size() <= FEW_ATTRIBUTES || isOfInterest(column))
            .toList();
  }

  public String text() {
    int batches = failure.feed().batches().size();
    List<String> lines = new ArrayList<>();
    lines.add("FAILED with " + changes.size() + " changes in " + batches + " batches");
    lines.add("");
    lines.add("Delivered to " + source.name() + " (load: " + source.load() + "):");
    lines.add("");
    lines.addAll(batches());
    lines.add("");
    if (failure.error().isPresent()) {
      lines.add("On batch " + batches + " the step failed:");
      lines.add("");
      failure.fault().sentence().lines().forEach(line -> lines.add(INDENT + line));
    } else {
      lines.add(
          "After batch %s, %s is wrong: %s"
              .formatted(batches, rig.target().name(), abridged(failure.fault().sentence())));
      lines.add("");
      lines.addAll(sideBySide());
      timeline().forEach(lines::add);
    }
    uses.ifPresent(all -> lines.addAll(List.of("", "Needs: " + needs(all))));
    return String.join("\n", lines);
  }

  List<String> batches() {
    List<String> header = new ArrayList<>(List.of("batch"));
    header.addAll(ResultColumn.labels(source.key()));
    header.addAll(ResultColumn.labels(attributes));
    header.add(source.time() == null ? "clock" : source.time().label());
    List<List<String>> rows = new ArrayList<>();
    List<List<Change>> batches = failure.feed().batches();
    for (int batch = 0; batch < batches.size(); batch++) {
      for (Change change : batches.get(batch)) {
        List<String> row = new ArrayList<>(List.of(String.valueOf(batch + 1)));
        row.addAll(CellText.shownEach(change.key()));
        boolean rowIsGone = change.deletion() && source.deleted() == null;
        attributes.forEach(column -> row.add(rowIsGone ? "" : shown(cell(change, column))));
        row.add(shown(change.time()));
        rows.add(row);
      }
    }
    List<String> lines = table(header, rows);
    int width = widthOf(lines);
    for (int i = 0; i < changes.size(); i++) {
      String line = lines.get(i + 2);
      String remark = remark(i);
      lines.set(
          i + 2,
          remark.isEmpty() ? line : line + DisplayText.padding(line, width) + "  <- " + remark);
    }
    int hidden = source.attributes().size() - attributes.size();
    if (hidden > 0) {
      lines.add(
          "(and %s%s the same)"
              .formatted(hidden, hidden == 1 ? " column that stays" : " columns that stay"));
    }
    return lines.stream().map(line -> INDENT + line).toList();
  }

  private String remark(int index) {
    Set<Input> inputs = EnumSet.noneOf(Input.class);
    uses.ifPresent(all -> inputs.addAll(all.get(index)));
    if (changes.get(index).deletion()) {
      inputs.add(Input.DELETES);
    }
    return inputs.stream().map(FailureReport::remark).collect(joining(", "));
  }

  private static String remark(Input input) {
    return switch (input) {
      case LATE -> "late";
      case REPLAY -> "replayed";
      case BURSTS -> "same key, same batch";
      case REPEATS -> "repeated values";
      case NULLS -> "NULL";
      case DELETES -> "deletion";
      case CORRECTIONS -> "correction";
      case MARKERS -> "marker";
    };
  }

  private String needs(List<Set<Input>> uses) {
    String inputs =
        uses.stream()
            .flatMap(Set::stream)
            .distinct()
            .sorted()
            .map(Input::toString)
            .collect(joining(", "));
    if (!inputs.isEmpty()) {
      return inputs;
    }
    boolean spansTime =
        failure.feed().batches().stream()
            .anyMatch(batch -> batch.stream().map(Change::time).distinct().count() > 1);
    return spansTime && rig.rules().times().maxLateness() == null
        ? "none of the inputs; a batch may span any length of time, unless max_lateness limits it"
        : "none of the inputs; it fails on a tidy feed";
  }

  private List<String> sideBySide() {
    List<String> left = side("expected", failure.expected(), failure.fault().expected());
    List<String> right = side("actual", failure.actual(), failure.fault().actual());
    int width = widthOf(left) + 3;
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < Math.max(left.size(), right.size()); i++) {
      String start = i < left.size() ? left.get(i) : "";
      lines.add(
          (start + DisplayText.padding(start, width) + (i < right.size() ? right.get(i) : ""))
              .stripTrailing());
    }
    return lines;
  }

  /** A table in which the rows at fault are pointed at. */
  private List<String> side(String title, List<TargetRow> unsorted, List<TargetRow> atFault) {
    List<TargetRow> rows = unsorted.stream().sorted(TargetRow.ORDER).toList();
    List<String> header = new ArrayList<>(ResultColumn.labels(source.key()));
    header.addAll(ResultColumn.labels(judgedAttributes()));
    Validity validity = rig.target().validity();
    if (validity != null) {
      Stream.of(validity.from(), validity.to(), validity.isCurrent())
          .filter(Objects::nonNull)
          .forEach(header::add);
    }
    List<String> table = table(header, rows.stream().map(this::cells).toList());
    List<String> lines = new ArrayList<>(List.of(INDENT + title));
    for (int i = 0; i < table.size(); i++) {
      boolean pointed = i >= 2 && atFault.contains(rows.get(i - 2));
      boolean tombstone = i >= 2 && rows.get(i - 2).tombstone();
      lines.add((pointed ? "> " : INDENT) + table.get(i) + (tombstone ? " (deleted)" : ""));
    }
    if (rows.isEmpty()) {
      lines.add(INDENT + "(no rows)");
    }
    return lines;
  }

  private List<String> cells(TargetRow row) {
    List<@Nullable Object> cells = new ArrayList<>(row.key());
    cells.addAll(values(row));
    Validity validity = rig.target().validity();
    if (validity != null) {
      Collections.addAll(cells, row.from(), row.to());
      if (validity.isCurrent() != null) {
        cells.add(row.current());
      }
    }
    return CellText.shownEach(cells);
  }

  private List<String> timeline() {
    Validity validity = rig.target().validity();
    TimelineDiff timelines = new TimelineDiff(validity == null ? null : validity.openEnd());
    for (TargetRow row : failure.expected()) {
      timelines.addExpected(row.key(), row.from(), row.to(), values(row));
    }
    for (TargetRow row : failure.actual()) {
      timelines.addActual(
          row.key(), row.from(), row.to(), row.tombstone() ? List.of("deleted") : values(row));
    }
    return timelines.paragraph();
  }

  private List<ResultColumn> judgedAttributes() {
    return attributes.stream().filter(rig.target().judged()::contains).toList();
  }

  private List<@Nullable Object> values(TargetRow row) {
    return judgedAttributes().stream().map(column -> cell(row, column)).toList();
  }

  /** Whether the column varies, or holds anything but its simplest value. */
  private boolean isOfInterest(ResultColumn column) {
    Object simplest =
        rig.rules().attributes().get(source.attributes().indexOf(column)).values().get(0);
    return changes.stream().anyMatch(change -> !simplest.equals(cell(change, column)))
        || (rig.target().judged().contains(column)
            && failure.actual().stream()
                .anyMatch(row -> !row.tombstone() && !simplest.equals(cell(row, column))));
  }

  private @Nullable Object cell(Change change, ResultColumn attribute) {
    return change.values().get(source.attributes().indexOf(attribute));
  }

  private @Nullable Object cell(TargetRow row, ResultColumn attribute) {
    return row.values().get(rig.target().judged().indexOf(attribute));
  }

  private static List<String> table(List<String> header, List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    new TextTable(header, column -> false)
        .print(
            rows.stream().map(row -> Lists.transform(row, FailureReport::abridged)).toList(),
            lines::add);
    return lines;
  }

  /** Writes a long run of one letter as {@code a{299}}. */
  private static String abridged(String text) {
    return LONG_RUN.matcher(text).replaceAll(run -> "$1{" + run.group().length() + "}");
  }

  private static int widthOf(List<String> lines) {
    return lines.stream().mapToInt(DisplayText::width).max().orElse(0);
  }
}
