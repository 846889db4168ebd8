package dev.varve.sql.internal.snapshot.audit;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckHistoryTest {
  private final TestDatabase db = new TestDatabase();

  private Outcome findings(String check) {
    db.run(check);
    return db.check(
        "SELECT problem, key, valid_from, valid_to FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))");
  }

  @Test
  void eachKindOfDamageIsFound() {
    db.run(
        """
        CREATE TABLE t (id INT, starts INT, ends INT, dbt_scd_id STRING);
        INSERT INTO t VALUES
          (1, 1, 9, 'a'), (1, 2, 3, 'b'), (1, 4, 5, 'c'), (1, 9, 99, 'd'),
          (2, 1, 2, 'e'), (2, 1, 3, 'f'), (2, 5, NULL, 'e'),
          (3, 4, 4, 'g'), (3, 4, 2, 'h'), (3, NULL, 1, 'i'), (NULL, 1, 2, 'j'),
          (4, 1, 99, 'k'), (4, 100, NULL, 'l');
        """);

    findings("CHECK HISTORY t KEYS (id) PERIOD (starts, ends) OPEN END 99 GAPS NOT ALLOWED")
        .returnsInAnyOrder(
            """
            OVERLAP | 1 | 2 | 3
            OVERLAP | 1 | 4 | 5
            DUPLICATE | 2 | 1 | 3
            GAP | 2 | 3 | 5
            DUPLICATE_ID | 2 | 5 | NULL
            EMPTY_PERIOD | 3 | 4 | 4
            EMPTY_PERIOD | 3 | 4 | 2
            NULL_START | 3 | NULL | 1
            NULL_KEY | NULL | 1 | 2
            OVERLAP | 4 | 100 | NULL
            """);
  }

  @ParameterizedTest
  @CsvSource({"DATE, ''", "TIMESTAMP, ''", "TIMESTAMP, ' 23:59:59'", "TIMESTAMP, ' 23:59:59.999'"})
  void inclusiveEndsReachToTheNextUnit(String type, String lastMoment) {
    db.run(
        """
        CREATE TABLE t (id INT, starts %s, ends %1$s);
        INSERT INTO t VALUES
          (1, '2026-01-01', '2026-01-31%2$s'), (1, '2026-02-01', '2026-02-01%2$s'), (1, '2026-02-02', NULL),
          (2, '2026-01-01', '2026-01-09%2$s'), (2, '2026-01-11', NULL),
          (3, '2026-01-01', '2026-01-20%2$s'), (3, '2026-01-20', NULL),
          (4, '2026-01-02', '2026-01-01%2$s');
        CHECK HISTORY t KEYS (id) PERIOD (starts, ends INCLUSIVE) GAPS NOT ALLOWED
        """
            .formatted(type, lastMoment));

    db.check(
            "SELECT problem, key, valid_from::DATE, valid_to::DATE FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))")
        .returnsInAnyOrder(
            "GAP | 2 | 2026-01-10 | 2026-01-10",
            "OVERLAP | 3 | 2026-01-20 | NULL",
            "EMPTY_PERIOD | 4 | 2026-01-02 | 2026-01-01");
  }

  @Test
  void overlapsAndGapsAgreeWithTheirDefinitionsInSql() {
    Random random = new Random(3);
    db.run("CREATE TABLE t (id INT, starts INT, ends INT)");
    for (int row = 0; row < 300; row++) {
      int start = row / 30 * 5 + random.nextInt(5);
      String end = random.nextInt(30) == 0 ? "NULL" : "" + (start + 1 + random.nextInt(8));
      db.run("INSERT INTO t VALUES (%d, %d, %s)".formatted(row % 30, start, end));
    }
    List<String> expected =
        db.rows(
            """
            SELECT IFF(reach > starts, 'OVERLAP', 'GAP'), id, IFF(reach > starts, starts, reach), IFF(reach > starts, ends, starts)
            FROM (SELECT *, (SELECT MAX(COALESCE(ends, 999)) FROM t e WHERE e.id = t.id AND e.starts < t.starts) AS reach FROM t)
            WHERE reach <> starts
            """);

    assertThat(expected)
        .anyMatch(row -> row.startsWith("GAP"))
        .anyMatch(row -> row.startsWith("OVERLAP"));
    findings("CHECK HISTORY t KEYS (id) PERIOD (starts, ends) GAPS NOT ALLOWED")
        .returnsInAnyOrder(expected.toArray(String[]::new));
  }

  @Test
  void aHistoryTableSuppliesItsLayoutAndIsComparedWithItsSource() {
    db.run(
        """
        CREATE TABLE dim (shop STRING, id INT, tier STRING, valid_from DATE, valid_to DATE,
          PERIOD FOR validity (valid_from, valid_to), PRIMARY KEY (shop, id, validity WITHOUT OVERLAPS))
          WITH (open_end = '9999-12-31');
        INSERT INTO dim VALUES ('a', 1, NULL, '2026-01-01', '9999-12-31'), ('a', 2, 'x', '2026-01-01', '9999-12-31'),
          ('a', 3, 'x', '2026-01-01', '9999-12-31'), ('a', 4, 'x', '2026-01-01', '2026-01-02');
        CREATE TABLE src (id INT, shop STRING, tier STRING);
        INSERT INTO src VALUES (1, 'a', NULL), (2, 'a', NULL), (2, 'a', 'y'), (4, 'a', 'x');
        """);

    findings("CHECK HISTORY dim AGAINST src")
        .returnsInAnyOrder(
            "STALE | (a, 2) | 2026-01-01 | 9999-12-31",
            "EXTRA | (a, 3) | 2026-01-01 | 9999-12-31",
            "MISSING | (a, 4) | NULL | NULL");
    db.check("CHECK HISTORY src").fails(INVALID_QUERY, "KEYS (id) PERIOD");
    db.check("CHECK HISTORY src KEYS (idd) PERIOD (id, id)")
        .fails(UNKNOWN_COLUMN, "Did you mean ID?")
        .at(1, 25);
  }

  @Test
  void periodsInTextAreComparedAsTimes() {
    new TestDatabase()
        .run(
            """
            CREATE TABLE typed (id INT, since STRING, until STRING);
            INSERT INTO typed VALUES (1, '09/01/2025', '01/01/2026'), (1, '2026-01-01 00:00', NULL);
            """)
        .check("CHECK HISTORY typed KEYS (id) PERIOD (since, until) GAPS NOT ALLOWED")
        .returnsNothing();
  }

  @Test
  void nothingIsRoundedToBeChecked() {
    db.run(
        """
        CREATE TABLE t (id INT, kg INT, starts STRING, ends STRING);
        INSERT INTO t VALUES (1, 6, '2026-01-01', '2026-01-02 09:00 +09:00'), (1, 7, '2026-01-02 00:00 +00:00', NULL);
        CREATE TABLE days AS SELECT id, starts::DATE AS starts, ends::DATE AS ends FROM t
        """);
    String check = "CHECK HISTORY %s KEYS (id) PERIOD (starts, ends) ";

    db.check(check.formatted("t") + "GAPS NOT ALLOWED").returnsNothing();
    findings(check.formatted("t") + "AGAINST (SELECT 1 AS id, '7.000001' AS kg)")
        .returns("STALE | 1 | 2026-01-02 00:00:00 Z | NULL");
    db.check(check.formatted("days") + "OPEN END '9999-12-31 23:59:59'")
        .fails(INVALID_PERIOD, "ENDS");
  }
}
