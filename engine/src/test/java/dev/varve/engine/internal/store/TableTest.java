package dev.varve.engine.internal.store;

import static dev.varve.engine.internal.store.Fixture.contents;
import static dev.varve.engine.internal.store.Fixture.numbered;
import static dev.varve.engine.internal.store.Fixture.records;
import static dev.varve.engine.internal.store.Fixture.row;
import static dev.varve.engine.internal.store.Fixture.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TableTest {
  private final Fixture fixture = new Fixture();
  private final Store<Claims> store = fixture.store;

  @Test
  void cloneOfThePastKeepsRowIdsAndGoesItsOwnWay() {
    Table table = fixture.createNumbered(2);
    long created = fixture.past(table).latestCommit();
    long updated = fixture.write(table, t -> set(t, table, 1, 10));
    Table clone = fixture.create(fixture.past(table).stateAsOf(created));
    long cloned = fixture.past(clone).latestCommit();
    long diverged = fixture.write(clone, t -> set(t, clone, 1, 20));

    assertThat(contents(fixture.latest(table))).hasToString("[[0, 0], [1, 10]]");
    assertThat(records(fixture.past(clone).netChanges(cloned, diverged)))
        .containsExactly("--[1, 0]", "++[1, 20]");
    assertThat(fixture.past(clone).netChanges(cloned, diverged).rowIds(1).get(0))
        .isEqualTo(fixture.past(table).netChanges(created, updated).rowIds(1).get(0))
        .asString()
        .matches("[0-9a-f]{40}");
    assertThatThrownBy(() -> fixture.past(clone).stateAsOf(updated))
        .isInstanceOf(NotRetainedException.class);
  }

  @Test
  void reloadIsNoChangeWhenRowsAreIdentifiedByKey() {
    Table table = fixture.createNumbered(3);
    long start = fixture.past(table).latestCommit();
    long end =
        fixture.write(
            table,
            t -> {
              t.truncate(table);
              t.insert(table, row(0L, 0L));
              t.insert(table, row(1L, 5L));
            });

    assertThat(fixture.past(table).netChanges(start, end).size()).isEqualTo(5);
    assertThat(records(fixture.past(table).netChanges(start, end).identifiedBy(0)))
        .containsExactly("--[1, 0]", "++[1, 5]", "-[2, 0]");
    assertThat(records(Changes.insertionOf(fixture.latest(table))))
        .containsExactly("+[0, 0]", "+[1, 5]");
  }

  @Test
  void stateGivesTheSameRowIdsAsItsChanges() {
    Table table = fixture.createNumbered(100);
    long start = fixture.past(table).latestCommit();
    long end = fixture.write(table, t -> set(t, table, 7, 1));

    assertThat(Changes.withRowIds(1, fixture.latest(table)).lookup(new int[] {0}, row(7L)).row(0))
        .containsExactly(7L, 1L, fixture.past(table).netChanges(start, end).rowIds(1).get(0));
  }

  @Test
  void updateToTheSameCellsStoresNothing() {
    Table table = fixture.createNumbered(3);
    TableState before = fixture.latest(table);
    fixture.write(table, t -> set(t, table, 1, 0));

    assertThat(fixture.latest(table)).isSameAs(before);
  }

  @Test
  void commitsAreFoundByTime() {
    Instant start = fixture.now;
    Table table = fixture.createNumbered(1);
    long sameInstant = fixture.write(table, t -> set(t, table, 0, 1));
    fixture.now = start.plusSeconds(5).plusNanos(999);
    long later = fixture.write(table, t -> set(t, table, 0, 2));
    fixture.now = start;
    long afterClockFell = store.begin().commit().number();

    assertThat(store.latest().lastCommitBefore(start)).isZero();
    assertThat(store.latest().lastCommitAt(start)).isEqualTo(sameInstant);
    assertThat(store.latest().lastCommitBefore(start.plusSeconds(5))).isEqualTo(sameInstant);
    assertThat(store.latest().lastCommitAt(start.plusSeconds(5))).isEqualTo(afterClockFell);
    assertThat(fixture.past(table).writtenBetween(sameInstant, later)).isTrue();
    assertThat(fixture.past(table).writtenBetween(later, afterClockFell)).isFalse();
  }

  @Test
  void logIsKeptForRetentionPinsAndOpenTransactions() {
    Table table = fixture.createNumbered(1);
    long first = fixture.write(table, t -> set(t, table, 0, 1));
    fixture.claim(table, Duration.ofDays(1), first);
    long second = fixture.write(table, t -> set(t, table, 0, 2));
    Transaction reader = store.begin();
    long third = fixture.write(table, t -> set(t, table, 0, 3));
    fixture.now = fixture.now.plus(Duration.ofHours(30));
    fixture.write(table, t -> set(t, table, 0, 4));

    assertThat(fixture.past(table).oldestCommit()).isEqualTo(first);
    fixture.claim(table, Duration.ofDays(1), Long.MAX_VALUE);
    store.trim();
    assertThat(fixture.past(table).oldestCommit())
        .as("the reader began before the release")
        .isEqualTo(first);

    assertThat(contents(reader.read(table))).hasToString("[[0, 2]]");
    reader.close();
    store.trim();
    assertThat(fixture.past(table).oldestCommit()).isEqualTo(third);
    assertThatThrownBy(() -> fixture.past(table).netChanges(second, third))
        .isInstanceOf(NotRetainedException.class);
  }

  @Test
  void smallCommitsRollbacksAndReloadsLeaveNothingBehind() {
    Table table = fixture.createNumbered(100);
    fixture.claim(table, Duration.ofSeconds(10), Long.MAX_VALUE);
    Instant start = fixture.now;
    for (int i = 0; i < 5_000; i++) {
      long value = i;
      fixture.now = fixture.now.plusSeconds(1);
      fixture.write(table, t -> set(t, table, value % 100, value));
      if (i % 100 == 0) {
        fixture.write(table, t -> t.truncate(table));
        fixture.write(table, t -> t.insert(table, numbered(0, 100)));
      }
    }
    for (int i = 0; i < 50; i++) {
      try (Transaction transaction = store.begin()) {
        transaction.insert(table, numbered(0, 100));
      }
    }
    fixture.now = fixture.now.plusSeconds(5);
    store.trim();

    assertThat(fixture.past(table).latestCommit() - fixture.past(table).oldestCommit())
        .isLessThan(10);
    assertThat(store.latest().lastCommitAt(start.plusSeconds(4_000))).isZero();
    // A new row takes the next slot, so its handle tells how large the heap has grown.
    fixture.write(table, t -> t.insert(table, row(-1L, 0L)));
    assertThat(Fixture.handles(Fixture.find(fixture.latest(table), -1)).narrow(0)).isLessThan(500);
  }

  @Test
  void rollbacksDoNotLengthenTheLog() {
    Table table = fixture.createNumbered(0);
    fixture.write(table, t -> t.insert(table, numbered(0, 10)));
    for (int i = 0; i < 20; i++) {
      try (Transaction transaction = store.begin()) {
        transaction.insert(table, numbered(0, 1_000));
      }
    }

    assertThat(fixture.store.latest().log(table).between(1, Long.MAX_VALUE)).hasSize(2);
    assertThat(fixture.latest(table).size()).isEqualTo(10);
  }

  @Test
  void rowKeepsItsIdentityAcrossACompaction() {
    Table table = fixture.createNumbered(1_000);
    long start = fixture.past(table).latestCommit();
    for (int i = 0; i < 1_500; i++) {
      long value = i + 1L;
      fixture.write(table, t -> set(t, table, 7, value));
    }

    assertThat(fixture.store.latest().log(table).between(start, fixture.past(table).latestCommit()))
        .anyMatch(Log::isCompaction);
    assertThat(records(fixture.past(table).netChanges(start, fixture.past(table).latestCommit())))
        .containsExactly("--[7, 0]", "++[7, 1500]");
    assertThat(fixture.latest(table).lookup(new int[] {0}, row(7L)).size()).isOne();
  }
}
