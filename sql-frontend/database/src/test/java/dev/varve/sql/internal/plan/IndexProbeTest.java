package dev.varve.sql.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** However a statement names a few keys, it reads only their rows of a large table. */
class IndexProbeTest {
  private static final QualifiedName DIM = QualifiedName.of("VARVE", "PUBLIC", "DIM");

  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE dim (id INT, version INT, tier STRING, is_current BOOLEAN) CHANGE_TRACKING = TRUE;
              INSERT INTO dim SELECT FLOOR(n / 4), n % 4, 't' || n % 7, n % 4 = 3
                FROM (SELECT SEQ4() AS n FROM TABLE(GENERATOR(ROWCOUNT => 20000)));
              CREATE TABLE feed (id INT, tier STRING) CHANGE_TRACKING = TRUE;
              INSERT INTO feed VALUES (7, 'x'), (4000, 'y'), (-1, 'z');
              CREATE VIEW staged AS SELECT id, version, UPPER(tier) AS tier FROM dim;
              """);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM dim WHERE id = 7",
        "SELECT * FROM dim WHERE id = '7' AND is_current",
        "SELECT * FROM dim WHERE id IN (7, 8) AND version = 1",
        "SELECT * FROM dim WHERE id = (SELECT MAX(id) FROM feed)",
        "SELECT * FROM dim WHERE is_current = TRUE AND id IN (SELECT id FROM feed)",
        "SELECT * FROM dim d WHERE EXISTS (SELECT 1 FROM feed f WHERE f.id = d.id)",
        "SELECT * FROM feed f WHERE NOT EXISTS (SELECT 1 FROM dim d WHERE d.id = f.id)",
        "SELECT (SELECT MAX(version) FROM staged d WHERE d.id = f.id) FROM feed f",
        "SELECT * FROM dim d JOIN feed f ON f.id = d.id AND d.is_current = TRUE",
        "SELECT * FROM dim d, feed f WHERE f.id = d.id",
        "SELECT * FROM feed f LEFT JOIN staged d USING (id)",
        "SELECT * FROM dim d RIGHT JOIN feed f ON EQUAL_NULL(f.id, d.id)",
        "SELECT * FROM feed f JOIN dim d ON f.id = d.id OR (f.id IS NULL AND d.id IS NULL)",
        "SELECT * FROM feed f ASOF JOIN dim d MATCH_CONDITION (f.id >= d.version) ON f.id = d.id",
        "SELECT * FROM feed JOIN (SELECT id, MAX(version) FROM dim GROUP BY id) USING (id)",
        "SELECT * FROM feed JOIN (SELECT * FROM dim"
            + " QUALIFY ROW_NUMBER() OVER (PARTITION BY id ORDER BY version DESC) = 1) USING (id)",
        "SELECT * FROM feed JOIN (SELECT id FROM dim UNION SELECT id FROM feed) USING (id)",
        "SELECT * FROM dim a JOIN dim b ON a.id = b.id JOIN feed f ON f.id = a.id",
        "WITH d AS (SELECT * FROM dim) SELECT * FROM feed f JOIN d a USING (id) JOIN d b USING (id)",
        "SELECT * FROM feed f, LATERAL (SELECT tier FROM dim d WHERE d.id = f.id)",
        "SELECT id, tier FROM feed EXCEPT SELECT id, tier FROM dim",
        "UPDATE dim SET tier = f.tier FROM feed f WHERE f.id = dim.id",
        "DELETE FROM dim WHERE id IN (SELECT id FROM feed)"
      })
  void readsOnlyTheRowsOfTheKeys(String sql) {
    assertThat(db.execute(sql).rowsRead().get(DIM)).isBetween(0L, 16L);
  }

  @Test
  void changesOfAJoinViewCostWhatChanged() {
    db.run(
        """
        CREATE VIEW joined AS SELECT d.id, d.version, f.tier FROM dim d JOIN feed f USING (id);
        CREATE STREAM joined_changes ON VIEW joined;
        UPDATE feed SET tier = 'w' WHERE id = 7;
        """);

    Result changes = db.execute("SELECT * FROM joined_changes");

    assertThat(changes.rows().size()).isEqualTo(8);
    assertThat(changes.rowsRead().get(DIM)).isLessThanOrEqualTo(8);
  }

  @Test
  void aHintNeverCutsAGroupOrAPartitionShort() {
    db.check(
            """
            SELECT f.id, d.versions, d.everything FROM feed f JOIN (
              SELECT id, COUNT(*) AS versions, SUM(COUNT(*)) OVER () AS everything FROM dim GROUP BY id
            ) d USING (id) ORDER BY 1
            """)
        .returns("7 | 4 | 20000", "4000 | 4 | 20000");
    db.check("SELECT id FROM feed JOIN (SELECT id FROM dim ORDER BY id LIMIT 29) USING (id)")
        .returns("7");
  }

  @Test
  void explainNamesTheIndexes() {
    assertThat(
            String.join(
                "\n", db.rows("EXPLAIN SELECT * FROM feed f LEFT JOIN staged d ON d.id = f.id")))
        .contains(
            "Left join on", "probes an index on VARVE.PUBLIC.DIM (ID)", "View VARVE.PUBLIC.STAGED");
  }
}
