package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The derived changes of a view, against the view itself read before and after. */
class ViewChangesTest {
  private static final List<String> VIEWS =
      List.of(
          "SELECT k, v FROM a WHERE v > 1",
          "SELECT a.k, a.v + b.v AS v FROM a JOIN b ON a.k = b.k",
          "SELECT x.k, y.v FROM a x, a y WHERE x.v = y.k",
          "SELECT k, v FROM a UNION ALL SELECT k, v FROM a UNION ALL SELECT k, -v FROM b",
          "WITH u AS (SELECT * FROM a UNION ALL SELECT * FROM b) SELECT u.k, b.v FROM u JOIN b ON u.v = b.k");

  static Stream<String> views() {
    return VIEWS.stream();
  }

  @ParameterizedTest
  @MethodSource("views")
  void theOldRowsAndTheChangesGiveTheNewRows(String view) {
    Random random = new Random(view.length());
    TestDatabase db = create(view, "");
    for (int round = 0; round < 30; round++) {
      List<String> rows = new ArrayList<>(db.rows("SELECT * FROM v"));
      for (int i = 0; i < 3; i++) {
        db.run(write(random, random.nextInt(4)));
      }

      for (String deleted : db.rows("SELECT k, v FROM s WHERE METADATA$ACTION = 'DELETE'")) {
        assertThat(rows.remove(deleted)).as(deleted).isTrue();
      }
      rows.addAll(db.rows("SELECT k, v FROM s WHERE METADATA$ACTION = 'INSERT'"));

      assertThat(rows).containsExactlyInAnyOrderElementsOf(db.rows("SELECT * FROM v"));
      db.check(
              """
              SELECT METADATA$ROW_ID FROM s GROUP BY 1
              HAVING COUNT(*) <> IFF(BOOLOR_AGG(METADATA$ISUPDATE), 2, 1) OR COUNT(DISTINCT k, v) < COUNT(*)
              """)
          .returnsNothing();
      db.run("CREATE OR REPLACE TABLE consumed AS SELECT k FROM s");
    }
  }

  @ParameterizedTest
  @MethodSource("views")
  void afterInsertsAloneAppendOnlyGivesTheNewRows(String view) {
    Random random = new Random(view.length());
    TestDatabase db = create(view, "APPEND_ONLY = TRUE");
    for (int round = 0; round < 8; round++) {
      List<String> rows = new ArrayList<>(db.rows("SELECT * FROM v"));
      db.run(write(random, 0), write(random, 0));

      rows.addAll(db.rows("SELECT k, v FROM s"));

      assertThat(rows).containsExactlyInAnyOrderElementsOf(db.rows("SELECT * FROM v"));
      db.run("CREATE OR REPLACE TABLE consumed AS SELECT k FROM s");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT DISTINCT k FROM a                     | DISTINCT
          SELECT k FROM a GROUP BY k                   | GROUP BY
          SELECT k FROM a LIMIT 1                      | LIMIT
          SELECT k FROM a UNION SELECT k FROM b        | UNION
          SELECT k FROM a LEFT JOIN b USING (k)        | an outer join
          SELECT k FROM a WHERE k IN (SELECT k FROM b) | a subquery
          SELECT RANK() OVER (ORDER BY k) AS r FROM a  | a window function
          """)
  void whatCannotBeTrackedIsNamed(String view, String construct) {
    new TestDatabase()
        .run("CREATE TABLE a (k INT); CREATE TABLE b (k INT); CREATE VIEW v AS " + view)
        .check("CREATE STREAM s ON VIEW v")
        .fails(NOT_SUPPORTED, construct);
  }

  private static TestDatabase create(String view, String options) {
    return new TestDatabase()
        .run(
            "CREATE TABLE a (k INT, v INT); CREATE TABLE b (k INT, v INT)",
            "CREATE VIEW v AS " + view,
            "CREATE STREAM s ON VIEW v " + options);
  }

  private static String write(Random random, int kind) {
    String table = random.nextBoolean() ? "a" : "b";
    int k = random.nextInt(4);
    int v = random.nextInt(4);
    return switch (kind) {
      case 0, 1 -> "INSERT INTO %s VALUES (%d, %d)".formatted(table, k, v);
      case 2 -> "UPDATE %s SET v = %d WHERE k = %d".formatted(table, v, k);
      default -> "DELETE FROM %s WHERE k = %d AND v <= %d".formatted(table, k, v);
    };
  }
}
