package dev.varve.testkit.internal.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.lineage.Emptiness;
import dev.varve.sql.internal.api.lineage.Outline;
import dev.varve.testkit.TestDatabase;
import dev.varve.testkit.internal.table.ResultTable;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The proof that a statement adds no row, against running it. The table DIM is empty. */
class EmptinessTest {
  private static final String INSERT = "INSERT INTO dim ";
  private static final String OUTER = INSERT + "SELECT f.id FROM feed f LEFT JOIN dim d ON TRUE ";
  private static final String MERGE = "MERGE INTO dim t USING ";
  private static final String ADDS = " s ON s.id = t.id WHEN NOT MATCHED THEN INSERT VALUES (s.id)";

  @ParameterizedTest
  @ValueSource(
      strings = {
        INSERT + "SELECT feed.id FROM feed JOIN dim ON TRUE",
        INSERT + "SELECT f.id FROM dim, feed f ORDER BY 1",
        INSERT + "SELECT f.id FROM feed f RIGHT JOIN dim ON TRUE",
        INSERT + "SELECT f.id FROM feed f FULL JOIN dim ON TRUE",
        INSERT + "SELECT f.id FROM dim RIGHT JOIN feed f ON TRUE",
        OUTER,
        OUTER + "WHERE d.id IS NULL",
        OUTER + "WHERE d.id IS NOT NULL",
        OUTER + "WHERE f.id = 1 AND (d.id <> f.id OR f.id < d.id)",
        OUTER + "WHERE d.id <> f.id OR d.id IS NULL",
        OUTER + "WHERE d.id IS DISTINCT FROM f.id",
        OUTER + "WHERE NVL(d.id, 0) <> f.id",
        INSERT + "SELECT id FROM feed WHERE EXISTS (SELECT 1 FROM dim)",
        INSERT + "SELECT id FROM feed WHERE NOT EXISTS (SELECT 1 FROM dim)",
        INSERT + "SELECT id FROM feed WHERE id IN (SELECT id FROM dim)",
        INSERT + "SELECT id FROM feed WHERE id NOT IN (SELECT id FROM dim)",
        INSERT + "SELECT id FROM feed WHERE id IN (1, 2)",
        INSERT + "SELECT id FROM feed, (SELECT NVL(MAX(id), 0) AS top FROM dim)",
        INSERT + "SELECT MAX(id) OVER () FROM dim",
        INSERT + "SELECT SUM(COUNT(*)) OVER () FROM dim",
        INSERT + "SELECT (SELECT MAX(id) FROM feed) FROM dim",
        INSERT + "SELECT 1 FROM dim HAVING COUNT(*) = 0",
        INSERT + "SELECT 1 FROM dim GROUP BY ROLLUP (id)",
        INSERT + "SELECT id FROM dim UNION ALL SELECT id FROM feed",
        INSERT + "SELECT id FROM dim UNION SELECT id FROM dim",
        INSERT + "SELECT id FROM feed EXCEPT SELECT id FROM dim",
        INSERT + "WITH old AS (SELECT id FROM dim) SELECT id FROM old",
        INSERT + "WITH dim AS (SELECT id FROM feed) SELECT id FROM dim",
        MERGE + "feed" + ADDS,
        MERGE + "(SELECT f.id FROM feed f JOIN dim ON TRUE)" + ADDS,
        MERGE + "feed s ON s.id = t.id WHEN MATCHED THEN UPDATE SET id = 2"
      })
  void theProofAgreesWithARun(String sql) throws SQLException {
    try (TestDatabase database = TestDatabase.open()) {
      database.run("CREATE TABLE dim (id INT); CREATE TABLE feed AS SELECT 1 AS id; " + sql);

      assertThat(new Emptiness(name -> name.last().equals("DIM")).addsNothing(Outline.of(sql)))
          .isEqualTo(
              ResultTable.query(database.connection(), "SELECT * FROM dim").rows().isEmpty());
    }
  }
}
