package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import dev.varve.engine.internal.store.Table;
import dev.varve.engine.internal.store.TablePast;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.session.shared.QueryLog;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

/** What an instance lets go of, seen through its own structures. */
class MemoryTest {
  private final TestDatabase db = new TestDatabase().run("CREATE TABLE t (n INT)");
  private final Instance instance = db.session().instance();
  private final Table storage =
      ((TableDefinition) Iterables.getOnlyElement(instance.catalog().objects()).definition())
          .storage();

  private TablePast log() {
    return instance.root().past(storage);
  }

  @Test
  void logIsTrimmedOnceNoStreamNeedsIt() {
    db.run(
        "CREATE STREAM a ON TABLE t; CREATE STREAM b ON TABLE t; INSERT INTO t VALUES (1); DELETE FROM t");

    db.run("ALTER CLOCK ADVANCE '2 days'; CREATE TABLE seen AS SELECT * FROM a");
    assertThat(log().oldestCommit()).isLessThan(log().latestCommit());
    db.run("DROP STREAM b; ALTER CLOCK ADVANCE '1 hour'; SELECT 1");
    assertThat(log().oldestCommit()).isEqualTo(log().latestCommit());
  }

  @Test
  void staleStreamHoldsNoLog() {
    db.run(
        "CREATE STREAM s ON TABLE t; INSERT INTO t VALUES (1); ALTER CLOCK ADVANCE '15 days'; SELECT 1");

    assertThat(log().oldestCommit()).isEqualTo(log().latestCommit());
  }

  @Test
  void droppedTablesGoAfterTheirRetentionAndAreBounded() {
    for (int i = 0; i < 150; i++) {
      db.run("CREATE OR REPLACE TABLE t (n INT)");
    }
    assertThat(instance.catalog().dropped()).hasSize(100);

    db.run("ALTER CLOCK ADVANCE '25 hours'; SELECT 1");
    assertThat(instance.catalog().dropped()).isEmpty();
  }

  @Test
  void closingASessionDropsItsTemporaryObjects() {
    db.run(
        "CREATE TEMP TABLE a (n INT); CREATE TEMP TABLE b (n INT); DROP TABLE b; CREATE TEMP VIEW v AS SELECT 1 AS n");
    db.session().close();

    assertThat(instance.catalog().objects()).hasSize(1);
    assertThat(instance.catalog().dropped()).isEmpty();
  }

  @Test
  void onlyRecentStatementsAreRemembered() {
    String first = db.execute("COMMIT").queryId();
    for (int i = 0; i < 2 * QueryLog.MAX_STATEMENTS; i++) {
      db.execute("COMMIT");
    }

    db.check("SELECT * FROM t AT(STATEMENT => ?)", first).fails(HISTORY_UNAVAILABLE, "20,000");
    db.check("SELECT LAST_QUERY_ID(1)").fails(LIMIT_EXCEEDED);
    db.check("SELECT COUNT(*) FROM t AT(STATEMENT => LAST_QUERY_ID(-10000))").returns("0");
  }

  @Test
  void longValuesCountTowardTheResultsThatAreKept() {
    String first = db.execute("SELECT 1").queryId();
    for (int i = 0; i < 40; i++) {
      db.execute("SELECT REPEAT('x', 1000000)");
    }

    db.check("SELECT LENGTH($1) FROM TABLE(RESULT_SCAN(-10))").returns("1000000");
    db.check("SELECT * FROM TABLE(RESULT_SCAN(?))", first)
        .fails(HISTORY_UNAVAILABLE, "no longer kept");
  }
}
