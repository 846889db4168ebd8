package dev.varve.reliability;

import static dev.varve.reliability.Samples.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URL;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Workloads that fit a heap of 48 MB only if memory is given back. With the system property {@code
 * varve.scale} at 10 they open 100,000 databases and make a million commits.
 */
class SmallHeapTest {
  private static final String URL = "jdbc:varve:mem:;clock=2026-01-01T00:00:00";
  private static final int SCALE = Integer.getInteger("varve.scale", 1);

  enum Workload {
    FRESH_DATABASES,
    SMALL_COMMITS,
    DISTINCT_QUERIES,
    STREAMED_JOINS,
    EXHAUSTION,
    FILLED_BY_COMMITS,
    REPLACED_TABLES
  }

  @ParameterizedTest
  @EnumSource
  void memoryIsGivenBack(Workload workload) throws Exception {
    OtherJvm.run(List.of("-Xmx48m", "-Dvarve.scale=" + SCALE), Program.class, workload.name());
  }

  /** The other JVM's program. */
  static final class Program {
    private Program() {}

    public static void main(String[] arguments) throws SQLException {
      try (Connection db = DriverManager.getConnection(URL)) {
        switch (Workload.valueOf(arguments[0])) {
          case FRESH_DATABASES -> freshDatabases();
          case SMALL_COMMITS -> smallCommits(db);
          case DISTINCT_QUERIES -> distinctQueries(db);
          case STREAMED_JOINS -> streamedJoins(db);
          case EXHAUSTION -> exhaustion(db);
          case FILLED_BY_COMMITS -> filledByCommits(db);
          case REPLACED_TABLES -> replacedTables(db);
        }
      }
    }
  }

  /** Even a closed connection that somebody still holds lets go of its database. */
  private static void freshDatabases() throws SQLException {
    List<Connection> closed = new ArrayList<>();
    for (int i = 0; i < 10_000 * SCALE; i++) {
      try (Connection db = DriverManager.getConnection(URL)) {
        run(
            db,
            "CREATE TABLE t (s STRING); CREATE STREAM s ON TABLE t; INSERT INTO t SELECT REPEAT('x', 10000)");
        assertThat(run(db, "SELECT COUNT(*) FROM s")).containsExactly("1");
        closed.add(db);
      }
    }
    assertThat(closed).hasSize(10_000 * SCALE);
  }

  private static void smallCommits(Connection db) throws SQLException {
    run(
        db,
        "CREATE TABLE t AS SELECT SEQ4() AS id, ''::STRING AS s FROM TABLE(GENERATOR(ROWCOUNT => 100))");
    run(db, "CREATE STREAM s ON TABLE t; CREATE TABLE sink (n INT)");
    try (PreparedStatement update = db.prepareStatement("UPDATE t SET s = ? WHERE id = ?")) {
      for (int i = 1; i <= 100_000 * SCALE; i++) {
        update.setString(1, "x".repeat(500) + i);
        update.setInt(2, i % 100);
        update.executeUpdate();
        if (i % 1000 == 0) {
          run(
              db,
              "INSERT OVERWRITE INTO sink SELECT COUNT(*) FROM s; ALTER CLOCK ADVANCE '6 hours'");
        }
      }
    }
    assertThat(run(db, "SELECT n FROM sink")).containsExactly("200");
  }

  /** Each has a long text to be cached by, and a long result to be stored. */
  private static void distinctQueries(Connection db) throws SQLException {
    for (int i = 0; i < 300 * SCALE; i++) {
      run(db, "SELECT '" + "x".repeat(300_000) + i + "' AS s");
    }
  }

  /** None of these products would fit the heap. */
  private static void streamedJoins(Connection db) throws SQLException {
    run(db, "CREATE TABLE t AS SELECT SEQ4() AS i FROM TABLE(GENERATOR(ROWCOUNT => 30000))");
    for (String query :
        List.of(
            "SELECT 0 FROM t a, t b, t c LIMIT 1",
            "SELECT DISTINCT b.i FROM t a LEFT JOIN t b ON a.i <> b.i + 1 WHERE a.i = b.i LIMIT 1",
            "WITH p AS (SELECT a.i FROM t a, t b) SELECT i FROM p LIMIT 1",
            "SELECT 0 WHERE EXISTS (SELECT 1 FROM t a, t b)",
            "SELECT a.i * b.i FROM t a, t b WHERE a.i < 300 ORDER BY a.i - b.i, 1 LIMIT 1")) {
      assertThat(run(db, query)).as(query).containsExactly("0");
    }
  }

  /** Each round gets about as far as the first, so the drop has freed all that was stored. */
  private static void filledByCommits(Connection db) throws SQLException {
    for (int rowsPerCommit : new int[] {1_000, 10}) {
      run(db, "CREATE TABLE t (s STRING)");
      String insert =
          "INSERT INTO t SELECT REPEAT('x', 1000) || SEQ8() FROM TABLE(GENERATOR(ROWCOUNT => %d))"
              .formatted(rowsPerCommit);
      AtomicInteger stored = new AtomicInteger();
      assertThatThrownBy(
              () -> {
                while (true) {
                  run(db, insert);
                  stored.addAndGet(rowsPerCommit);
                }
              })
          .isInstanceOf(SQLException.class)
          .hasMessageContaining("LIMIT_EXCEEDED");

      assertThat(stored.get()).isGreaterThan(15_000);
      assertThat(run(db, "SELECT COUNT(*) FROM t")).containsExactly(stored.toString());
      run(db, "SELECT * FROM t LIMIT 1; DROP TABLE t");
    }
    run(db, "CREATE TABLE t (s STRING); DROP TABLE t; UNDROP TABLE t");
  }

  /** The replaced tables could be undropped, but make way once they fill the heap. */
  private static void replacedTables(Connection db) throws SQLException {
    for (int i = 0; i < 20; i++) {
      run(
          db,
          "CREATE OR REPLACE TABLE t AS SELECT REPEAT('x', 1000) || SEQ8() AS s FROM TABLE(GENERATOR(ROWCOUNT => 5000))");
    }
    assertThat(run(db, "SELECT COUNT(*) FROM t")).containsExactly("5000");
  }

  private static void exhaustion(Connection db) throws SQLException {
    run(db, "CREATE TABLE t (s STRING); INSERT INTO t VALUES ('kept'); CREATE STREAM s ON TABLE t");
    assertThatThrownBy(
            () ->
                run(
                    db,
                    "INSERT OVERWRITE INTO t SELECT MD5(SEQ8()) FROM TABLE(GENERATOR(ROWCOUNT => 1000000))"))
        .hasMessageContaining("LIMIT_EXCEEDED")
        .hasMessageContaining("-Xmx");
    assertThat(run(db, "SELECT s FROM t UNION ALL SELECT s FROM s")).containsExactly("kept");
  }
}
