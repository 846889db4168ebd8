package dev.varve.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import dev.varve.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cancels a statement at each of its checks in turn, and then lets it run. */
class CancellationTest {
  private static final ImmutableList<String> PROBES =
      ImmutableList.of(
          "SELECT * FROM item_news",
          "SELECT * FROM kind",
          "SELECT * FROM totals",
          "SELECT * FROM trail",
          "SELECT * FROM past",
          "SELECT * FROM dim",
          "SHOW COLUMNS");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER DYNAMIC TABLE totals REFRESH",
        "ALTER DYNAMIC TABLE trail REFRESH",
        "CREATE OR REPLACE DYNAMIC TABLE totals TARGET_LAG = DOWNSTREAM AS SELECT id FROM item",
        "RUN SNAPSHOT past",
        "APPLY SNAPSHOT INTO dim FROM (SELECT id, title FROM item) KEYS (id) AS OF '2026-01-01'",
        "EXECUTE TASK tick AWAIT",
        "ALTER CLOCK ADVANCE '1 minute'"
      })
  void aCancelledStatementLeavesNoTraceAndCanBeRunAgain(String sql) {
    List<List<String>> before = probe(open());
    List<List<String>> after = probe(open().run(sql));
    assertThat(after).isNotEqualTo(before);

    int checks = 0;
    for (TestDatabase db = open(); !survives(db, sql, checks); db = open()) {
      // The work of the clock and of a task is committed run by run.
      boolean whole = !sql.startsWith("ALTER CLOCK") && !sql.startsWith("EXECUTE");
      List<List<String>> left = probe(db);
      assertThat(left).as("cancelled at check %d", checks).isIn(before, whole ? before : after);
      assertThat(left.equals(after) ? left : probe(db.run(sql)))
          .as("run again after check %d", checks)
          .isEqualTo(after);
      checks++;
    }
    assertThat(checks).as("checks inside the work").isGreaterThan(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT s FROM words ORDER BY s",
        "SELECT ROW_NUMBER() OVER (ORDER BY s) FROM words",
        "SELECT COUNT(*) FROM words a JOIN words b ON a.n = b.n AND a.s < b.s",
        "SELECT COUNT(*) FROM words a, words b WHERE a.n + b.n < 0"
      })
  void aLongSortOrJoinChecksAgainAndAgain(String sql) {
    TestDatabase db =
        new TestDatabase()
            .run(
                "CREATE TABLE words AS SELECT SEQ4() AS n, MD5(SEQ4()) AS s FROM TABLE(GENERATOR(ROWCOUNT => 20000))");

    assertThat(survives(db, sql, 20)).isFalse();
  }

  private static boolean survives(TestDatabase db, String sql, int checks) {
    return Faults.survives(db, checks, () -> db.run(sql));
  }

  private static TestDatabase open() {
    return new TestDatabase()
        .run(
            """
            CREATE TABLE item (id INT PRIMARY KEY RELY, title STRING, price INT) CHANGE_TRACKING = TRUE;
            CREATE TABLE kind (id INT);
            CREATE TABLE dim (id INT, title STRING, valid_from DATE, valid_to DATE,
              PERIOD FOR validity (valid_from, valid_to), PRIMARY KEY (id, validity WITHOUT OVERLAPS));
            INSERT INTO item VALUES (1, 'iris', 12), (2, 'idle', 7);
            INSERT INTO dim VALUES (1, 'first', '2025-01-01', '2025-03-01'), (1, 'second', '2025-03-01', NULL);
            CREATE STREAM item_news ON TABLE item;
            CREATE DYNAMIC TABLE totals TARGET_LAG = '1 minute'
              AS SELECT title, SUM(price) AS total FROM item GROUP BY title;
            CREATE DYNAMIC TABLE trail (id INT, action STRING) TARGET_LAG = DOWNSTREAM
              REFRESH USING (INSERT INTO SELF SELECT id, metadata$action FROM item CHANGES());
            CREATE TASK tick SCHEDULE = '10 minutes' WHEN SYSTEM$STREAM_HAS_DATA('item_news')
              AS INSERT INTO kind SELECT id FROM item_news;
            CREATE TASK tidy AFTER tick AS DELETE FROM kind WHERE id IS NULL;
            CREATE SNAPSHOT past WITH (unique_key = ('id'), strategy = 'check', check_cols = ('title'))
              AS SELECT id, title FROM item;
            RUN SNAPSHOT past;
            ALTER CLOCK ADVANCE '5 minutes';
            UPDATE item SET price = price + 1, title = 'lily' WHERE id = 1;
            """);
  }

  private static List<List<String>> probe(TestDatabase db) {
    List<List<String>> rows = new ArrayList<>();
    PROBES.forEach(sql -> rows.add(db.rows(sql)));
    return rows;
  }
}
