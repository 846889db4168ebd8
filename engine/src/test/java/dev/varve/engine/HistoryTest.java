package dev.varve.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HistoryTest {
  private final History<String, String> plans = History.create();

  // The repeat at 30 shows in no version, but it is where a late value ends.
  @Test
  void aLateChangeEndsAtTheNextRepeatOfTheOldValue() {
    plans.observe("ada", at(10), "basic");
    plans.observe("ada", at(30), "basic");
    assertThat(plans.versions()).containsExactly(current(10, "basic"));

    plans.observe("ada", at(20), "gold");

    assertThat(plans.versions())
        .containsExactly(version(10, 20, "basic"), version(20, 30, "gold"), current(30, "basic"));
  }

  @Test
  void aDeletionIsRememberedUntilItsInsertArrives() {
    assertThat(plans.delete("ada", at(20))).isTrue();
    assertThat(plans.delete("ada", at(20))).isFalse();
    plans.observe("ada", at(10), "basic");

    assertThat(plans.versions("ada")).containsExactly(version(10, 20, "basic"));
    assertThat(plans.latestValue("ada")).isEmpty();
  }

  @Test
  void aSnapshotDeletesAKeyThatIsFirstSeenLater() {
    plans.applySnapshot(at(20), Map.of("bob", "gold"));

    Applied applied = plans.applySnapshot(at(10), Map.of("ada", "basic", "bob", "gold"));

    assertThat(applied).isEqualTo(new Applied(2, 0, 1, 0));
    assertThat(plans.valuesAt(at(15))).isEqualTo(Map.of("ada", "basic", "bob", "gold"));
    assertThat(plans.latestValues()).isEqualTo(Map.of("bob", "gold"));
  }

  @Test
  void keysThatAreLongGoneTakeNoRoomInLaterSnapshots() {
    for (int day = 0; day < 500; day++) {
      plans.applySnapshot(at(day), Map.of("key " + day, "basic"));
    }

    int entries = 0;
    for (int key = 0; key < 500; key++) {
      entries += plans.observations.timeline(key).size();
    }
    assertThat(entries).isEqualTo(2 * 500 - 1);
  }

  @Test
  void aConflictNamesKeyAndInstantAndLeavesNoTrace() {
    plans.observe("ada", at(10), "basic");
    List<Observation<String, String>> batch =
        List.of(Observation.of("bob", at(5), "gold"), Observation.of("ada", at(10), "gold"));

    assertThatThrownBy(() -> plans.apply(batch))
        .isInstanceOfSatisfying(
            ConflictException.class,
            conflict ->
                assertThat(List.of(conflict.key(), conflict.instant()))
                    .containsExactly("ada", at(10)))
        .hasMessage(
            "For key ada at 1970-01-01T00:00:10Z, the value gold conflicts with the value basic"
                + " from earlier. Use tie-breaks, or build with lastTieWins.");

    assertThat(plans.lastCommit()).isEqualTo(1);
    plans.observe("cy", at(1), "basic");
    plans.observe("bob", at(5), "basic");
    assertThat(plans.latestValues().keySet()).containsExactly("ada", "cy", "bob");
  }

  @Test
  void aFunctionThatThrowsLeavesNoTrace() {
    History<String, String> history = History.<String>builder().track(Integer::valueOf).build();
    history.observe("ada", at(10), "1");
    history.observe("ada", at(30), "1");

    assertThatThrownBy(() -> history.observe("ada", at(20), "two"))
        .isInstanceOf(NumberFormatException.class);
    assertThatThrownBy(() -> history.update("ada", Interval.since(at(20)), value -> null))
        .isInstanceOf(NullPointerException.class);

    assertThat(history.versions()).containsExactly(current(10, "1"));
  }

  @Test
  void aCorrectionSurvivesAReplayAndEndsANewObservation() {
    plans.observe("ada", at(10), "basic");
    plans.observe("ada", at(20), "gold");
    plans.put("ada", Interval.between(at(15), at(25)), "trial");

    assertThat(plans.observe("ada", at(20), "gold")).isFalse();
    plans.observe("ada", at(22), "free");

    assertThat(plans.versionsOverlapping("ada", Interval.between(at(15), at(26))))
        .containsExactly(version(15, 22, "trial"), version(22, 25, "free"), current(25, "gold"));
  }

  @Test
  void closingAVersionIsAnUpdateAndMovingItsStartIsNot() {
    History<String, String> history = History.<String>builder().retainCommits(10).build();
    history.observe("ada", at(10), "basic");
    history.delete("ada", at(20));
    history.observe("ada", at(5), "basic");

    assertThat(history.changesBetween(1, 2))
        .containsExactly(new Change.Update<>(current(10, "basic"), version(10, 20, "basic")));
    assertThat(history.changesBetween(2, 3))
        .containsExactly(
            new Change.Insert<>(version(5, 20, "basic")),
            new Change.Delete<>(version(10, 20, "basic")));
  }

  @Test
  void onlyRetainedCommitsCanBeRead() {
    History<String, String> history = History.<String>builder().retainCommits(2).build();
    for (int i = 1; i <= 9; i++) {
      history.observe("ada", at(i), "plan " + i);
    }

    assertThat(history.asOfCommit(7).latestValue("ada")).contains("plan 7");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> history.asOfCommit(6))
        .withMessageStartingWith("Commit 6 is no longer retained: the oldest is 7.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> history.changesBetween(8, 10))
        .withMessage("There is no commit 10: the last is 9");
  }

  @Test
  void aViewOutlivesLaterWritesAndTheValuesThatTheyOverwrite() {
    plans.observe("ada", at(10), "basic");
    HistoryView<String, String> view = plans.asOfCommit(plans.lastCommit());

    for (int i = 0; i < 10_000; i++) {
      plans.put("ada", Interval.since(at(10)), "plan " + i);
    }

    assertThat(view.versions()).containsExactly(current(10, "basic"));
    assertThat(plans.versions()).containsExactly(current(10, "plan 9999"));
    assertThat(plans.values.size()).isLessThan(500);
    assertThat(plans.observe("ada", at(10), "basic")).isFalse();
  }

  @Test
  void tieBreaksAndPartialUpdatesSurviveTheDroppingOfOldValues() {
    History<String, String> history =
        History.<String>builder()
            .fillPartialUpdates((previous, observed) -> observed.isEmpty() ? previous : observed)
            .keepRepeats()
            .build();
    history.observe("ada", at(10), "basic");
    Observation<String, String> blank = Observation.of("ada", at(30), "").withTieBreak(5);
    for (int i = 0; i < 1000; i++) {
      history.apply(List.of(blank));
    }

    history.observe("ada", at(20), "gold");
    history.apply(List.of(Observation.of("ada", at(30), "loser").withTieBreak(4)));

    assertThat(history.values.size()).isLessThan(500);
    assertThat(history.latestValue("ada")).contains("gold");
  }

  @Test
  void aLateChangeAmidManyRepeatsComparesOnlyItsNeighbours() {
    AtomicInteger reads = new AtomicInteger();
    History<String, String> history =
        History.<String>builder().track(value -> reads.incrementAndGet() > 0 ? value : "").build();
    for (int i = 0; i < 100_000; i++) {
      history.observe("ada", at(2L * i), "basic");
    }
    reads.set(0);

    history.observe("ada", at(777), "gold");

    assertThat(reads).hasValueBetween(1, 5);
    assertThat(history.versions())
        .containsExactly(
            version(0, 777, "basic"), version(777, 778, "gold"), current(778, "basic"));
  }

  @Test
  void aFinerInstantIsRefusedWhenStoredButCanBeLookedUp() {
    plans.observe("ada", at(-10), "basic");

    assertThatIllegalArgumentException()
        .isThrownBy(() -> plans.observe("ada", at(10).plusNanos(1), "gold"))
        .withMessageContaining("1970-01-01T00:00:10.000000001Z is finer");
    assertThatIllegalArgumentException().isThrownBy(() -> plans.delete("ada", Instant.MAX));
    assertThat(plans.valueAt("ada", at(-10).minusNanos(1))).isEmpty();
    assertThat(plans.valueAt("ada", at(-10).plusNanos(1))).contains("basic");
    assertThat(plans.valueAt("ada", Instant.MIN)).isEmpty();
    assertThat(plans.valueAt("ada", Instant.MAX)).contains("basic");
  }

  @Test
  void anIntervalIsHalfOpenAndNeverEmpty() {
    Interval interval = Interval.between(at(-1).plusMillis(500), at(2));

    assertThat(interval).hasToString("[1969-12-31T23:59:59.500Z, 1970-01-01T00:00:02Z)");
    assertThat(interval.contains(interval.from())).isTrue();
    assertThat(interval.contains(at(2))).isFalse();
    assertThat(Interval.since(at(2)).contains(Instant.MAX)).isTrue();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Interval.between(at(2), at(2)))
        .withMessageStartingWith("A period must end after it starts");
  }

  @Test
  void theBuilderRefusesRepeatedAndContradictorySettings() {
    assertThatIllegalStateException()
        .isThrownBy(() -> History.builder().retainCommits(1).retainCommits(2))
        .withMessage("retainCommits was already set to 1");
    assertThatIllegalStateException()
        .isThrownBy(() -> History.builder().keepRepeats().track(Object::toString));
  }

  private static Instant at(long second) {
    return Instant.ofEpochSecond(second);
  }

  private static Version<String, String> version(long from, long to, String value) {
    return new Version<>("ada", Interval.between(at(from), at(to)), value);
  }

  private static Version<String, String> current(long from, String value) {
    return new Version<>("ada", Interval.since(at(from)), value);
  }
}
