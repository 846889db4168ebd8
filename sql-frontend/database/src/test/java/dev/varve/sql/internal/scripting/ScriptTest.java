package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.EXCEPTION_RAISED;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.TIMED_OUT;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ScriptTest {
  private final TestDatabase db =
      new TestDatabase()
          .run("CREATE TABLE t (id INT NOT NULL, v STRING); CREATE TABLE log (s STRING)");

  @Test
  void aTaskCallsAProcedureThatKeepsAType2Dimension() {
    db.run(
        """
        CREATE TABLE dim (id INT, v STRING, since TIMESTAMP, until TIMESTAMP);
        CREATE STREAM news ON TABLE t;
        CREATE PROCEDURE load(label VARCHAR DEFAULT 'load') RETURNS VARCHAR LANGUAGE SQL AS $$
        DECLARE
          now TIMESTAMP DEFAULT CURRENT_TIMESTAMP();
          closed INT;
        BEGIN
          BEGIN TRANSACTION;
          UPDATE dim SET until = :now WHERE until IS NULL AND id IN (SELECT id FROM news);
          closed := SQLROWCOUNT;
          INSERT INTO dim SELECT id, v, :now, NULL FROM news WHERE METADATA$ACTION = 'INSERT';
          INSERT INTO log VALUES (:label || ': ' || :closed || ' closed, ' || :SQLROWCOUNT || ' new');
          COMMIT;
          RETURN 'done';
        EXCEPTION
          WHEN OTHER THEN
            ROLLBACK;
            RAISE;
        END;
        $$;
        CREATE TASK k SCHEDULE = '1 minute' WHEN SYSTEM$STREAM_HAS_DATA('news') AS CALL load();
        ALTER TASK k RESUME;
        INSERT INTO t VALUES (1, 'a'), (2, 'b');
        ALTER CLOCK ADVANCE '2 minutes';
        UPDATE t SET v = 'c' WHERE id = 1;
        """);
    db.check("CALL load(label => 'by hand')").hasColumns("LOAD").returns("done");
    db.check("SELECT * FROM log")
        .returnsInAnyOrder("load: 0 closed, 2 new", "by hand: 1 closed, 1 new");
    db.check("SELECT v, MINUTE(since), MINUTE(until) FROM dim ORDER BY v")
        .returns("a | 1 | 2", "b | 1 | NULL", "c | 2 | NULL");
  }

  @Test
  void aBareNameIsAVariableInAnExpressionButAColumnInAQuery() {
    db.run("INSERT INTO t VALUES (1, 'a'), (2, 'b')");
    db.check(
            """
            DECLARE id INT DEFAULT 2; v STRING;
            BEGIN
              SELECT v INTO :v FROM t WHERE id = :id LIMIT :id;
              RETURN id || v || (SELECT id FROM t ORDER BY id LIMIT 1) || id;
            END
            """)
        .hasColumns("anonymous block")
        .returns("2b12");
  }

  @Test
  void variablesKeepTheirTypeAndTheirBlock() {
    db.check("BEGIN LET n := 1; n := 1234.5; RETURN n; END").returns("1235");
    db.check("BEGIN LET n := 1.5; RETURN n; END").hasTypes("FLOAT");
    db.check("BEGIN LET s := 'a'; BEGIN LET s := s || 'b'; END; RETURN s; END").returns("a");
    db.check("BEGIN LET n := ?; RETURN n + ?; END", 1, 2).returns("3");
    db.check("BEGIN LET n := NULL; END").fails(TYPE_MISMATCH, "Declare one");
    db.check("BEGIN LET total := 1; SELECT :totl; END").fails(UNKNOWN_VARIABLE, "TOTAL").at(1, 31);
    db.check("BEGIN LET n := 1; EXCEPTION WHEN OTHER THEN RETURN :n; END").fails(UNKNOWN_VARIABLE);
    db.check("DECLARE n INT; BEGIN SELECT id INTO :n FROM t; END").fails(INVALID_QUERY, "gives 0");
    db.check("BEGIN LET n := 1; CREATE VIEW w AS SELECT :n AS n; END")
        .fails(NOT_SUPPORTED, "stored");
  }

  @Test
  void aNullConditionTakesTheNextBranch() {
    db.run(
        """
        CREATE TEMPORARY PROCEDURE sign(n INT) RETURNS STRING AS
        BEGIN
          IF (n < 0) THEN BEGIN RETURN 'less'; END; ELSEIF (n = 0) THEN NULL; ELSE RETURN 'else'; END IF;
        END;
        """);
    db.check("CALL sign(-1)").returns("less");
    db.check("CALL sign('0')").returns("NULL");
    db.check("CALL sign(NULL)").returns("else");
    db.check("DECLARE s STRING; BEGIN CALL sign(-1) INTO :s; RETURN UPPER(s); END").returns("LESS");
    db.check(
            "DECLARE s STRING; BEGIN s := (CALL sign(1)); IF (SELECT :s = 'else') THEN RETURN 1; END IF; END")
        .returns("1");
    db.check("CALL sign()").fails(INVALID_QUERY, "needs its argument N");
    db.check("CALL sign(1, 2)").fails(INVALID_QUERY, "takes (N)");
    db.check("CALL sign(CURRENT_DATE)").fails(TYPE_MISMATCH, "not DATE");
  }

  @Test
  void anExpressionLeavesTheLastQueryIdAlone() {
    db.check(
            """
            BEGIN
              INSERT INTO t VALUES (1, 'a'), (2, 'b');
              IF (SQLFOUND AND SQLID = LAST_QUERY_ID()) THEN
                RETURN (SELECT $1 FROM TABLE(RESULT_SCAN(LAST_QUERY_ID())));
              END IF;
            END
            """)
        .returns("2");
    db.check("BEGIN DELETE FROM t; SELECT 1; RETURN SQLROWCOUNT; END").returns("NULL");
  }

  @Test
  void aCallInsideABlockIsTheLastQueryOnceItReturns() {
    db.run("CREATE PROCEDURE p() RETURNS STRING AS BEGIN SELECT 'inner'; RETURN 'returned'; END");

    for (String id : List.of("LAST_QUERY_ID()", ":SQLID")) {
      db.check("BEGIN CALL p(); RETURN (SELECT $1 FROM TABLE(RESULT_SCAN(" + id + "))); END")
          .returns("returned");
    }
  }

  @Test
  void aTaskThatGoesOnAfterALockStillKnowsItsCall() {
    db.run(
        """
        INSERT INTO t VALUES (1, 'a');
        CREATE PROCEDURE p() RETURNS STRING AS BEGIN UPDATE t SET v = v || 'p'; RETURN 'done'; END;
        CREATE TASK k AS BEGIN
          CALL p();
          INSERT INTO log SELECT $1 FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()));
        END;
        """);
    TestDatabase other = db.connect().run("BEGIN; UPDATE t SET v = 'b'");
    db.run("EXECUTE TASK k");
    other.run("COMMIT");

    db.check("SELECT s, v FROM log, t").returns("done | bp");
  }

  @Test
  void whatIsStoredNeverReadsTheValuesOfALaterStatement() {
    db.check("CREATE PROCEDURE p(a INT, b INT DEFAULT :a) RETURNS INT AS BEGIN RETURN b; END")
        .fails(NOT_SUPPORTED, "stored");
    db.check("CREATE VIEW w AS SELECT * FROM IDENTIFIER(?)", "t")
        .fails(INVALID_DEFINITION, "bind parameter");
    db.run("CREATE PROCEDURE p(a INT, b INT DEFAULT ?) RETURNS INT AS 'BEGIN RETURN b; END'");
    db.check("CALL p(?)", 1).fails(INVALID_DEFINITION, "bind parameter");
  }

  @Test
  void executeImmediateRunsTextWithItsOwnParameters() {
    db.run(
        """
        BEGIN
          LET name := 't'; LET n := 7;
          EXECUTE IMMEDIATE 'INSERT INTO ' || name || ' VALUES (?, ?)' USING (n, name);
          INSERT INTO IDENTIFIER(:name) VALUES (:SQLROWCOUNT, 'count');
        END
        """);
    db.check("SELECT * FROM t ORDER BY id").returns("1 | count", "7 | t");
  }

  @Test
  void theNearestFittingHandlerEndsItsBlock() {
    String block =
        """
        DECLARE late EXCEPTION (-20001, 'Too late.');
        BEGIN
          BEGIN
            %s;
            RETURN 'passed';
          EXCEPTION
            WHEN STATEMENT_ERROR THEN INSERT INTO log VALUES (:SQLSTATE);
          END;
          RETURN 'went on ' || SQLCODE;
        EXCEPTION
          WHEN late THEN RETURN SQLCODE || ' ' || SQLERRM;
          WHEN OTHER THEN RETURN SQLSTATE;
        END
        """;
    db.check(block.formatted("INSERT INTO t VALUES (NULL, 'a')")).returns("went on 0");
    db.check("SELECT * FROM log").returns("22000");
    db.check(block.formatted("RAISE late")).returns("-20001 Too late.");
    db.check(block.formatted("LET n := 1 / 0")).returns("22012");
    db.check("DECLARE e EXCEPTION (-20002, 'No.'); BEGIN RAISE e; END")
        .fails(EXCEPTION_RAISED, "E (-20002): No.");
  }

  @Test
  void noHandlerHidesWhatVarveLacks() {
    for (String step : List.of("SELECT SOUNDEX('a')", "EXECUTE IMMEDIATE 'CREATE SHARE s'")) {
      db.check("BEGIN " + step + "; EXCEPTION WHEN OTHER THEN RETURN 1; END").fails(NOT_SUPPORTED);
    }
  }

  @Test
  void aTransactionLiesWhollyInsideOrAround() {
    db.check("BEGIN BEGIN; INSERT INTO t VALUES (1, 'a'); SELECT 1 / 0; COMMIT; END")
        .fails(DIVISION_BY_ZERO);
    db.check("BEGIN BEGIN; INSERT INTO t VALUES (1, 'a'); END").fails(ACTIVE_TRANSACTION, "open");
    assertThat(db.session().inTransaction()).isFalse();
    db.run("BEGIN; BEGIN INSERT INTO t VALUES (1, 'a'); END");
    db.check("BEGIN COMMIT; END").fails(ACTIVE_TRANSACTION, "caller");
    db.check("BEGIN CREATE TABLE u (n INT); END").fails(ACTIVE_TRANSACTION, "caller");
    db.check("BEGIN ALTER SESSION SET autocommit = TRUE; END").fails(ACTIVE_TRANSACTION, "caller");
    db.check("BEGIN ALTER SESSION UNSET autocommit; END").fails(ACTIVE_TRANSACTION, "caller");
    db.check("BEGIN BEGIN TRANSACTION; COMMIT; END").fails(NOT_SUPPORTED);
    db.run("ROLLBACK");
    db.check("SELECT * FROM t").returnsNothing();
  }

  @Test
  void aBlockThatFailsAbortsATransactionThatAbortsOnError() {
    db.run("ALTER SESSION SET TRANSACTION_ABORT_ON_ERROR = TRUE; BEGIN");
    db.check("DECLARE e EXCEPTION; BEGIN INSERT INTO t VALUES (1, 'a'); RAISE e; END")
        .fails(EXCEPTION_RAISED);

    db.check("COMMIT").fails(INVALID_STATE, "rolled back");
    db.check("SELECT * FROM t").returnsNothing();
  }

  @Test
  void aTaskThatMeetsALockGoesOnWithItsVariablesAndRepeatsNothingCommitted() {
    db.run(
        """
        INSERT INTO t VALUES (1, 'a');
        CREATE SEQUENCE s;
        CREATE TASK k AS BEGIN
          LET n := s.NEXTVAL;
          INSERT INTO log VALUES ('before ' || :n);
          BEGIN TRANSACTION;
          n := n + 10;
          INSERT INTO log VALUES ('inside ' || :n);
          UPDATE t SET v = v || :n;
          COMMIT;
        EXCEPTION WHEN OTHER THEN INSERT INTO log VALUES ('caught');
        END;
        """);
    TestDatabase other = db.connect().run("BEGIN; UPDATE t SET v = 'b'");
    db.run("EXECUTE TASK k");
    db.check("SELECT * FROM log").returns("before 1");
    other.run("COMMIT");
    db.check("SELECT * FROM log ORDER BY s").returns("before 1", "inside 11");
    db.check("SELECT v FROM t").returns("b11");
  }

  @Test
  void aProcedureCompletesNamesByItsOwnSchemaUnlessItRunsAsTheCaller() {
    db.run(
        """
        CREATE PROCEDURE own() RETURNS STRING AS 'BEGIN RETURN CURRENT_SCHEMA(); END';
        CREATE PROCEDURE lent() RETURNS STRING EXECUTE AS CALLER AS 'BEGIN RETURN CURRENT_SCHEMA(); END';
        CREATE SCHEMA other;
        """);
    db.check("CALL public.own()").returns("PUBLIC");
    db.check("CALL public.lent()").returns("OTHER");
  }

  @Test
  void callsAreNestedOnlySoDeep() {
    db.run("CREATE PROCEDURE p(n INT) RETURNS INT AS BEGIN CALL p(:n); END");
    db.check("CALL p(1)").fails(LIMIT_EXCEEDED, "16 deep", "In procedure VARVE.PUBLIC.P");
  }

  @Test
  void loopsCountBothBoundsAndLeaveByBreakContinueOrReturn() {
    db.check(
            """
            BEGIN
              LET s := '';
              FOR i IN REVERSE 1 TO 3 DO
                FOR j IN 1 TO 9 LOOP
                  IF (j = 2) THEN CONTINUE; ELSEIF (j > i) THEN BREAK; END IF;
                  s := s || i || j || ' ';
                END LOOP;
              END FOR;
              FOR i IN 1 TO 0 DO s := 'never'; END FOR;
              WHILE (TRUE) DO RETURN s || 'end'; END WHILE;
            END
            """)
        .returns("31 33 21 11 end");
    db.check("BEGIN WHILE (TRUE) DO NULL; END WHILE; END").fails(LIMIT_EXCEEDED, "100,000");
    db.check("BEGIN BREAK; END").fails(SYNTAX_ERROR, "loop");
  }

  @Test
  @Timeout(60)
  void aTimeoutEndsALongRunOfShortSteps() {
    db.run(
        """
        CREATE PROCEDURE spin(depth INT) RETURNS INT AS BEGIN
          FOR i IN 1 TO 1000 DO IF (depth > 0) THEN CALL spin(:depth - 1); END IF; END FOR;
        EXCEPTION WHEN OTHER THEN NULL;
        END;
        CREATE TASK k USER_TASK_TIMEOUT_MS = 1000 AS CALL spin(5);
        """);
    db.check("EXECUTE TASK k AWAIT").fails(TIMED_OUT, "1 s");
    db.run("ALTER SESSION SET STATEMENT_TIMEOUT_IN_SECONDS = 1");
    db.check("CALL spin(5)").fails(TIMED_OUT, "1 s");
  }

  @Test
  void aCursorGivesTheRowsAsTheyWereWhenItsLoopBegan() {
    db.run(
        """
        DECLARE c CURSOR FOR SELECT id, v FROM t ORDER BY id;
        BEGIN
          INSERT INTO t VALUES (1, 'a'), (2, 'b');
          FOR r IN c DO BEGIN
            LET s STRING := r.v || r.id;
            INSERT INTO t VALUES (9, :s);
          END; END FOR;
        END;
        """);
    db.check("SELECT v FROM t WHERE id = 9").returnsInAnyOrder("a1", "b2");
    db.check("BEGIN LET c CURSOR FOR SELECT 1 AS n; FOR r IN c DO RETURN r.m + r.o; END FOR; END")
        .fails(UNKNOWN_COLUMN, "column M, but has (N)");
  }
}
