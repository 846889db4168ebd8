package dev.varve.engine.model;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.collect.Iterables;
import dev.varve.engine.HistoryExport;
import dev.varve.engine.model.NaiveHistory.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/** The rules of a history hold for the Java API and for history tables alike. */
@PropertyDefaults(tries = 250, edgeCases = EdgeCasesMode.NONE)
@StatisticsReport(StatisticsReportMode.OFF)
class HistoryPropertiesTest {
  /** The most entries that a chunk holds. */
  private static final int CHUNK_SIZE = 256;

  @Provide
  Arbitrary<Options> options() {
    return Scripts.options();
  }

  @Provide
  Arbitrary<List<Step>> feeds() {
    return Scripts.feeds();
  }

  @Provide
  Arbitrary<List<Step>> mixed() {
    return Scripts.mixed();
  }

  @Provide
  Arbitrary<Step> writes() {
    return Scripts.writes();
  }

  /** The model ignores a refused step, so this also shows that one leaves no hidden trace. */
  @Property(seed = "1")
  void feedsGiveTheVersionsOfTheModel(
      @ForAll("options") Options options, @ForAll("feeds") List<Step> steps) {
    NaiveHistory model = runBesideModel(options, steps);

    for (Event event : Event.values()) {
      if (event != Event.OVERRULED_REPLAY) {
        requireOften(event.name(), model.events.contains(event));
      }
    }
  }

  @Property(seed = "2")
  void feedsWithDirectWritesGiveTheVersionsOfTheModel(
      @ForAll("options") Options options, @ForAll("mixed") List<Step> steps) {
    NaiveHistory model = runBesideModel(options.withoutInheriting(), steps);

    requireOften("overruled replay", model.events.contains(Event.OVERRULED_REPLAY));
  }

  @Property(seed = "3", tries = 12)
  void timelinesOfManyChunksGiveTheVersionsOfTheModel(
      @ForAll("options") Options options, @ForAll long seed) {
    NaiveHistory model = runBesideModel(options, Scripts.deep(seed, !options.inherits()));

    requireOften("chunk split", model.depth() > CHUNK_SIZE);
  }

  @Property(seed = "4")
  void anyOrderBatchingAndReplayGiveOneHistory(
      @ForAll("options") Options options, @ForAll("feeds") List<Step> steps, @ForAll long seed) {
    Random random = new Random(seed);
    List<Step> conflictFree = withoutConflicts(steps);
    List<Step> shuffled = new ArrayList<>(rebatched(conflictFree, random));
    shuffled.addAll(rebatched(conflictFree, random));
    Collections.shuffle(shuffled, random);
    Face inOrder = new JavaFace(options, 0);
    conflictFree.forEach(step -> step.run(inOrder));

    for (Face face : Face.all(options)) {
      shuffled.forEach(step -> step.run(face));
      assertThat(face.rows()).as("%s", face).isEqualTo(inOrder.rows());
    }
  }

  @Property(seed = "20")
  void aHistoryRestoredAfterEveryStepGoesOnLikeTheOriginal(
      @ForAll("options") Options options, @ForAll("mixed") List<Step> steps, @ForAll long seed) {
    Random random = new Random(seed);
    JavaFace original = new JavaFace(options, 0);
    JavaFace restored = new JavaFace(options, 0);

    for (Step step : Iterables.concat(steps, steps)) {
      assertThat(step.tryOn(restored)).isEqualTo(step.tryOn(original));
      HistoryExport<Integer, Item> export = restored.restore(random);

      assertThat(restored.rows()).isEqualTo(original.rows());
      assertThat(restored.restore(random).entries())
          .containsExactlyInAnyOrderElementsOf(export.entries());
    }
  }

  /** The rows of a commit come back exactly, also after the values have been compacted. */
  @Property(seed = "21", tries = 8)
  void everyCommitOfALongScriptIsRebuiltInAnyOrder(
      @ForAll("options") Options options, @ForAll long seed) {
    for (Face face : Face.withLog(options)) {
      Map<Long, List<Row>> rows = new LinkedHashMap<>();
      List<Step> steps = Scripts.deep(seed, true);
      for (Step step : Iterables.concat(steps, steps, steps)) {
        step.tryOn(face);
        rows.put(face.lastCommit(), face.rows());
      }
      List<Long> commits = new ArrayList<>(rows.keySet());
      Collections.shuffle(commits, new Random(seed));

      for (long commit : Iterables.limit(commits, 60)) {
        assertThat(face.rowsAsOf(commit)).as("%s", face).isEqualTo(rows.get(commit));
      }
    }
  }

