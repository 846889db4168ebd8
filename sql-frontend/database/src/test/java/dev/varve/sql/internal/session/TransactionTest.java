package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.CONNECTION_CLOSED;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.Description;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Field;
import dev.varve.sql.internal.type.Value;
import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransactionTest {
  private final TestDatabase db =
      new TestDatabase().run("CREATE TABLE t (n INT); INSERT INTO t VALUES (1)");
  private final TestDatabase other = db.connect().run("ALTER SESSION SET LOCK_TIMEOUT = 0");

  @Test
  void othersSeeWritesOnlyOnceCommitted() {
    db.run("BEGIN; INSERT INTO t VALUES (2)");
    other.run("BEGIN").check("SELECT SUM(n) FROM t").returns("1");

    db.run("COMMIT");
    other.check("SELECT SUM(n) FROM t").returns("3");
  }

  @Test
  void updatersExcludeEachOtherButNotInserters() {
    db.run("BEGIN; UPDATE t SET n = 10");

    other.check("DELETE FROM t").fails(LOCK_TIMEOUT, "table VARVE.PUBLIC.T", "LOCK_TIMEOUT");
    other.check("DROP TABLE t").fails(LOCK_TIMEOUT);
    other.check("INSERT INTO t VALUES (2)").counts(1);
    db.run("COMMIT");
    other.check("SELECT n FROM t").returnsInAnyOrder("10", "2");
  }

  @Test
  void definitionCommitsTheOpenTransactionEvenIfItFails() {
    db.run("BEGIN; DELETE FROM t");

    db.check("CREATE TABLE t (n INT)").fails(ALREADY_EXISTS);
    assertThat(db.session().inTransaction()).isFalse();
    other.check("SELECT n FROM t").returnsNothing();
  }

  @Test
  void withoutAutocommitOnlyAWriteOpensATransaction() {
    db.run(
        "ALTER SESSION SET AUTOCOMMIT = FALSE; SELECT * FROM t; CREATE TABLE u AS SELECT * FROM t");
    assertThat(db.session().inTransaction()).isFalse();

    db.run("TRUNCATE TABLE u; ALTER SESSION SET TIMEZONE = 'UTC'; SET a = 1; USE SCHEMA public");
    other.check("SELECT n FROM u").returns("1");
    db.run("ALTER SESSION SET AUTOCOMMIT = FALSE");
    other.check("SELECT n FROM u").returnsNothing();
  }

  @Test
  void failureCanAbortTheWholeTransaction() {
    db.run("ALTER SESSION SET TRANSACTION_ABORT_ON_ERROR = TRUE; BEGIN; DELETE FROM t");

    db.check("INSERT INTO t VALUES (1 / 0)").fails(DIVISION_BY_ZERO);
    db.check("SELECT 1").fails(INVALID_STATE, "ROLLBACK");
    db.check("COMMIT").fails(INVALID_STATE, "rolled back");
    db.check("SELECT n FROM t").returns("1");
  }

  @Test
  void uncommittedRowsCannotSlipPastANewConstraint() {
    db.run("BEGIN; INSERT INTO t VALUES (NULL)");
    other.run("ALTER TABLE t ALTER n SET NOT NULL");

    db.check("COMMIT").fails(INVALID_STATE, "new constraint");
    db.check("SELECT n FROM t").returns("1");
  }

  @Test
  void uncommittedRowsGainAnAddedColumn() {
    db.run("BEGIN; INSERT INTO t VALUES (2)");
    other.run("ALTER TABLE t ADD COLUMN m INT DEFAULT 7");
    db.run("COMMIT");

    db.check("SELECT * FROM t ORDER BY n").returns("1 | 7", "2 | 7");
  }

  @Test
  void closingRollsBackAndFreesLocks() {
    db.run("BEGIN; DELETE FROM t");
    db.session().close();

    other.check("UPDATE t SET n = 2").counts(1);
    db.check("SELECT 1").fails(CONNECTION_CLOSED);
  }

  @Test
  void blockRunsEachStatementByItself() {
    db.check("BEGIN INSERT INTO t VALUES (2); INSERT INTO t VALUES (1 / 0); END")
        .fails(DIVISION_BY_ZERO);

    db.check("SELECT SUM(n) FROM t").returns("3");
  }

  @Test
  void batchIsAllOrNothingInsideATransaction() {
    List<List<Value>> rows = List.of(List.of(Value.of(2)), List.of(Value.of("x")));
    db.run("BEGIN; INSERT INTO t VALUES (10)");

    assertThatThrownBy(
            () -> db.session().executeBatch("INSERT INTO t VALUES (?)", rows, new Cancellation()))
        .isInstanceOf(SqlError.class);
    db.run("COMMIT").check("SELECT SUM(n) FROM t").returns("11");
  }

  @Test
  void describingChangesAndLocksNothing() {
    db.run("BEGIN");

    Description description = db.session().describe("DELETE FROM t", List.of());
    db.session().describe("DROP TABLE t", List.of());

    assertThat(description.fields()).map(Field::name).containsExactly("number of rows deleted");
    other.check("UPDATE t SET n = 2").counts(1);
  }

  @Test
  void aDropSparesATableThatWasSwappedAwayMeanwhile() {
    db.run("CREATE TABLE live (n INT); CREATE TABLE staged (n INT)");
    Statement drop = Parser.parse("DROP TABLE staged");

    assertThatThrownBy(
            () ->
                db.session()
                    .transact(
                        StatementKind.DDL,
                        context -> {
                          context.execute(drop);
                          return db.connect().run("ALTER TABLE staged SWAP WITH live");
                        }))
        .hasMessageContaining("renamed to VARVE.PUBLIC.LIVE meanwhile");
    db.check("SELECT * FROM live, staged").returnsNothing();
  }

  @Test
  void aStreamsRecordsOutlastTheirConsumptionForThoseWhoAreReadingThem() {
    db.run(
        "CREATE TABLE brief (n INT) DATA_RETENTION_TIME_IN_DAYS = 0; CREATE STREAM news ON TABLE brief; INSERT INTO brief VALUES (1)");
    db.run("BEGIN; SELECT * FROM news");
    db.connect()
        .run(
            "CREATE TABLE seen AS SELECT n FROM news; ALTER CLOCK ADVANCE '1 hour'; INSERT INTO brief VALUES (2)");

    db.check("SELECT n FROM news").returns("1");
  }
}
