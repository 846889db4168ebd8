package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.STALE_STREAM;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a change of columns does to the views, streams and dynamic tables above them. */
class SchemaChangeTest {
  private final TestDatabase db =
      new TestDatabase().run("CREATE TABLE t (a INT, b INT); INSERT INTO t VALUES (1, 2)");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t RENAME COLUMN a TO c",
        "ALTER TABLE t DROP COLUMN a; ALTER TABLE t ADD COLUMN c INT",
        "CREATE OR REPLACE TABLE t (b INT, a INT)"
      })
  void aStarThatGivesOtherColumnsBreaksItsView(String change) {
    db.run("CREATE VIEW v AS SELECT * FROM t; CREATE VIEW named (x, y) AS SELECT * FROM t", change);

    db.check("SELECT * FROM v").fails(INVALID_DEFINITION, "VARVE.PUBLIC.V", "column A");
    db.check("SELECT y FROM named").fails(INVALID_DEFINITION, "column A");
  }

  @Test
  void aViewThatIsAlteredToAnotherQueryLeavesItsStreamStale() {
    db.run(
        "CREATE VIEW v AS SELECT a FROM t; CREATE STREAM s ON VIEW v; INSERT INTO t VALUES (3, 4)");

    db.run("CREATE OR ALTER VIEW v COMMENT = 'same' AS SELECT a FROM t");
    db.check("SELECT a FROM s").returns("3");
    db.run("CREATE OR ALTER VIEW v AS SELECT b AS a FROM t");
    db.check("SELECT a FROM s").fails(STALE_STREAM);
  }

  @Test
  void createOrAlterKeepsTheTrackingThatAStreamNeeds() {
    db.run(
        "CREATE STREAM s ON TABLE t; DELETE FROM t; CREATE OR ALTER TABLE t (a INT, b INT, c INT)");

    db.check("SELECT a, c FROM s").returns("1 | NULL");
  }

  @Test
  void aBrokenConsumerStillRefreshesTheTableUpstreamThatCanMendIt() {
    db.run(
        """
        CREATE DYNAMIC TABLE copy TARGET_LAG = DOWNSTREAM AS SELECT * FROM t;
        CREATE DYNAMIC TABLE d TARGET_LAG = DOWNSTREAM AS SELECT b FROM copy;
        ALTER TABLE t RENAME COLUMN b TO c
        """);
    db.check("ALTER DYNAMIC TABLE d REFRESH").fails(UNKNOWN_COLUMN);

    db.run("ALTER TABLE t RENAME COLUMN c TO b; UPDATE t SET b = 7; ALTER DYNAMIC TABLE d REFRESH");
    db.check("SELECT b FROM d").returns("7");
  }

  @Test
  void refreshUsingStopsAtAnAlteredSourceUntilItIsDeclaredAgain() {
    String declaration =
        "CREATE OR ALTER DYNAMIC TABLE d (a INT) TARGET_LAG = DOWNSTREAM"
            + " REFRESH USING (INSERT INTO SELF SELECT a FROM t CHANGES())";
    db.run(declaration, "ALTER TABLE t ALTER b COMMENT 'harmless'; ALTER DYNAMIC TABLE d REFRESH");

    db.run("INSERT INTO t VALUES (3, 4); ALTER TABLE t ADD COLUMN c INT");
    db.check("ALTER DYNAMIC TABLE d REFRESH")
        .fails(INVALID_DEFINITION, "VARVE.PUBLIC.T", "CREATE OR ALTER");
    db.run(declaration, "ALTER DYNAMIC TABLE d REFRESH");
    db.check("SELECT a FROM d ORDER BY a").returns("1", "3");
  }
}