  @Property(seed = "5")
  void aPeriodWriteSplitsRowsAndChangesOnlyItsOwnInstants(
      @ForAll("options") Options options,
      @ForAll("mixed") List<Step> steps,
      @ForAll("writes") Step write) {
    for (Face face : Face.all(options)) {
      steps.forEach(step -> step.tryOn(face));
      PlainRows expected = new PlainRows(face.rows());

      write.run(expected);
      write.run(face);

      assertThat(face.rows()).as("%s", face).isEqualTo(expected.rows());
      for (int key = 0; key < Scripts.KEYS; key++) {
        for (long instant = 0; instant < 2 * Scripts.INSTANTS; instant++) {
          assertThat(face.itemAt(key, instant)).isEqualTo(expected.itemAt(key, instant));
        }
      }
    }
  }

  @Property(seed = "6")
  void replayingTheFeedUndoesNoDirectWrite(
      @ForAll("options") Options options, @ForAll("mixed") List<Step> steps) {
    for (Face face : Face.all(options.refusingConflicts())) {
      List<Step> accepted = steps.stream().filter(step -> step.tryOn(face)).toList();
      List<Row> rows = face.rows();

      accepted.stream().filter(step -> !step.isDirect()).forEach(step -> step.run(face));

      assertThat(face.rows()).as("%s", face).isEqualTo(rows);
    }
  }

  @Property(seed = "7")
  void theStartStatePlusTheChangesIsTheEndState(
      @ForAll("options") Options options, @ForAll("mixed") List<Step> steps, @ForAll long seed) {
    checkLog(options, steps, new Random(seed));
  }

  @Property(seed = "8", tries = 8)
  void theLogIsRightAcrossChunks(@ForAll("options") Options options, @ForAll long seed) {
    checkLog(options, Scripts.deep(seed, true), new Random(seed));
  }

  @Property(seed = "9")
  void aTypeOneTableShowsTheOpenVersions(
      @ForAll("options") Options options, @ForAll("feeds") List<Step> steps) {
    NaiveHistory model = new NaiveHistory(options);
    Face table = TableFace.ofType1(options);
    for (Step step : steps) {
      List<Row> before = table.rows();
      long commit = table.lastCommit();
      assertThat(step.tryOn(table)).isEqualTo(step.tryOn(model));

      assertThat(table.rows())
          .isEqualTo(
              model.rows().stream()
                  .filter(row -> row.to() == Row.OPEN)
                  .map(row -> new Row(row.key(), 0, Row.OPEN, row.item()))
                  .toList());
      assertThat(table.changes(commit, table.lastCommit()))
          .isEqualTo(difference(before, table.rows()));
    }
  }

  @Property(seed = "10", tries = 8)
  void anIndexOnAValueFollowsTheTable(@ForAll("options") Options options, @ForAll long seed) {
    TableFace table = new TableFace(options);
    for (Step step : Scripts.deep(seed, true)) {
      step.tryOn(table);

      assertThat(table.rowsOfTier("b"))
          .isEqualTo(table.rows().stream().filter(row -> "b".equals(row.item().tier())).toList());
    }
  }

  @Property(seed = "11")
  void anEditOfWholeRowsFailsExactlyIfItsResultOverlaps(
      @ForAll("options") Options options,
      @ForAll("mixed") List<Step> steps,
      @ForAll @IntRange(max = 1) int keyShift,
      @ForAll @IntRange(min = -2, max = 2) int timeShift) {
    TableFace table = new TableFace(options);
    steps.forEach(step -> step.tryOn(table));
    UnaryOperator<Row> move =
        row -> "a".equals(row.item().tier()) ? row.moved(keyShift, timeShift) : row;
    List<Row> before = table.rows();
    List<Row> after = Row.sorted(before.stream().map(move).toList());
    boolean overlaps =
        IntStream.range(1, after.size()).anyMatch(i -> after.get(i).overlaps(after.get(i - 1)));

    Throwable refusal = catchThrowable(() -> table.rewrite(move));

    assertThat(refusal instanceof Subject.Refused).isEqualTo(overlaps);
    assertThat(table.rows()).isEqualTo(overlaps ? before : after);
    requireOften("overlap", overlaps);
    requireOften("no overlap", !overlaps);
  }

