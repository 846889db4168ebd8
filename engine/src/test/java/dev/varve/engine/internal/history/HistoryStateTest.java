package dev.varve.engine.internal.history;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.MapDifference;
import com.google.common.collect.Maps;
import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.column.RowBatch;
import dev.varve.engine.internal.column.RowNumbers;
import dev.varve.engine.internal.history.HistoryShape.PeriodFields;
import dev.varve.engine.internal.history.HistoryViolation.Kind;
import dev.varve.engine.internal.store.Delta;
import dev.varve.engine.internal.store.Edit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a table has beyond the rules. Its fields are key, from, to and value. */
class HistoryStateTest {
  private static final long SENTINEL = 99;
  private static final TrackingOptions IGNORE_NULLS =
      new TrackingOptions(FieldChoice.ALL, FieldChoice.ALL);

  private final HistoryState empty = table(new PeriodFields(1, 2, null));

  @Test
  void overlapsAreJudgedWhenTheEditEnds() {
    HistoryState state = insert(empty, row(1, 10, null, "a"));
    Column handle = state.scan().column(4);
    RowBatch successor = rows(row(1, 20, null, "b"));

    HistoryState closed =
        state.edit(new Edit(Column.of(), handle, rows(row(1, 10, 20, "a")), successor));

    assertThat(shown(closed)).containsExactly(row(1, 10, 20, "a"), row(1, 20, null, "b"));
    assertViolation(() -> state.edit(Edit.insert(successor)), Kind.OVERLAP, 20, null, 10, null);
    assertViolation(
        () -> insert(empty, row(1, 1, 5, "a"), row(1, 4, 6, "b")), Kind.OVERLAP, 4, 6, 1, 5);
  }

  @Test
  void anUpdateOfAPortionMayMoveItToAnotherKey() {
    HistoryState state = insert(empty, row(1, 10, 40, "a"));
    Edit move = Edit.update(state.scan().column(4), rows(row(2, null, null, "a")));

    assertThat(shown(state.editPortion(20L, 30L, move)))
        .containsExactly(row(1, 10, 20, "a"), row(1, 30, 40, "a"), row(2, 20, 30, "a"));
    assertThat(state.editPortion(40L, null, move)).isSameAs(state);
  }

  @Test
  void badKeysAndTimesAreRefused() {
    Instant fine = Instant.ofEpochSecond(0, 1);

    assertViolation(() -> insert(empty, row(null, 1, 2, "a")), Kind.NULL_KEY);
    assertViolation(() -> insert(empty, row(1, null, 2, "a")), Kind.NULL_TIME);
    assertViolation(() -> insert(empty, row(1, 2, 2, "a")), Kind.EMPTY_PERIOD, 2, 2);
    assertViolation(() -> insert(empty, row(1, 1, fine, "a")), Kind.TOO_FINE, fine);
    assertViolation(() -> observe(empty, row(1, fine, null, "a")), Kind.TOO_FINE, fine);
    assertViolation(() -> observe(empty, row(1, null, null, "a")), Kind.NULL_TIME);
    assertViolation(
        () -> empty.editPortion(5L, 3L, Edit.delete(Column.of())), Kind.EMPTY_PERIOD, 5, 3);
    RowBatch twice = rows(row(1, null, null, "a"), row(1, null, null, "b"));
    assertViolation(
        () -> empty.applySnapshot(twice, 7L, TrackingOptions.ALL), Kind.DUPLICATE_KEY, 7);
  }

  @Test
  void aConflictCarriesBothRows() {
    HistoryState state = observe(empty, row(1, 10, null, "a"));

    assertThatThrownBy(() -> state.applySnapshot(rows(), 10L, TrackingOptions.ALL))
        .isInstanceOfSatisfying(
            HistoryViolation.class,
            violation -> {
              assertThat(violation.kind()).isEqualTo(Kind.CONFLICT_OF_SNAPSHOT);
              assertThat(violation.key()).isEqualTo(row(1));
              assertThat(violation.rivals()).containsExactly(row(1, null, null, "a"), row());
            });
  }

