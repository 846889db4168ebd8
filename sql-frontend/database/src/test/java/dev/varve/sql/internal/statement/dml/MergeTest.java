package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.name.QualifiedName;
import dev.varve.sql.internal.type.Field;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergeTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE dim (id INT, tier STRING DEFAULT 'basic');
              INSERT INTO dim VALUES (7, 'basic'), (8, 'gold');
              CREATE TABLE feed (id INT, tier STRING)
              """);

  @Test
  void ambiguityShowsTheKeyAndTheRivals() {
    db.run("INSERT INTO feed VALUES (8, 'x'), (7, 'gold'), (7, 'silver')");

    assertThat(
            db.check(
                    """
                    MERGE INTO dim d USING feed f ON d.id = f.id
                      WHEN MATCHED THEN UPDATE SET tier = f.tier
                    """)
                .error())
        .hasMessage(
            """
            AMBIGUOUS_MERGE at line 2, column 3: 2 source rows would update the same row of DIM (ID = 7).
              (7, 'gold')
              (7, 'silver')
            Keep one source row per key, for example with QUALIFY ROW_NUMBER() OVER (...) = 1.\
            """);
  }

  @Test
  void valuesOfAClauseNotTakenAreNeverEvaluated() {
    db.run("CREATE SEQUENCE s; INSERT INTO feed VALUES (7, 'word'), (8, 'skip'), (9, '5')");

    db.check(
            """
            MERGE INTO dim USING feed ON dim.id = feed.id
              WHEN MATCHED AND feed.tier = 'word' THEN UPDATE SET tier = 1 / (9 - feed.id)::FLOAT
              WHEN NOT MATCHED AND tier::INT > 0 THEN INSERT VALUES (100 + s.NEXTVAL, tier::INT)
            """)
        .hasColumns("number of rows inserted", "number of rows updated")
        .returns("1 | 1");
    db.check("SELECT * FROM dim ORDER BY id").returns("7 | 0.5", "8 | gold", "101 | 5");
  }

  @Test
  void unmatchedClausesSeeTheSourceAlone() {
    db.run("INSERT INTO feed VALUES (1, 'a')");
    String merge = "MERGE INTO dim USING feed ON dim.id = feed.id WHEN ";

    db.check(merge + "NOT MATCHED THEN INSERT VALUES (dim.id, 'x')").fails(UNKNOWN_COLUMN);
    db.check(merge + "MATCHED THEN UPDATE SET tier = tier").fails(AMBIGUOUS_COLUMN);
    db.check(merge + "NOT MATCHED AND id = 1 THEN INSERT VALUES (id, DEFAULT)").counts(1);
    db.check("SELECT tier FROM dim WHERE id = 1").returns("basic");
  }

  @Test
  void allByNameNeedsTheSameColumns() {
    String merge =
        """
        MERGE INTO dim USING (%s) s ON dim.id = s.id
          WHEN MATCHED THEN UPDATE ALL BY NAME WHEN NOT MATCHED THEN INSERT ALL BY NAME
        """;

    db.check(merge.formatted("SELECT 1 AS id")).fails(INVALID_QUERY, "(ID, TIER)", "has (ID)");
    db.run(merge.formatted("SELECT 'new' AS tier, '7' AS id UNION ALL SELECT 'new', '9'"));
    db.check("SELECT * FROM dim ORDER BY id").returns("7 | new", "8 | gold", "9 | new");
  }

  @Test
  void smallMergeReadsAsFewRowsOfALargeTableAsOfASmallOne() {
    assertThat(targetRowsRead(200_000)).isEqualTo(targetRowsRead(5_000)).isBetween(50L, 100L);
  }

  private static long targetRowsRead(int size) {
    TestDatabase db = new TestDatabase();
    db.run(
        """
        CREATE TABLE big AS SELECT SEQ4()::INT AS id, 0 AS v FROM TABLE(GENERATOR(ROWCOUNT => %d));
        CREATE TABLE feed AS SELECT (SEQ4() - 50) * 37 AS id FROM TABLE(GENERATOR(ROWCOUNT => 100))
        """
            .formatted(size));
    Result merge =
        db.check(
                """
                MERGE INTO big USING feed ON big.id = feed.id
                  WHEN MATCHED THEN UPDATE SET v = v + 1
                  WHEN NOT MATCHED THEN INSERT VALUES (id, 1)
                """)
            .returns("50 | 50")
            .result();
    return merge.rowsRead().get(QualifiedName.of("VARVE", "PUBLIC", "BIG"));
  }

  @Test
  void describingAndExplainingWriteNothing() {
    String merge = "MERGE INTO dim USING dim d ON dim.id = d.id WHEN MATCHED THEN DELETE";

    assertThat(db.session().describe(merge, List.of()).fields())
        .map(Field::name)
        .containsExactly("number of rows deleted");
    assertThat(db.rows("EXPLAIN " + merge))
        .startsWith("Merge into VARVE.PUBLIC.DIM")
        .anyMatch(line -> line.contains("index"));
    db.check("SELECT COUNT(*) FROM dim").returns("2");
  }
}
