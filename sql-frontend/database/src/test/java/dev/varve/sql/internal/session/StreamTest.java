package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static dev.varve.sql.internal.error.ErrorCode.STALE_STREAM;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest {
  private static final String RECORDS =
      "SELECT id, qty, METADATA$ACTION, METADATA$ISUPDATE FROM s ORDER BY id, METADATA$ACTION";
  private static final String CONSUME = "INSERT INTO sink SELECT id FROM s";

  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (id INT, qty INT);
              CREATE TABLE sink (id INT);
              INSERT INTO t VALUES (1, 10), (2, 20);
              CREATE STREAM s ON TABLE t
              """);

  @Test
  void showsNetChangesUntilConsumed() {
    db.run(
        "INSERT INTO t VALUES (3, 30); UPDATE t SET qty = 11 WHERE id = 1; DELETE FROM t WHERE id = 2");

    db.check(RECORDS)
        .returns(
            "1 | 10 | DELETE | true",
            "1 | 11 | INSERT | true",
            "2 | 20 | DELETE | false",
            "3 | 30 | INSERT | false");
    db.check(CONSUME + " WHERE FALSE").counts(0);
    db.check(RECORDS).returnsNothing();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE sink SET id = 0 WHERE id IN (SELECT id FROM s)",
        "DELETE FROM sink USING s WHERE sink.id = s.id",
        "MERGE INTO sink USING s ON sink.id = s.id WHEN MATCHED THEN DELETE",
        "CREATE TABLE copy AS SELECT id FROM s LIMIT 0",
        "INSERT INTO sink SELECT id FROM through_view"
      })
  void everyWriteThatReadsItConsumesIt(String write) {
    db.run("CREATE VIEW through_view AS SELECT id FROM s; INSERT INTO t VALUES (3, 30)", write);

    db.check(RECORDS).returnsNothing();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM s",
        "SET n = (SELECT COUNT(*) FROM s)",
        "EXPLAIN INSERT INTO sink SELECT id FROM s",
        "CREATE VIEW v AS SELECT id FROM s",
        "CREATE TABLE IF NOT EXISTS sink AS SELECT id FROM s",
        "INSERT INTO sink SELECT id FROM t CHANGES(INFORMATION => DEFAULT) AT(STREAM => 's')",
        "BEGIN; INSERT INTO sink SELECT id FROM s; ROLLBACK"
      })
  void nothingElseDoes(String script) {
    db.run("INSERT INTO t VALUES (3, 30)", script);

    db.check(RECORDS).returns("3 | 30 | INSERT | false");
  }

  @Test
  void failedStatementDoesNotConsumeEvenIfItsTransactionCommits() {
    db.run("INSERT INTO t VALUES (3, 30); BEGIN");
    db.check("INSERT INTO sink SELECT id / 0 FROM s").fails(DIVISION_BY_ZERO);
    db.run("COMMIT");

    db.check(RECORDS).returns("3 | 30 | INSERT | false");
  }

  @Test
  void transactionSeesTheRecordsFromItsStartThroughout() {
    db.run("INSERT INTO t VALUES (3, 30); BEGIN");
    db.connect().run("INSERT INTO t VALUES (4, 40)");

    db.check(CONSUME).counts(1);
    db.run("INSERT INTO t VALUES (5, 50)");
    db.check(CONSUME).counts(1);
    db.run("COMMIT");
    db.check("SELECT id FROM s ORDER BY id").returns("4", "5");
  }

  @Test
  void secondConsumerWaitsAndThenFindsNothing() {
    TestDatabase other = db.connect().run("ALTER SESSION SET LOCK_TIMEOUT = 0");
    db.run("INSERT INTO t VALUES (3, 30); BEGIN", CONSUME);
    other.run("BEGIN");

    other.check(CONSUME).fails(LOCK_TIMEOUT, "stream VARVE.PUBLIC.S");
    db.connect()
        .run("ALTER SESSION SET LOCK_TIMEOUT = 0")
        .check("CREATE OR REPLACE STREAM s CLONE s")
        .fails(LOCK_TIMEOUT);
    other.check("SELECT id FROM s").returns("3");
    db.run("COMMIT");
    other.check(CONSUME).counts(0);
  }

  @Test
  void appendOnlyStreamHasNoDataAfterUpdatesAndDeletes() {
    db.run("CREATE STREAM a ON TABLE t APPEND_ONLY = TRUE; UPDATE t SET qty = 0; DELETE FROM t");

    db.check("SELECT SYSTEM$STREAM_HAS_DATA('a'), SYSTEM$STREAM_HAS_DATA('s')")
        .returns("false | true");
  }

  @Test
  void initialRowsComeFirstAndThenWhatFollowedTheCreation() {
    db.run(
        "CREATE OR REPLACE STREAM s ON TABLE t SHOW_INITIAL_ROWS = TRUE; DELETE FROM t WHERE id = 1");

    db.check("SELECT SYSTEM$STREAM_HAS_DATA('s')").returns("true");
    db.check(RECORDS).returns("1 | 10 | INSERT | false", "2 | 20 | INSERT | false");
    db.run(CONSUME);
    db.check(RECORDS).returns("1 | 10 | DELETE | false");
  }

  @Test
  void mayStartInTheTrackedPastOnly() {
    db.run(
        "INSERT INTO t VALUES (3, 30); SET q = LAST_QUERY_ID(); INSERT INTO sink VALUES (1); SET r = LAST_QUERY_ID()");

    db.run("CREATE STREAM late ON TABLE t BEFORE(STATEMENT => $q)");
    db.check("SELECT id FROM late").returns("3");
    db.check("CREATE STREAM bad ON TABLE sink BEFORE(STATEMENT => $r)")
        .fails(HISTORY_UNAVAILABLE, "Change tracking", "SINK");
    db.check("SELECT * FROM sink CHANGES(INFORMATION => DEFAULT) AT(OFFSET => 0)")
        .fails(HISTORY_UNAVAILABLE, "not enabled");
  }

  @Test
  void followsItsTableThroughRenameSwapAndUndrop() {
    db.run(
        "INSERT INTO t VALUES (3, 30); ALTER TABLE t RENAME TO u; ALTER TABLE u SWAP WITH sink; DROP TABLE sink");

    db.check(RECORDS).fails(STALE_STREAM, "VARVE.PUBLIC.S", "dropped or replaced");
    db.run("UNDROP TABLE sink");
    db.check(RECORDS).returns("3 | 30 | INSERT | false");
  }

  @Test
  void updateOfADroppedColumnIsNoChange() {
    db.run("UPDATE t SET qty = 0; ALTER TABLE t DROP COLUMN qty");

    db.check("SELECT id FROM s").returnsNothing();
  }

  @Test
  void goesStaleAfterFourteenDaysUnread() {
    db.run("INSERT INTO t VALUES (3, 30); ALTER CLOCK ADVANCE '14 days'");
    db.check("SELECT id FROM s").returns("3");

    db.run("ALTER CLOCK ADVANCE '1 second'");
    db.check("SELECT id FROM s").fails(STALE_STREAM, "14 days");
    db.run("SHOW STREAMS").check("SELECT \"stale\" FROM TABLE(RESULT_SCAN())").returns("true");
  }

  @Test
  void pollingAnEmptyStreamKeepsItFresh() {
    for (int i = 0; i < 3; i++) {
      db.run("ALTER CLOCK ADVANCE '10 days'; SELECT SYSTEM$STREAM_HAS_DATA('s')");
    }
    db.run("INSERT INTO t VALUES (3, 30)");

    db.check("SELECT id FROM s").returns("3");
  }

  @Test
  void keepsItsLogWithoutAnyRetention() {
    db.run("ALTER TABLE t SET DATA_RETENTION_TIME_IN_DAYS = 0; DELETE FROM t WHERE id = 1");
    db.run("ALTER CLOCK ADVANCE '3 days'; INSERT INTO t VALUES (3, 30)");

    db.check(RECORDS).returns("1 | 10 | DELETE | false", "3 | 30 | INSERT | false");
  }

  @Test
  void goesStaleIfTrackingWasOffMeanwhile() {
    db.run("ALTER TABLE t SET CHANGE_TRACKING = FALSE; ALTER TABLE t SET CHANGE_TRACKING = TRUE");

    db.check(RECORDS).fails(STALE_STREAM, "change tracking");
  }

  @Test
  void streamOnAViewIsConsumedLikeAnother() {
    db.run(
        """
        CREATE VIEW v AS SELECT t.id, qty FROM t JOIN sink ON sink.id = t.id;
        CREATE OR REPLACE STREAM s ON VIEW v;
        INSERT INTO sink VALUES (2)
        """);

    db.check(RECORDS).returns("2 | 20 | INSERT | false");
    db.run("CREATE TABLE seen AS SELECT id FROM s; UPDATE t SET qty = qty + 1");
    db.check(RECORDS).returns("2 | 20 | DELETE | true", "2 | 21 | INSERT | true");
    db.run("CREATE OR REPLACE VIEW v AS SELECT * FROM t");
    db.check(RECORDS).fails(STALE_STREAM);
  }

  @Test
  void streamOnAViewShowsItsInitialRows() {
    db.run(
        """
        INSERT INTO sink VALUES (2);
        CREATE VIEW v AS SELECT t.id, qty FROM t JOIN sink ON sink.id = t.id;
        CREATE OR REPLACE STREAM s ON VIEW v SHOW_INITIAL_ROWS = TRUE;
        INSERT INTO sink VALUES (1)
        """);

    db.check(RECORDS).returns("2 | 20 | INSERT | false");
  }

  @Test
  void isNoTable() {
    db.check("INSERT INTO s VALUES (1, 1)").fails(WRONG_OBJECT_TYPE, "is a stream");
    db.check("SELECT * FROM s AT(OFFSET => 0)").fails(INVALID_QUERY);
    db.check("CREATE STREAM x ON VIEW t").fails(WRONG_OBJECT_TYPE, "is a table, not a view");
    db.check("CREATE STREAM x ON TABLE t APPEND_ONYL = TRUE").fails(INVALID_OPTION, "APPEND_ONLY?");
  }

  @Test
  void aTransactionKeepsItsRecordsWhileAnotherSessionConsumesThem() {
    TestDatabase own =
        new TestDatabase()
            .run("CREATE TABLE t (id INT); CREATE TABLE sink (id INT); CREATE STREAM s ON TABLE t");
    own.run("INSERT INTO t VALUES (1); BEGIN").check("SELECT id FROM s").returns("1");
    own.connect().run(CONSUME);

    own.check("SELECT id, SYSTEM$STREAM_HAS_DATA('s') FROM s").returns("1 | true");
    assertThat(own.check(CONSUME).counts(0).result().warnings())
        .singleElement()
        .asString()
        .contains("Another session has consumed");
    own.run("COMMIT").check("SELECT id FROM sink").returns("1");
  }

  @Test
  void orAlterChangesOnlyTheComment() {
    db.run(
        "CREATE TABLE u (id INT); CREATE OR ALTER STREAM su ON TABLE u; INSERT INTO u VALUES (1)");
    db.run("CREATE OR ALTER STREAM su ON TABLE u COMMENT = 'new'; DESCRIBE STREAM su");

    db.check("SELECT \"comment\", id FROM TABLE(RESULT_SCAN()), su").returns("new | 1");
    db.check("CREATE OR ALTER STREAM su ON TABLE u APPEND_ONLY = TRUE")
        .fails(INVALID_DEFINITION, "only the comment");
    db.check("CREATE OR ALTER STREAM su ON TABLE sink").fails(INVALID_DEFINITION);
  }

  @Test
  void rowIdsAreSharedWithAClonesRowsButWithNoOtherTables() {
    db.run(
        "CREATE TABLE a AS SELECT 1 AS n; CREATE TABLE b LIKE a; INSERT INTO b VALUES (1); CREATE TABLE c CLONE a; CREATE TABLE d AS SELECT 1 AS n");
    for (String table : List.of("a", "b", "c", "d")) {
      db.run("CREATE STREAM s" + table + " ON TABLE " + table + " SHOW_INITIAL_ROWS = TRUE");
    }

    db.check(
            "SELECT sa.METADATA$ROW_ID = sc.METADATA$ROW_ID, sa.METADATA$ROW_ID IN (sb.METADATA$ROW_ID, sd.METADATA$ROW_ID) FROM sa, sb, sc, sd")
        .returns("true | false");
  }
}