  private static NaiveHistory runBesideModel(Options options, List<Step> steps) {
    NaiveHistory model = new NaiveHistory(options);
    List<Face> faces = Face.all(options);
    for (Step step : steps) {
      List<Row> before = model.rows();
      boolean accepted = step.tryOn(model);
      List<Row> after = model.rows();
      for (Face face : faces) {
        assertThat(step.tryOn(face)).as("%s accepts %s", face, step).isEqualTo(accepted);
        assertThat(face.rows()).as("%s after %s", face, step).isEqualTo(after);
        if (accepted && !step.isDirect() && face.lastCounts() != null) {
          assertThat(face.lastCounts()).isEqualTo(counts(difference(before, after)));
        }
      }
    }
    return model;
  }

  private static void checkLog(Options options, List<Step> steps, Random random) {
    for (Face face : Face.withLog(options)) {
      List<Long> commits = new ArrayList<>(List.of(face.lastCommit()));
      List<List<Row>> states = new ArrayList<>(List.of(face.rows()));
      for (Step step : steps) {
        step.tryOn(face);
        commits.add(face.lastCommit());
        states.add(face.rows());
        int to = random.nextInt(commits.size());
        int from = random.nextInt(to + 1);

        assertThat(face.rowsAsOf(commits.get(from))).as("%s", face).isEqualTo(states.get(from));
        assertThat(face.changes(commits.get(from), commits.get(to)))
            .as("%s", face)
            .isEqualTo(difference(states.get(from), states.get(to)));
      }
    }
  }

  /** The fewest changes, with rows that share key and start paired as updates. */
  private static Face.Difference difference(List<Row> start, List<Row> end) {
    List<Row> before = without(start, end);
    List<Row> after = without(end, start);
    Set<List<Long>> identities = before.stream().map(Row::identity).collect(toSet());
    int updates = (int) after.stream().filter(row -> identities.contains(row.identity())).count();
    return new Face.Difference(before, after, updates);
  }

  private static List<Row> without(List<Row> rows, List<Row> others) {
    Set<Row> excluded = Set.copyOf(others);
    return rows.stream().filter(row -> !excluded.contains(row)).toList();
  }

  private static List<Integer> counts(Face.Difference difference) {
    int updates = difference.updates();
    return List.of(
        difference.after().size() - updates, updates, difference.before().size() - updates);
  }

  /** Keeps the steps that agree with all before them wherever they share key, instant and rank. */
  private static List<Step> withoutConflicts(List<Step> steps) {
    List<Fact> known = new ArrayList<>();
    List<Step> kept = new ArrayList<>();
    for (Step step : steps) {
      List<Fact> all = new ArrayList<>(known);
      all.addAll(facts(step));
      long places = all.stream().map(f -> List.of(f.key(), f.at(), f.rank())).distinct().count();
      if (places == all.stream().distinct().count()) {
        known = all;
        kept.add(step);
      }
    }
    return kept;
  }

  private static List<Fact> facts(Step step) {
    if (step instanceof Step.Changes changes) {
      return changes.facts();
    }
    Step.Snapshot snapshot = (Step.Snapshot) step;
    List<Fact> facts = new ArrayList<>();
    for (int key = 0; key < Scripts.KEYS; key++) {
      facts.add(new Fact(key, snapshot.at(), snapshot.contents().get(key), null));
    }
    return facts;
  }

  /** The same snapshots, and the same changes in other batches. */
  private static List<Step> rebatched(List<Step> steps, Random random) {
    List<Step> result = new ArrayList<>();
    List<Fact> facts = new ArrayList<>();
    for (Step step : steps) {
      if (step instanceof Step.Changes changes) {
        facts.addAll(changes.facts());
      } else {
        result.add(step);
      }
    }
    Collections.shuffle(facts, random);
    for (int from = 0, to; from < facts.size(); from = to) {
      to = Math.min(facts.size(), from + 1 + random.nextInt(8));
      result.add(new Step.Changes(facts.subList(from, to)));
    }
    return result;
  }

  private static void requireOften(String what, boolean happened) {
    Statistics.label(what)
        .collect(happened)
        .coverage(coverage -> coverage.check(true).percentage(percent -> percent > 15));
  }
}
