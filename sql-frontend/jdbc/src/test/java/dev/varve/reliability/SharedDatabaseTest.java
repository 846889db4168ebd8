package dev.varve.reliability;

import static dev.varve.reliability.Samples.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** JDBC connections on threads of their own, with refreshes and tasks running among them. */
class SharedDatabaseTest {
  private static final int ROUNDS = 80;
  private static final String PIPELINE =
      """
      CREATE TABLE account AS SELECT column1::INT AS id, 100::INT AS n FROM VALUES (0), (1), (2), (3);
      CREATE TABLE journal (n INT);
      CREATE TABLE copied (n INT);
      CREATE STREAM news ON TABLE journal;
      CREATE TASK copier SCHEDULE = '1 minute' WHEN SYSTEM$STREAM_HAS_DATA('news')
        AS INSERT INTO copied SELECT n FROM news;
      ALTER TASK copier RESUME;
      CREATE DYNAMIC TABLE low TARGET_LAG = DOWNSTREAM AS SELECT * FROM account WHERE id < 2;
      CREATE DYNAMIC TABLE high TARGET_LAG = '1 minute' AS SELECT * FROM account WHERE id >= 2;
      CREATE DYNAMIC TABLE whole TARGET_LAG = '1 minute' AS SELECT * FROM low UNION ALL SELECT * FROM high;
      CREATE DYNAMIC TABLE moves (n INT) TARGET_LAG = '1 minute' REFRESH USING (
        INSERT INTO SELF SELECT IFF(METADATA$ACTION = 'INSERT', n, -n) FROM account CHANGES())
      """;

  private interface Client {
    void step(Connection db, Random random) throws SQLException;
  }

  @Test
  void aPipelineLosesNothingAndShowsWholeCommitsOnly() throws Exception {
    String url = "jdbc:varve:mem:shared-pipeline;clock=2026-01-01T00:00:00";
    String drain = "INSERT INTO copied SELECT n FROM news";
    try (Connection db = DriverManager.getConnection(url)) {
      run(db, PIPELINE);

      race(
          url,
          SharedDatabaseTest::transfer,
          SharedDatabaseTest::transfer,
          SharedDatabaseTest::audit,
          (own, random) -> run(own, drain),
          (own, random) -> run(own, "ALTER CLOCK ADVANCE '40 seconds'"),
          (own, random) -> run(own, "ALTER DYNAMIC TABLE whole, moves REFRESH"));

      run(db, "ALTER CLOCK ADVANCE '2 minutes'");
      assertThat(run(db, "SELECT COUNT(*) FROM copied"))
          .containsExactly(String.valueOf(2 * ROUNDS));
      assertThat(run(db, "SELECT * FROM whole ORDER BY id"))
          .isEqualTo(run(db, "SELECT * FROM account ORDER BY id"));
      assertThat(
              run(
                  db,
                  "SELECT state_message FROM TABLE(DYNAMIC_TABLE_REFRESH_HISTORY(ERROR_ONLY => TRUE))"))
          .isEmpty();
      assertThat(run(db, "SELECT error_message FROM TABLE(TASK_HISTORY(ERROR_ONLY => TRUE))"))
          .isEmpty();
    }
  }

  private static void transfer(Connection db, Random random) throws SQLException {
    db.setAutoCommit(false);
    for (boolean kept : List.of(false, true)) {
      run(db, "UPDATE account SET n = n - 1 WHERE id = " + random.nextInt(4));
      run(db, "INSERT INTO journal VALUES (1)");
      run(db, "UPDATE account SET n = n + 1 WHERE id = " + random.nextInt(4));
      if (kept) {
        db.commit();
      } else {
        db.rollback();
      }
    }
  }

  private static void audit(Connection db, Random random) throws SQLException {
    for (String table : List.of("account", "whole", "moves", "account AT(OFFSET => 0)")) {
      assertThat(run(db, "SELECT SUM(n) FROM " + table)).as(table).containsExactly("400");
    }
  }

  @Test
  void aWaitForALockEndsInATimeoutThatNamesTheTable() throws SQLException {
    String url = "jdbc:varve:mem:shared-lock";
    try (Connection holder = DriverManager.getConnection(url);
        Connection waiter = DriverManager.getConnection(url)) {
      run(holder, "CREATE TABLE t AS SELECT 1 AS n; BEGIN; UPDATE t SET n = 2");

      assertThatThrownBy(() -> run(waiter, "ALTER SESSION SET LOCK_TIMEOUT = 0; DELETE FROM t"))
          .isInstanceOf(SQLTimeoutException.class)
          .hasMessageContaining("VARVE.PUBLIC.T");
      holder.commit();
      assertThat(run(waiter, "DELETE FROM t WHERE n = 2")).containsExactly("1");
    }
  }

  private static void race(String url, Client... clients) throws Exception {
    List<Callable<Integer>> tasks = new ArrayList<>();
    for (Client client : clients) {
      Random random = new Random(tasks.size());
      tasks.add(
          () -> {
            try (Connection db = DriverManager.getConnection(url)) {
              run(db, "ALTER SESSION SET LOCK_TIMEOUT = 120");
              for (int round = 0; round < ROUNDS; round++) {
                client.step(db, random);
              }
              return ROUNDS;
            }
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
    try {
      for (Future<Integer> task : threads.invokeAll(tasks)) {
        assertThat(task.get()).isEqualTo(ROUNDS);
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
