package dev.varve.engine.internal.store;

import static dev.varve.engine.internal.store.Fixture.PATIENT;
import static dev.varve.engine.internal.store.Fixture.contents;
import static dev.varve.engine.internal.store.Fixture.find;
import static dev.varve.engine.internal.store.Fixture.numbered;
import static dev.varve.engine.internal.store.Fixture.row;
import static dev.varve.engine.internal.store.Fixture.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.engine.internal.column.Column;
import dev.varve.engine.internal.store.LockException.Reason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TransactionTest {
  private final Fixture fixture = new Fixture();
  private final Store<Claims> store = fixture.store;
  private final Table table = fixture.createNumbered(1);

  @Test
  void statementReadsOneCommitAndTheNextReadsTheLatest() {
    Transaction reader = store.begin();
    fixture.write(table, t -> set(t, table, 0, 1));

    assertThat(contents(reader.read(table))).hasToString("[[0, 0]]");
    reader.beginStatement(store.latest());
    assertThat(contents(reader.read(table))).hasToString("[[0, 1]]");
  }

  @Test
  void statementKeepsTheFieldsOfItsCommit() {
    Transaction inserter = store.begin();
    fixture.write(table, t -> t.retireField(table, 1));
    fixture.write(table, t -> t.addField(table, "new"));

    assertThat(contents(inserter.read(table))).hasToString("[[0, 0]]");
    inserter.insert(table, row(5L, 5L));
    inserter.commit();
    assertThat(contents(fixture.latest(table))).hasToString("[[0, null, new], [5, null, new]]");
  }

  @Test
  void bookkeepingRunsWithTheCommitUnlessItsStatementWasUndone() {
    List<String> done = new ArrayList<>();
    Transaction transaction = store.begin();
    transaction.onCommit(commit -> done.add("kept " + commit.number()));
    transaction.beginStatement(store.latest());
    transaction.onCommit(commit -> done.add("undone"));
    transaction.undoStatement();
    assertThat(done).isEmpty();

    Commit commit = transaction.commit();
    assertThat(done).containsExactly("kept " + commit.number());
  }

  @Test
  void openInsertSurvivesACompactionAndANewField() {
    Transaction inserter = store.begin();
    inserter.insert(table, row(5L, 5L));
    fixture.write(table, t -> t.insert(table, numbered(0, 1_000)));
    fixture.write(table, t -> t.truncate(table));
    fixture.write(table, t -> t.addField(table, "new"));
    inserter.commit();

    assertThat(contents(fixture.latest(table))).hasToString("[[5, 5, new]]");
  }

  @Test
  void failedCommitPublishesNothingAndFreesItsLocks() {
    Table other = fixture.createNumbered(0);
    Transaction transaction = store.begin();
    transaction.lock(table, PATIENT);
    set(transaction, table, 0, 9);
    transaction.insert(other, row(1L, 1L));
    fixture.write(
        other, t -> t.convertField(other, 1, cells -> cells.size() == 0 ? cells : refuse()));

    assertThatThrownBy(transaction::commit).hasMessage("does not fit");
    assertThat(contents(fixture.latest(table))).hasToString("[[0, 0]]");
    store.begin().lock(table, LockWait.NONE);
  }

  @Test
  void waitEndsInTimeoutOrCancellation() {
    store.begin().lock(table, PATIENT);
    Transaction waiter = store.begin();
    Runnable cancel =
        () -> {
          throw new CancellationException();
        };

    assertThatThrownBy(() -> waiter.lock(table, LockWait.upTo(Duration.ofMillis(20))))
        .isInstanceOfSatisfying(
            LockException.class, e -> assertThat(e.reason()).isEqualTo(Reason.TIMEOUT));
    assertThatThrownBy(() -> waiter.lock(table, new LockWait(Duration.ofDays(1), cancel)))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> waiter.truncate(table)).hasMessage("The table must be locked first");
  }

  @Test
  void deadlockFailsTheTransactionThatWouldCloseIt() throws Exception {
    Object other = new Object();
    Transaction first = store.begin();
    Transaction second = store.begin();
    first.lock(table, PATIENT);
    second.lock(other, PATIENT);
    CountDownLatch waiting = new CountDownLatch(1);
    Future<?> wait =
        CompletableFuture.runAsync(
            () -> first.lock(other, new LockWait(Duration.ofSeconds(30), waiting::countDown)));
    waiting.await();

    assertThatThrownBy(() -> second.lock(table, PATIENT))
        .isInstanceOfSatisfying(
            LockException.class, e -> assertThat(e.reason()).isEqualTo(Reason.DEADLOCK));
    second.rollback();
    wait.get();
  }

  /** Each transfer adds one to a row of one table, and inserts a row into another. */
  @Test
  void readersSeeWholeCommitsAndNoUpdateIsLost() throws Exception {
    int transfers = 1_500;
    Table counters = fixture.createNumbered(50);
    Table receipts = fixture.createNumbered(0);
    fixture.claim(counters, Duration.ZERO, Long.MAX_VALUE);
    fixture.claim(receipts, Duration.ZERO, Long.MAX_VALUE);
    Callable<Void> writer =
        () -> {
          for (int i = 0; i < transfers; i++) {
            try (Transaction transaction = store.begin()) {
              transaction.insert(receipts, row(0L, "paid"));
              transaction.beginStatement(store.latest());
              transaction.lock(counters, PATIENT);
              long count = find(transaction.read(counters), i % 50).column(1).narrow(0);
              set(transaction, counters, i % 50, count + 1);
              transaction.commit();
            }
          }
          return null;
        };
    Callable<Void> reader =
        () -> {
          for (int i = 0; i < transfers; i++) {
            try (Transaction transaction = store.begin()) {
              long total = sum(transaction.read(counters).scan().column(1));
              assertThat(find(transaction.read(receipts), 0).size()).isEqualTo(total);
            }
          }
          return null;
        };

    ExecutorService threads = Executors.newFixedThreadPool(5);
    try {
      for (Future<Void> done : threads.invokeAll(List.of(writer, writer, writer, reader, reader))) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }
    assertThat(sum(fixture.latest(counters).scan().column(1))).isEqualTo(3L * transfers);
    assertThat(fixture.latest(receipts).size()).isEqualTo(3L * transfers);
  }

  private static long sum(Column cells) {
    return IntStream.range(0, cells.size()).mapToLong(cells::narrow).sum();
  }

  private static Column refuse() {
    throw new IllegalArgumentException("does not fit");
  }
}