  @Test
  void theSentinelOnlyShowsTheOpenEnd() {
    HistoryState table = table(new PeriodFields(1, 2, SENTINEL));
    HistoryState state = insert(table, row(1, 10, SENTINEL, "a"), row(2, 10, null, "a"));

    assertThat(shown(observe(state, row(1, 20, null, "b"))))
        .containsExactly(row(1, 10, 20, "a"), row(1, 20, SENTINEL, "b"), row(2, 10, SENTINEL, "a"));
    assertThat(shown(state.editPortion(50L, 200L, Edit.delete(state.scan().column(4)))))
        .containsExactly(row(1, 10, 50, "a"), row(2, 10, 50, "a"));
    assertViolation(() -> observe(state, row(1, SENTINEL, null, "b")), Kind.PAST_OPEN_END, 99);
    assertViolation(() -> insert(table, row(1, 10, 100, "a")), Kind.PAST_OPEN_END, 100);
  }

  @Test
  void aReplayGivesTheSameStateAndCountsItself() {
    ObservationRows feed = feed(row(1, 10, null, "a"), row(1, 20, null, "a"));
    HistoryState state = empty.applyChanges(feed, TrackingOptions.ALL).state();

    assertThat(state.applyChanges(feed, TrackingOptions.ALL))
        .isEqualTo(new Outcome(state, 0, 0, 0, 2));
  }

  @Test
  void theFirstBatchFixesTheTrackingEvenIfItIsEmpty() {
    HistoryState state = observe(empty);

    assertViolation(() -> state.applyChanges(feed(), IGNORE_NULLS), Kind.TRACKING_DIFFERS);
    TrackingOptions untracked =
        new TrackingOptions(new FieldChoice(Set.of(3), true), FieldChoice.NONE);
    assertViolation(() -> state.truncate().applyChanges(feed(), untracked), Kind.TRACKING_DIFFERS);
    TrackingOptions sameInEffect =
        new TrackingOptions(new FieldChoice(Set.of(3), false), FieldChoice.NONE);
    assertThat(state.applyChanges(feed(), sameInEffect).state()).isSameAs(state);
  }

  @Test
  void truncationForgetsObservationsAndSnapshots() {
    HistoryState before =
        observe(empty, row(1, 10, null, "a"))
            .applySnapshot(rows(), 20L, TrackingOptions.ALL)
            .state();

    HistoryState after = observe(before.truncate(), row(1, 10, null, "b"));

    Delta delta = after.differenceFrom(before);
    assertThat(cells(delta.removed().rows())).containsExactly(row(1, 10, 20, "a"));
    assertThat(cells(delta.added().rows())).containsExactly(row(1, 10, null, "b"));
    assertThat(cells(delta.added().identities())).containsExactly(row(1, 10));
  }

  @Test
  void clonesShareHiddenRepeatsButNotLaterWrites() {
    HistoryState original = observe(empty, row(1, 10, null, "a"), row(1, 30, null, "a"));

    HistoryState clone = observe(original.copy(), row(1, 20, null, "b"), row(2, 1, null, "c"));
    HistoryState moved = observe(original, row(1, 40, null, "d"));

    assertThat(shown(clone))
        .containsExactly(
            row(1, 10, 20, "a"), row(1, 20, 30, "b"), row(1, 30, null, "a"), row(2, 1, null, "c"));
    assertThat(shown(moved)).containsExactly(row(1, 10, 40, "a"), row(1, 40, null, "d"));
  }

  @Test
  void aCloneOfAPastStateForgetsLaterKeys() {
    HistoryState first = observe(empty, row(1, 1, null, "a"));
    HistoryState second = observe(first, row(2, 1, null, "b"), row(3, 1, null, "c"));
    HistoryState past = second.undo(List.of(requireNonNull(second.patchBackTo(first))));

    HistoryState clone = observe(past.copy(), row(3, 1, null, "c"), row(2, 1, null, "b"));

    assertThat(shown(clone)).map(row -> row.get(0)).containsExactly(1L, 3L, 2L);
  }

