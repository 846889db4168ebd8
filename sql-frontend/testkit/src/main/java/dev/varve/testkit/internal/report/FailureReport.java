package dev.varve.testkit.internal.report;

import static dev.varve.testkit.feed.Input.BURSTS;
import static dev.varve.testkit.feed.Input.REPLAY;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import dev.varve.sql.internal.display.DisplayText;
import dev.varve.sql.internal.display.TextTable;
import dev.varve.testkit.feed.Change;
import dev.varve.testkit.feed.Input;
import dev.varve.testkit.internal.description.TargetSpec.Validity;
import dev.varve.testkit.internal.judge.Blame;
import dev.varve.testkit.internal.judge.Failure;
import dev.varve.testkit.internal.judge.Oracle;
import dev.varve.testkit.internal.run.Disturbance;
import dev.varve.testkit.internal.run.PipelineRun.Round;
import dev.varve.testkit.internal.run.Rig;
import dev.varve.testkit.internal.run.TargetRow;
import dev.varve.testkit.internal.run.TargetTable;
import dev.varve.testkit.internal.run.TargetTable.Shown;
import dev.varve.testkit.internal.table.CellText;
import dev.varve.testkit.internal.table.ResultColumn;
import dev.varve.testkit.internal.table.TimelineDiff;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains a failure: what was delivered, what came of it, and what should have. */
public final class FailureReport {
  static final String INDENT = "  ";

  private static final Pattern LONG_RUN = Pattern.compile("([a-z])\\1{19,}+");

  private final Oracle oracle;
  private final Rig rig;
  private final TargetTable target;
  private final Failure failure;
  private final FeedTable feed;

  /** The places of the values and of the marks that are worth showing. */
  private final List<Integer> values;

  private final List<Integer> marks;

  public FailureReport(Oracle oracle, Failure failure) {
    this.oracle = oracle;
    this.rig = oracle.rig();
    this.target = rig.target();
    this.failure = failure;
    this.feed = new FeedTable(rig, failure);
    this.values =
        IntStream.range(0, target.values().size()).filter(this::isOfInterest).boxed().toList();
    this.marks =
        IntStream.range(0, target.marks().size())
            .filter(
                i ->
                    isNamed(target.marks().get(i).column())
                        || target.versionFlag().isPresent()
                        || (failure.isOfRerun() && marksDiffer(i)))
            .boxed()
            .toList();
  }

  public String text() {
    int batches = failure.feed().batches().size();
    List<String> lines = new ArrayList<>();
    // Programs match this line, so its plurals do not follow the numbers.
    lines.add("FAILED with " + failure.size() + " changes in " + batches + " batches");
    lines.add("");
    lines.add(
        rig.sources().tables().stream()
            .map(source -> source.name() + " (load: " + source.load() + ")")
            .collect(joining(" and ", "Delivered to ", ":")));
    lines.add("");
    lines.addAll(feed.lines());
    lines.add("");
    disturbance().ifPresent(sentence -> lines.addAll(List.of(sentence, "")));
    String when = "batch " + batches + (failure.isOfRerun() ? " and another run" : "");
    if (failure.error().isPresent()) {
      lines.add("On " + when + " the step failed:");
      lines.add("");
      failure.fault().sentence().lines().forEach(line -> lines.add(INDENT + line));
    } else {
      lines.add(
          "After %s, %s is wrong: %s"
              .formatted(when, target.name(), abridged(failure.fault().sentence())));
      Blame.of(oracle, failure).ifPresent(lines::add);
      lines.add("");
      lines.addAll(sideBySide());
      lines.addAll(timeline());
    }
    feed.uses()
        .or(() -> failure.isOfTimelessBurst() ? Optional.of(List.of()) : Optional.empty())
        .ifPresent(all -> lines.addAll(List.of("", "Needs: " + needs(all))));
    return String.join("\n", lines);
  }

  Optional<String> disturbance() {
    Disturbance disturbance = failure.disturbance();
    String batch = disturbance.batch() == 0 ? "each batch" : "batch " + disturbance.batch();
    String death =
        Streams.findLast(failure.rounds().stream().map(Round::diedAt).filter(Objects::nonNull))
            .filter(place -> !place.isEmpty())
            .map(place -> "the statement at " + place)
            .orElse("its commit number " + disturbance.crashAfter());
    return Optional.ofNullable(disturbance.law())
        .map(
            law ->
                switch (law) {
                  case RETRY ->
                      "On %s the step died after %s, and ran again a minute later."
                          .formatted(batch, death);
                  case TIES ->
                      "On %s the database took the other choice wherever SQL leaves one open, as among rows that tie."
                          .formatted(batch);
                  case BURSTS ->
                      "The rows of %s have one key and no time, and %s."
                          .formatted(
                              batch,
                              rig.rules().shape().lastWins()
                                  ? "the last must win"
                                  : "either may win");
                  case REPLAY ->
                      "After %s the same snapshot was appended once more, and the step ran again."
                          .formatted(batch);
                  case REINSERTS ->
                      "In %s a changed row was deleted and inserted again.".formatted(batch);
                  case NULL_KEYS ->
                      "With %s came a row whose key is NULL, and then a run with no new change."
                          .formatted(batch);
                  default ->
                      "After %s the step ran again%s, with no new change."
                          .formatted(batch, ranOnNextDay() ? " that day and the next" : "");
                });
  }

