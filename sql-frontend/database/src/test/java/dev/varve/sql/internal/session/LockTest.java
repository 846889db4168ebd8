package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.varve.testing.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class LockTest {
  private static final String LAST = " FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))";

  private final TestDatabase db =
      new TestDatabase().run("CREATE TABLE t (s TEXT); INSERT INTO t VALUES ('')");
  private final TestDatabase other = db.connect().run("ALTER SESSION SET LOCK_TIMEOUT = 0");

  @Test
  void waitersAreServedInOrder() {
    db.run("BEGIN; UPDATE t SET s = '>'");
    List<Future<?>> waiters = new ArrayList<>();
    for (char letter = 'a'; letter <= 'h'; letter++) {
      waiters.add(waitFor(db.connect(), "UPDATE t SET s = s || '" + letter + "'"));
    }

    db.run("COMMIT; UPDATE t SET s = s || '<'");

    waiters.forEach(Futures::getUnchecked);
    db.check("SELECT s FROM t").returns(">abcdefgh<");
  }

  @Test
  void timeoutNamesTheHolderAndItsAdviceFreesTheTable() {
    db.session().setUser("ANN");
    db.run("BEGIN NAME nightly; UPDATE t SET s = 'lost'");
    long id = requireNonNull(db.session().transactionId());
    String abort = "SELECT SYSTEM$ABORT_TRANSACTION(" + id + ")";

    other
        .check("DELETE FROM t")
        .fails(LOCK_TIMEOUT, "transaction " + id + " of session 1 (user ANN", abort);
    other.check("SHOW LOCKS").returnsNothing();
    other.run("SHOW TRANSACTIONS IN ACCOUNT");
    other.check("SELECT \"user\" || \"name\" || \"id\"" + LAST).returns("ANNNIGHTLY" + id);
    other.check(abort).returns("Aborted transaction id: " + id);

    other.check("SHOW LOCKS IN ACCOUNT").returnsNothing();
    other.check("UPDATE t SET s = s || 'kept'").counts(1);
    other.check("SELECT s FROM t").returns("kept");
  }

  @Test
  void restOfAnAbortedTransactionDoesNotRun() {
    db.run("BEGIN; UPDATE t SET s = 'lost'");
    other.run("SELECT SYSTEM$ABORT_TRANSACTION(" + db.session().transactionId() + ")");

    db.check("INSERT INTO t VALUES ('half')").fails(INVALID_STATE, "SYSTEM$ABORT_TRANSACTION");
    db.check("COMMIT").fails(INVALID_STATE, "rolled back");
    db.check("SELECT COUNT(*) || MAX(s) FROM t").returns("1");
  }

  @Test
  void abortStopsAStatementThatIsWaitingAndFreesItsOtherLocks() {
    db.run("CREATE TABLE u AS SELECT 1 n; BEGIN; DELETE FROM t");
    TestDatabase victim = db.connect().run("BEGIN; DELETE FROM u");
    Future<?> waiter = waitFor(victim, "DELETE FROM t");
    other
        .run("SHOW LOCKS")
        .check("SELECT \"resource\" || ' ' || \"status\"" + LAST)
        .returns("VARVE.PUBLIC.T HOLDING", "VARVE.PUBLIC.U HOLDING", "VARVE.PUBLIC.T WAITING");

    other.run("SELECT SYSTEM$ABORT_TRANSACTION(" + victim.session().transactionId() + ")");

    assertThatThrownBy(waiter::get).hasMessageContaining("SYSTEM$ABORT_TRANSACTION");
    other.check("DELETE FROM u").counts(1);
  }

  /** Starts a statement on a thread of its own, and returns once it is waiting for a lock. */
  private static Future<?> waitFor(TestDatabase client, String sql) {
    client.run("ALTER SESSION SET LOCK_TIMEOUT = 60");
    FutureTask<?> statement = new FutureTask<>(() -> client.run(sql));
    Thread thread = new Thread(statement);
    thread.start();
    while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
      Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
    }
    return statement;
  }
}