  @Test
  void clonesCanBeWrittenAndReadAtTheSameTime() throws Exception {
    HistoryState original = observe(empty, row(0, 0, null, "shared"));
    List<Callable<HistoryState>> writers = new ArrayList<>();
    for (String name : List.of("a", "b", "c")) {
      writers.add(
          () -> {
            HistoryState state = original.copy();
            for (int i = 1; i <= 2000; i++) {
              state = observe(state, row(name + i, i, null, name));
              assertThat(lookup(state, row(name + i), 0))
                  .containsExactly(row(name + i, i, null, name));
            }
            return state;
          });
    }

    ExecutorService threads = Executors.newFixedThreadPool(writers.size());
    try {
      for (Future<HistoryState> clone : threads.invokeAll(writers)) {
        List<List<Object>> values = cells(clone.get().scan().project(3));
        assertThat(values).hasSize(2001);
        assertThat(Set.copyOf(values)).hasSize(2);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void alteredFieldsReachHiddenObservations() {
    HistoryState state = observe(empty, row(1, 10, null, "a"), row(1, 30, null, "a"));

    HistoryState converted =
        state.addField("n").convertField(3, cells -> Column.repeat("A", cells.size()));
    HistoryState split = observe(converted, row(1, 20, null, "B", null));

    assertThat(shown(split))
        .containsExactly(
            row(1, 10, 20, "A", "n"), row(1, 20, 30, "B", null), row(1, 30, null, "A", "n"));
    HistoryState retired = split.retireField(4);
    assertThat(observe(retired, row(1, 30, null, "A", "anything"))).isSameAs(retired);
  }

  @Test
  void aTypeOneRowThatIsWrittenDirectlyHidesLateRowsOnly() {
    HistoryState state = observe(table(null), row(1, 10, null, "a"));
    Column handle = state.scan().column(4);

    HistoryState edited = state.edit(Edit.update(handle, rows(row(1, null, null, "fixed"))));
    HistoryState replayed = observe(edited, row(1, 10, null, "a"), row(1, 5, null, "late"));

    assertThat(cells(replayed.scan().project(0, 3))).containsExactly(row(1, "fixed"));
    assertThat(cells(observe(replayed, row(1, 11, null, "new")).scan().project(0, 3)))
        .containsExactly(row(1, "new"));
    assertViolation(() -> insert(state, row(1, null, null, "b")), Kind.DUPLICATE_KEY);
    assertThat(insert(state.edit(Edit.delete(handle)), row(1, null, null, "b")).size()).isOne();
  }

  @Test
  void lookupsReturnLittleMoreThanTheyAreAskedFor() {
    List<List<Object>> feed = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      feed.add(row(i % 2, i, null, "v" + i));
    }
    HistoryState state = observe(empty, feed.toArray(List<?>[]::new));

    assertThat(lookup(state, row(1, 7), 0, 1)).containsExactly(row(1, 7, 9, "v7"));
    assertThat(lookup(state, row(9, 1), 2, 0)).containsExactly(row(1, 7, 9, "v7"));
    assertThat(lookup(state, row(1, null), 0, 2)).containsExactly(row(1, 999, null, "v999"));
    assertThat(lookup(state, row("v7"), 3)).containsExactly(row(1, 7, 9, "v7"));
    assertThat(lookup(state, row(1), 0)).hasSize(500);
    assertThat(lookup(state, row(5), 0)).isEmpty();
    HistoryState later = observe(state, row(1, 2000, null, "v7"));
    assertThat(lookup(later, row("v7"), 3)).contains(row(1, 2000, null, "v7")).hasSize(2);
    assertThat(lookup(state, row("v7"), 3)).contains(row(1, 7, 9, "v7"));
  }

  @Test
  void compactionKeepsWhatWasObservedBeforeItInherited() {
    ObservationRows partial = feed(row(1, 10, null, "a"), row(1, 30, null, null));
    HistoryState state =
        insert(empty.applyChanges(partial, IGNORE_NULLS).state(), row(2, 1, 2, ""));
    int compactions = 0;
    for (int i = 0; i < 1000; i++) {
      Column handle = state.lookup(new int[] {0}, rows(row(2))).column(4);
      HistoryState written = state.edit(Edit.update(handle, rows(row(2, 1, 2, "v" + i))));
      state = written.compact();
      compactions += state == written ? 0 : 1;
    }

    assertThat(compactions).isBetween(2, 5);
    assertThat(shown(state.applyChanges(feed(row(1, 20, null, "b")), IGNORE_NULLS).state()))
        .containsExactly(row(1, 10, 20, "a"), row(1, 20, null, "b"), row(2, 1, 2, "v999"));
  }

  /** Wide enough to be read ahead. Changes fall before, between and after a key's entries. */
  @Test
  void aWideBatchDoesWhatItsChangesDoOneByOne() {
    Random random = new Random(1);
    List<List<Object>> changes = new ArrayList<>();
    for (int i = 0; i < 15_000; i++) {
      changes.add(row(random.nextInt(6_000), i * 7_919 % 15_013, null, "v" + random.nextInt(3)));
    }
    HistoryState loaded = observe(empty, changes.subList(0, 14_000).toArray(List<?>[]::new));
    List<List<Object>> late = changes.subList(14_000, 15_000);
    HistoryState singly = loaded.copy();
    for (List<Object> change : late) {
      singly = observe(singly, change);
    }

    HistoryState batched = observe(loaded, late.toArray(List<?>[]::new));

    assertThat(shown(batched)).isEqualTo(shown(singly));
    assertThat(batched.size()).isEqualTo(singly.size()).isGreaterThan(loaded.size());
  }

  @Test
  void aBatchOfManyKeysCountsEachRowOnce() {
    Random random = new Random(2);
    HistoryState state = empty;
    for (int keys : new int[] {50, 3_000, 9_000}) {
      List<?>[] batch = new List<?>[3_000];
      int round = keys;
      Arrays.setAll(
          batch, i -> row(random.nextInt(keys), i * 10_000 + round, null, random.nextInt(9)));

      Outcome outcome = state.applyChanges(feed(batch), TrackingOptions.ALL);

      MapDifference<List<Object>, List<Object>> rows =
          Maps.difference(byIdentity(state), byIdentity(outcome.state()));
      assertThat(outcome.added()).isEqualTo(rows.entriesOnlyOnRight().size());
      assertThat(outcome.changed()).isEqualTo(rows.entriesDiffering().size());
      assertThat(outcome.removed()).isEqualTo(rows.entriesOnlyOnLeft().size());
      state = outcome.state();
    }
  }

  @Test
  void lateBatchesOverManyKeysGiveWhatOneBatchOfThemAllGives() {
    Random random = new Random(2);
    HistoryState state = HistoryState.empty(5, empty.shape());
    List<List<?>> all = new ArrayList<>();
    List<?> cells = Arrays.asList(null, 1, "a");
    for (int round = 0; round < 8; round++) {
      List<?>[] batch = new List<?>[500];
      for (int i = 0; i < batch.length; i++) {
        int key = random.nextInt(10) == 0 ? 150 : random.nextInt(400);
        int instant = random.nextInt(1_000) * 10_000 + round * batch.length + i;
        batch[i] =
            row(key, instant, null, cells.get(random.nextInt(3)), cells.get(random.nextInt(2)));
        all.add(batch[i]);
      }

      state = observe(state, batch);

      HistoryState atOnce =
          observe(HistoryState.empty(5, empty.shape()), all.toArray(List<?>[]::new));
      assertThat(shown(state)).isEqualTo(shown(atOnce)).hasSize(state.size());
    }
  }

  private static Map<List<Object>, List<Object>> byIdentity(HistoryState state) {
    return Maps.uniqueIndex(shown(state), row -> row.subList(0, 2));
  }

  private static HistoryState table(PeriodFields period) {
    return HistoryState.empty(4, new HistoryShape(List.of(0), period, false, false));
  }

  private static HistoryState insert(HistoryState state, List<?>... rows) {
    return state.edit(Edit.insert(rows(rows)));
  }

  private static HistoryState observe(HistoryState state, List<?>... rows) {
    return state.applyChanges(feed(rows), TrackingOptions.ALL).state();
  }

  /** The instants are taken from the second cell, which is then blanked. */
  private static ObservationRows feed(List<?>... cells) {
    RowBatch rows = rows(cells);
    RowBatch blanked =
        RowBatch.lazy(
            rows.size(),
            rows.width(),
            field -> field == 1 ? Column.nulls(rows.size()) : rows.column(field));
    return new ObservationRows(blanked, rows.column(1), new BitSet(), null);
  }

  private static List<List<Object>> lookup(HistoryState state, List<Object> key, int... columns) {
    return cells(state.lookup(columns, rows(key)).project(0, 1, 2, 3));
  }

  private static List<List<Object>> shown(HistoryState state) {
    return cells(state.scan().project(RowNumbers.range(0, state.fieldCount())));
  }

  private static List<List<Object>> cells(RowBatch rows) {
    return IntStream.range(0, rows.size()).mapToObj(rows::row).toList();
  }

  private static RowBatch rows(List<?>... rows) {
    return RowBatch.ofCells(rows.length == 0 ? 4 : rows[0].size(), Arrays.asList(rows));
  }

  private static List<Object> row(Object... cells) {
    return Arrays.stream(cells)
        .map(cell -> cell instanceof Integer n ? (Object) (long) n : cell)
        .toList();
  }

  private static void assertViolation(Runnable write, Kind kind, Object... times) {
    assertThatThrownBy(write::run)
        .isInstanceOfSatisfying(
            HistoryViolation.class,
            violation -> {
              assertThat(violation.kind()).isEqualTo(kind);
              assertThat(violation.times()).isEqualTo(row(times));
            });
  }
}