  private boolean ranOnNextDay() {
    return Lists.reverse(failure.rounds()).stream()
            .takeWhile(one -> one.changes().isEmpty())
            .count()
        > 1;
  }

  private String needs(List<Set<Input>> uses) {
    String inputs =
        Stream.concat(
                uses.stream().flatMap(Set::stream), Stream.ofNullable(failure.disturbance().law()))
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
    List<String> left =
        side(
            failure.isOfRerun() ? "before" : "expected",
            failure.expected(),
            failure.fault().expected());
    List<String> right =
        side(failure.isOfRerun() ? "after" : "actual", failure.actual(), failure.fault().actual());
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
    List<Integer> shownMarks = marksIn(rows);
    List<String> table =
        table(header(shownMarks), rows.stream().map(row -> cells(row, shownMarks)).toList());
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

  /** The marks to show for some rows. Expected rows have none. */
  List<Integer> marksIn(List<TargetRow> rows) {
    return rows.stream().anyMatch(row -> row.marks().isEmpty()) ? List.of() : marks;
  }

  List<String> header(List<Integer> shownMarks) {
    List<String> header = new ArrayList<>();
    target.key().forEach(shown -> header.add(shown.column().label()));
    values.forEach(place -> header.add(target.values().get(place).column().label()));
    Validity validity = target.validity();
    if (validity != null) {
      Stream.of(validity.from(), validity.to()).filter(Objects::nonNull).forEach(header::add);
    }
    shownMarks.forEach(place -> header.add(target.marks().get(place).column().label()));
    return header;
  }

  List<String> cells(TargetRow row, List<Integer> shownMarks) {
    List<@Nullable Object> cells = new ArrayList<>(row.key());
    cells.addAll(values(row));
    Validity validity = target.validity();
    if (validity != null) {
      cells.add(row.from());
      if (validity.to() != null) {
        cells.add(row.to());
      }
    }
    shownMarks.forEach(place -> cells.add(row.marks().get(place)));
    return CellText.shownEach(cells);
  }

  /** Where times are readings of the clock, a chart would show only the seconds between them. */
  private List<String> timeline() {
    Validity validity = target.validity();
    if (validity == null
        || validity.to() == null
        || failure.isOfRerun()
        || (rig.usesLoadTime() && !validity.daily())) {
      return List.of();
    }
    TimelineDiff timelines = new TimelineDiff(null);
    for (TargetRow row : failure.expected()) {
      timelines.addExpected(row.key(), row.from(), exclusiveEnd(row), values(row));
    }
    for (TargetRow row : failure.actual()) {
      timelines.addActual(
          row.key(),
          row.from(),
          exclusiveEnd(row),
          row.tombstone() ? List.of("deleted") : values(row));
    }
    return timelines.paragraph();
  }

  boolean hasEnds() {
    Validity validity = target.validity();
    return validity != null && validity.to() != null;
  }

  /** The first time at which a row no longer holds; null if it is open. */
  @Nullable LocalDateTime exclusiveEnd(TargetRow row) {
    Validity validity = target.validity();
    return validity == null || row.to() == null || row.to().equals(validity.openEnd())
        ? null
        : row.to().plus(validity.endsBefore());
  }

  List<@Nullable Object> values(TargetRow row) {
    List<@Nullable Object> cells = new ArrayList<>();
    values.forEach(place -> cells.add(row.values().get(place)));
    return cells;
  }

  /**
   * Whether the sentence names a column, or it is the plainest to show an attribute of the feed.
   */
  private boolean isOfInterest(int place) {
    Shown shown = target.values().get(place);
    boolean hasCopy =
        shown.fields().stream()
            .allMatch(
                field ->
                    target.values().stream()
                        .anyMatch(one -> one.isCopy() && one.fields().contains(field)));
    return isNamed(shown.column())
        || rig.checks().comparesWithRefresh()
        || ((shown.isCopy() || !hasCopy) && shown.fields().stream().anyMatch(feed::shows));
  }

  private boolean isNamed(ResultColumn column) {
    return failure.fault().sentence().contains(" " + column.label() + " ");
  }

  private boolean marksDiffer(int place) {
    Function<List<TargetRow>, Multiset<@Nullable Object>> cells =
        rows -> HashMultiset.create(Lists.transform(rows, row -> row.marks().get(place)));
    return failure.error().isEmpty()
        && !cells.apply(failure.expected()).equals(cells.apply(failure.actual()));
  }

  static List<String> table(List<String> header, List<List<String>> rows) {
    List<String> lines = new ArrayList<>();
    new TextTable(header, column -> false)
        .print(
            rows.stream().map(row -> Lists.transform(row, FailureReport::abridged)).toList(),
            lines::add);
    return lines;
  }

  /** Writes a long run of one letter as {@code a{299}}. */
  static String abridged(String text) {
    return LONG_RUN.matcher(text).replaceAll(run -> "$1{" + run.group().length() + "}");
  }

  static int widthOf(List<String> lines) {
    return lines.stream().mapToInt(DisplayText::width).max().orElse(0);
  }
}
