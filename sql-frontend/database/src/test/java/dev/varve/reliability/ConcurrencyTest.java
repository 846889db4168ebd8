package dev.varve.reliability;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.error.SqlError;
import dev.varve.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Several sessions at once, each on a thread. Every test checks what must hold in any order. */
class ConcurrencyTest {
  private static final int ROUNDS = 150;

  private final TestDatabase db = new TestDatabase();

  @Test
  void transfersLoseNoUpdateAndAreSeenWhole() throws Exception {
    db.run("CREATE TABLE a AS SELECT 1000::INT AS n; CREATE TABLE b AS SELECT 0::INT AS n");
    Worker transfer =
        (session, round) ->
            session.run(
                "BEGIN; UPDATE a SET n = n - 1; UPDATE b SET n = n + 1",
                round % 3 == 0 ? "ROLLBACK" : "COMMIT");
    Worker audit = (session, round) -> session.check("SELECT a.n + b.n FROM a, b").returns("1000");

    race(transfer, transfer, transfer, audit, audit);

    db.check("SELECT n FROM b").returns(String.valueOf(3 * (ROUNDS - ROUNDS / 3)));
  }

  @Test
  void streamIsConsumedExactlyOnce() throws Exception {
    db.run(
        """
        CREATE TABLE feed (id INT AUTOINCREMENT, round INT) DATA_RETENTION_TIME_IN_DAYS = 0;
        CREATE TABLE sink (id INT);
        CREATE STREAM s ON TABLE feed
        """);
    String drain = "INSERT INTO sink SELECT id FROM s";
    Worker produce =
        (session, round) -> session.execute("INSERT INTO feed (round) VALUES (?)", round);
    Worker consume = (session, round) -> session.run(drain);
    Worker hesitate =
        (session, round) -> session.run("BEGIN", drain, round % 2 == 0 ? "ROLLBACK" : "COMMIT");

    Worker watch =
        (session, round) ->
            session.check("SELECT COUNT(*) - COUNT(DISTINCT id) FROM s").returns("0");

    race(produce, produce, consume, consume, hesitate, hesitate, watch, watch);

    db.run(drain)
        .check("SELECT COUNT(*), COUNT(DISTINCT id) FROM sink")
        .returns(2 * ROUNDS + " | " + 2 * ROUNDS);
  }

  @Test
  void readersNeverSeeAHalfMadeDefinition() throws Exception {
    db.run("CREATE TABLE t AS SELECT 1 AS n; CREATE TABLE u AS SELECT 1 AS n");
    Worker replace = (session, round) -> session.run("CREATE OR REPLACE TABLE t AS SELECT 1 AS n");
    Worker reshape =
        (session, round) ->
            session.run(
                "ALTER TABLE u ADD COLUMN IF NOT EXISTS m INT DEFAULT 1; ALTER TABLE u DROP COLUMN m");
    Worker read =
        (session, round) ->
            assertThat(session.rows("SELECT * FROM t, u"))
                .singleElement()
                .isIn("1 | 1", "1 | 1 | 1");

    Worker readPast =
        (session, round) ->
            assertThat(session.rows("SELECT * FROM u AT(OFFSET => 0)"))
                .singleElement()
                .isIn("1", "1 | 1");

    race(replace, replace, reshape, read, readPast);
  }

  @Test
  void ofTwoSessionsThatCreateOneNameExactlyOneWins() throws Exception {
    AtomicInteger wins = new AtomicInteger();
    Worker create =
        (session, round) -> {
          try {
            session.run("CREATE TABLE t" + round + " (n INT)");
            wins.incrementAndGet();
          } catch (SqlError e) {
            assertThat(e.code()).isEqualTo(ALREADY_EXISTS);
          }
        };

    race(create, create, create);

    assertThat(wins).hasValue(ROUNDS);
  }

  @Test
  void deadlockFailsOneStatementAndLetsTheOtherFinish() throws Exception {
    db.run("CREATE TABLE a AS SELECT 0 AS n; CREATE TABLE b AS SELECT 0 AS n");
    TestDatabase first = db.connect().run("BEGIN; UPDATE a SET n = 1");
    TestDatabase second = db.connect().run("BEGIN; UPDATE b SET n = 2");

    List<String> outcomes =
        runAll(
            List.of(
                () -> finish(first, "UPDATE b SET n = 1"),
                () -> finish(second, "UPDATE a SET n = 2")));

    assertThat(outcomes)
        .containsOnlyOnce("committed")
        .anyMatch(text -> text.startsWith("Deadlock"));
    db.check("SELECT a.n = b.n AND a.n > 0 FROM a, b").returns("true");
  }

  private static String finish(TestDatabase session, String update) {
    try {
      session.run(update, "COMMIT");
      return "committed";
    } catch (SqlError e) {
      session.run("ROLLBACK");
      return e.detail();
    }
  }

  private interface Worker {
    void step(TestDatabase session, int round);
  }

  private void race(Worker... workers) throws Exception {
    List<Callable<Integer>> tasks = new ArrayList<>();
    for (Worker worker : workers) {
      TestDatabase session = db.connect().run("ALTER SESSION SET LOCK_TIMEOUT = 120");
      tasks.add(
          () -> {
            try {
              IntStream.range(0, ROUNDS).forEach(round -> worker.step(session, round));
              return ROUNDS;
            } finally {
              session.session().close();
            }
          });
    }
    assertThat(runAll(tasks)).containsOnly(ROUNDS);
  }

  private static <T> List<T> runAll(List<Callable<T>> tasks) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> task : threads.invokeAll(tasks)) {
        results.add(task.get());
      }
      return results;
    } finally {
      threads.shutdownNow();
    }
  }
}
