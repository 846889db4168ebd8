package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A history table is searched by key and time, and gives what a plain copy of it gives. */
class PeriodSearchTest {
  private static final QualifiedName DIM = QualifiedName.of("VARVE", "PUBLIC", "DIM");
  private static final List<TestDatabase> DATABASES =
      List.of(history(""), history("WITH (open_end = '9999-12-31')"));

  /** Three keys with a change every ten minutes, among them repeats and deletions. */
  private static TestDatabase history(String options) {
    return new TestDatabase()
        .run(
            """
            CREATE TABLE dim (gone INT, id INT, v INT, valid_from TIMESTAMP, valid_to TIMESTAMP,
              PERIOD FOR validity (valid_from, valid_to), PRIMARY KEY (id, validity WITHOUT OVERLAPS)) %s;
            ALTER TABLE dim DROP COLUMN gone;
            CREATE VIEW numbers AS SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 6000));
            APPLY CHANGES INTO dim FROM (
              SELECT MOD(n, 3) AS id, FLOOR(n / 4) AS v, MOD(n, 17) = 5 AS deleted,
                DATEADD(MINUTE, FLOOR(n / 3) * 10, '2020-01-01'::TIMESTAMP) AS ts FROM numbers)
            KEYS (id) APPLY AS DELETE WHEN deleted SEQUENCE BY ts COLUMNS * EXCEPT (deleted, ts);
            CREATE TABLE copy AS SELECT * FROM dim;
            CREATE TABLE facts AS
            SELECT MOD(n, 4) AS id, DATEADD(MINUTE, n * n * 55 - 10, '2020-01-01'::TIMESTAMP) AS t
            FROM numbers WHERE n < 24;
            INSERT INTO facts SELECT * FROM facts WHERE id = 1
            """
                .formatted(options));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM dim FOR validity AS OF '2020-01-03 00:05' WHERE id = 1",
        "SELECT * FROM dim FOR validity AS OF '2020-01-03'::DATE WHERE id IN (1, 2)",
        "SELECT * FROM dim FOR validity AS OF '2020-01-03'",
        "SELECT * FROM dim FOR validity AS OF '9999-12-31 12:00' WHERE id = 1",
        "SELECT * FROM facts f JOIN dim FOR validity AS OF '2020-01-03' d ON d.id = f.id",
        "SELECT * FROM facts f LEFT JOIN dim FOR validity AS OF f.t d ON d.id = f.id"
      })
  void asOfReadsAFewRows(String query) {
    for (TestDatabase db : DATABASES) {
      Result result = db.execute(query);

      assertThat(result.rows().size()).isPositive();
      assertThat(result.rowsRead().get(DIM)).isLessThanOrEqualTo(2L * result.rows().size());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM facts f JOIN dim d ON d.id = f.id AND d.valid_from <= f.t"
            + " AND (f.t < d.valid_to OR d.valid_to IS NULL)",
        "SELECT * FROM dim d RIGHT JOIN facts f ON d.id = f.id"
            + " AND f.t BETWEEN d.valid_from AND COALESCE(d.valid_to, '9999-01-01')",
        "SELECT * FROM facts f JOIN dim d ON d.id = f.id"
            + " AND d.valid_from < DATEADD(HOUR, 2, f.t) AND d.valid_to > DATEADD(HOUR, -2, f.t)",
        "SELECT * FROM facts f JOIN dim d ON d.id = f.id"
            + " AND d.valid_from <= DATEADD(MINUTE, -5, f.t) AND d.valid_to >= DATEADD(MINUTE, 5, f.t)",
        "SELECT * FROM facts f JOIN dim d ON d.id = f.id AND d.valid_to > DATEADD(DAY, 13, f.t)",
        "SELECT f.*, (SELECT MAX(v) FROM dim d WHERE d.id = f.id AND d.valid_from <= f.t"
            + " AND f.t < d.valid_to) FROM facts f",
        "SELECT * FROM dim WHERE id = 2 AND valid_from BETWEEN '2020-01-02' AND '2020-01-03'",
        "SELECT * FROM dim WHERE valid_from <= '2020-01-02' AND valid_to >= '2020-01-02'"
      })
  void aConditionOnThePeriodSearchesIt(String query) {
    for (TestDatabase db : DATABASES) {
      assertThat(db.execute(query).rowsRead().get(DIM)).isLessThan(500);
      assertSameAsOnTheCopy(db, query);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM dim WHERE id = 1 AND (valid_from < '2020-01-02' OR valid_to IS NULL)",
        "SELECT * FROM dim WHERE id = 1 AND COALESCE(valid_to, '2000-01-01') < '2020-01-02'",
        "SELECT * FROM dim WHERE id = 1 AND valid_from <= '2020-01-01 05:00:00.000000001'",
        "SELECT * FROM (SELECT *, LAG(v) OVER (PARTITION BY id ORDER BY valid_from) FROM dim)"
            + " WHERE id = 1 AND valid_from > '2020-01-10'",
        "SELECT * FROM (SELECT id, NULLIF(t, '2020-01-01 00:45') AS t FROM facts) f JOIN dim d"
            + " ON d.id = f.id AND (d.valid_from <= f.t OR f.t IS NULL) AND d.valid_to > '2020-01-12'"
      })
  void noRowIsLost(String query) {
    DATABASES.forEach(db -> assertSameAsOnTheCopy(db, query));
  }

  @Test
  void theOpenVersionIsSearchedFor() {
    String query = "SELECT * FROM dim WHERE id IN (1, 2) AND valid_to IS NULL";

    assertThat(DATABASES.get(0).execute(query).rowsRead().get(DIM)).isEqualTo(2);
    assertSameAsOnTheCopy(DATABASES.get(0), query);
    assertThat(DATABASES.get(1).rows(query)).isEmpty();
  }

  private static void assertSameAsOnTheCopy(TestDatabase db, String query) {
    assertThat(db.rows(query))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(db.rows(query.replace(" dim", " copy")));
  }
}
