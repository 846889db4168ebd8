package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.testing.Footprint;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForkTest {
  private static final String HISTORY =
      """
      CREATE TABLE h (id INT, v INT, f TIMESTAMP_NTZ, t TIMESTAMP_NTZ,
        PERIOD FOR validity (f, t), PRIMARY KEY (id, validity WITHOUT OVERLAPS))""";

  private final TestDatabase db =
      new TestDatabase().run("CREATE TABLE t (n INT); INSERT INTO t VALUES (1), (2)");

  @Test
  void writesAndDefinitionsStayOnTheirSide() {
    TestDatabase fork = db.fork();

    fork.run("UPDATE t SET n = 10 WHERE n = 1; ALTER TABLE t ADD c INT; CREATE TABLE u (n INT)");
    db.run("INSERT INTO t VALUES (3)");

    db.check("SELECT * FROM t ORDER BY n").returns("1", "2", "3");
    db.check("SELECT * FROM u").fails(UNKNOWN_OBJECT);
    db.run("DROP TABLE t");
    fork.check("SELECT * FROM t ORDER BY n").returns("2 | NULL", "10 | NULL");
  }

  @Test
  void streamsSequencesAndThePastAreCopied() {
    db.run("CREATE STREAM s ON TABLE t; CREATE SEQUENCE q; SELECT q.NEXTVAL");
    db.run("CREATE TABLE a (id INT AUTOINCREMENT, n INT); INSERT INTO a (n) VALUES (0)");
    String insert = db.execute("INSERT INTO t VALUES (3)").queryId();
    TestDatabase fork = db.fork();

    for (TestDatabase side : List.of(fork, db)) {
      side.run("INSERT INTO a (n) SELECT n FROM s");

      side.check("SELECT * FROM a ORDER BY id").returns("1 | 0", "2 | 3");
      side.check("SELECT COUNT(*), q.NEXTVAL FROM s").returns("0 | 2");
      side.check("SELECT COUNT(*) FROM t BEFORE(STATEMENT => ?)", insert).returns("2");
    }
  }

  /** The clone shares a heap that is mostly dead to it, so its first write compacts it. */
  @Test
  void aCopyOfACompactedCloneOfThePastNumbersItsOwnKeys() {
    db.run(HISTORY)
        .run(
            """
            INSERT INTO h VALUES (0, 1, '2026-01-01', NULL);
            ALTER CLOCK ADVANCE '1 minute';
            INSERT INTO h SELECT SEQ4() + 1, 1, '2026-01-01', NULL FROM TABLE(GENERATOR(ROWCOUNT => 1000));
            CREATE TABLE past CLONE h AT(OFFSET => -30);
            UPDATE past SET v = 2""");
    TestDatabase fork = db.fork();

    fork.run("INSERT INTO past VALUES (7, 1, '2026-01-01', NULL)");
    db.run("INSERT INTO past VALUES (7, 1, '2026-01-01', NULL)");
    fork.run("APPLY SNAPSHOT INTO past FROM (SELECT 7 AS id, 1 AS v) KEYS (id) AS OF '2026-02-01'");

    fork.check("SELECT COUNT(*) FROM past WHERE id = 7").returns("1");
  }

  @Test
  void clockSchedulesAndTheirHistoryAreCopied() {
    db.run(
        """
        CREATE TASK k SCHEDULE = '10 minutes' AS INSERT INTO t VALUES (0);
        ALTER TASK k RESUME;
        CREATE DYNAMIC TABLE d TARGET_LAG = '10 minutes' WAREHOUSE = w AS SELECT n FROM t;
        ALTER CLOCK ADVANCE '15 minutes'""");
    TestDatabase fork = db.fork();
    String counts =
        """
        SELECT (SELECT COUNT(*) FROM d), MINUTE(CURRENT_TIMESTAMP),
          (SELECT COUNT(*) FROM TABLE(information_schema.task_history()) WHERE state = 'SUCCEEDED'),
          (SELECT COUNT(*) FROM TABLE(information_schema.dynamic_table_refresh_history()))""";

    fork.run("ALTER CLOCK ADVANCE '5 minutes'");

    fork.check(counts).returns("4 | 20 | 2 | 3");
    db.check(counts).returns("3 | 15 | 1 | 2");
  }

  @Test
  void sessionComesAlongButOtherSessionsDoNot() {
    TestDatabase other = db.connect().run("CREATE TEMP TABLE theirs (n INT); BEGIN; DELETE FROM t");
    db.run("CREATE SCHEMA x; CREATE TEMP TABLE mine AS SELECT 5 AS n; SET v = 7; SELECT 9");
    String open = other.session().lastQueryId(-1);

    TestDatabase fork = db.fork();
    other.run("COMMIT");

    fork.check("SELECT * FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))").returns("9");
    fork.check("SELECT n, $v, CURRENT_SCHEMA() FROM mine").returns("5 | 7 | X");
    fork.check("UPDATE public.t SET n = 0").counts(2);
    fork.check("SELECT * FROM public.t AT(STATEMENT => ?)", open).fails(INVALID_STATE);
    assertThat(fork.session().instance().catalog().objects()).hasSize(2);
  }

  @Test
  void openTransactionIsRefused() {
    db.run("BEGIN; INSERT INTO t VALUES (3)");

    assertThatThrownBy(db::fork).hasMessageContaining("cannot be forked inside a transaction");
  }

  /** Row ids, the order of keys and random numbers could all betray what a sibling has done. */
  @Test
  void forksOnManyThreadsDoWhatTheOriginalWould() {
    db.run(HISTORY, "CREATE STREAM s ON TABLE t; INSERT INTO h VALUES (0, 0, '2020-01-01', NULL)");
    IntFunction<List<String>> noise = i -> load(db.fork(), 1_000 + i, 100);

    Set<List<String>> results =
        IntStream.range(0, 40)
            .parallel()
            .mapToObj(
                i -> {
                  assertThat(noise.apply(i)).isNotEmpty();
                  return load(db.fork().fork(), 100, 1_000);
                })
            .collect(Collectors.toSet());

    assertThat(results).containsExactly(load(db, 100, 1_000));
  }

  @Test
  void keysThatEachSideAddsToALargeHistoryStayApart() {
    db.run(
        HISTORY,
        "INSERT INTO h SELECT SEQ8(), 0, '2020-01-01', NULL FROM TABLE(GENERATOR(ROWCOUNT => 1000))");
    String insert = "INSERT INTO h VALUES (%d, %d, '2020-01-01', NULL)";
    TestDatabase child = db.fork();
    db.run(insert.formatted(-1, 1), insert.formatted(-2, 1));
    TestDatabase grandchild = child.run(insert.formatted(-2, 2)).fork();
    child.run(insert.formatted(-3, 2));
    grandchild.run(
        insert.formatted(-4, 3), insert.formatted(-3, 3), "UPDATE h SET v = 3 WHERE id = 999");

    String query = "SELECT id, v FROM h WHERE id IN (-4, -3, -2, -1, 999)";
    db.check(query).returns("999 | 0", "-1 | 1", "-2 | 1");
    child.check(query).returns("999 | 0", "-2 | 2", "-3 | 2");
    grandchild.check(query).returns("999 | 3", "-2 | 2", "-4 | 3", "-3 | 3");
  }

  @Test
  void forkAndItsFirstWriteCopyNoRows() {
    db.run(HISTORY, "INSERT INTO t SELECT SEQ8() FROM TABLE(GENERATOR(ROWCOUNT => 200000))");
    db.run("INSERT INTO h SELECT DISTINCT n, 0, '2020-01-01', NULL FROM t");
    String writes = "INSERT INTO t VALUES (0); INSERT INTO h VALUES (-1, 0, '2020-01-01', NULL)";
    db.fork().run(writes);

    assertThat(Footprint.allocatedBy(db::fork)).isLessThan(20_000);
    assertThat(Footprint.allocatedBy(() -> db.fork().run(writes))).isLessThan(600_000);
  }

  private static List<String> load(TestDatabase db, int first, int second) {
    for (int n : new int[] {first, second}) {
      db.execute("INSERT INTO t VALUES (?)", n);
      db.execute("INSERT INTO h VALUES (?, 0, '2020-01-01', NULL)", n);
    }
    return db.rows("SELECT n, METADATA$ROW_ID FROM s UNION ALL SELECT id, UUID_STRING() FROM h");
  }
}
