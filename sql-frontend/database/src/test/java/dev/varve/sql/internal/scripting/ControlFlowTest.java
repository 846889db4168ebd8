package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class ControlFlowTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              "CREATE TABLE t (n INT, s STRING); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c')");

  @Test
  void repeatTestsAfterEachRoundAndLoopNever() {
    db.check(
            """
            BEGIN
              LET n := 0;
              REPEAT n := n + 1; UNTIL (TRUE) END REPEAT;
              REPEAT n := n + 10; CONTINUE; n := 0; UNTIL (n > 15) END REPEAT;
              LOOP n := n + 100; IF (n > 300) THEN EXIT; END IF; END LOOP;
              RETURN n;
            END
            """)
        .returns("321");
  }

  @Test
  void aJumpGoesToTheLoopWithItsLabel() {
    db.check(
            """
            BEGIN
              LET s := '';
              FOR i IN 1 TO 9 DO
                FOR j IN 1 TO 9 DO
                  IF (i = 3) THEN BREAK outer_loop; ELSEIF (j > i) THEN CONTINUE outer_loop; END IF;
                  s := s || i || j || ' ';
                END FOR inner_loop;
                s := 'never';
              END FOR outer_loop;
              RETURN TRIM(s);
            END
            """)
        .returns("11 21 22");
    db.check("BEGIN LOOP LOOP BREAK a; END LOOP b; END LOOP c; END")
        .fails(SYNTAX_ERROR, "the label A")
        .at(1, 23);
  }

  @Test
  void caseWorksItsOperandOutOnce() {
    db.run(
        """
        CREATE SEQUENCE q ORDER;
        CREATE PROCEDURE p(n INT) RETURNS STRING AS BEGIN
          CASE (q.NEXTVAL) WHEN 0 THEN RETURN 'zero'; WHEN 1 THEN RETURN 'first'; END;
          CASE
            WHEN n < 0 THEN RETURN CASE WHEN n = -1 THEN CASE WHEN TRUE THEN 'minus one' END END;
            ELSE CASE n WHEN NULL THEN RETURN 'null'; ELSE RETURN 'other'; END CASE;
          END CASE;
        END;
        SELECT 1;
        """);
    db.check("CALL p(0)").returns("first");
    db.check("CALL p(-1)").returns("minus one");
    db.check("CALL p(NULL)").returns("other");
  }

  @Test
  void aContinueHandlerGoesOnAfterTheStepThatFailed() {
    db.check(
            """
            DECLARE s STRING DEFAULT '';
            BEGIN
              FOR i IN 0 TO 1 DO
                BEGIN s := s || ROUND(4 / i); EXCEPTION WHEN STATEMENT_ERROR THEN s := 'inner'; END;
                s := s || ',';
              END FOR;
              IF (1 / 0 = 1) THEN s := 'then'; ELSE s := 'else'; END IF;
              RETURN s || SQLCODE;
            EXCEPTION WHEN EXPRESSION_ERROR CONTINUE THEN s := s || '!';
            END
            """)
        .returns("!,4,!0");
  }

  @Test
  void anErrorInAHandlerGoesOutward() {
    db.check(
            """
            BEGIN
              BEGIN
                BEGIN SELECT 1 / 0; EXCEPTION WHEN EXPRESSION_ERROR THEN RETURN 'inner'; END;
              EXCEPTION WHEN OTHER CONTINUE THEN RETURN 1 / 0;
              END;
            EXCEPTION WHEN OTHER THEN RETURN SQLCODE;
            END
            """)
        .returns("100051");
  }

  @Test
  void aDeclaredExceptionReachesTheCallerAsItself() {
    db.run(
        """
        CREATE PROCEDURE p() RETURNS INT AS DECLARE late EXCEPTION (-20001, 'Too late.');
          BEGIN RAISE late; END;
        """);
    String caller =
        """
        DECLARE late EXCEPTION (%d, 'Other words.');
        BEGIN CALL p();
        EXCEPTION
          WHEN STATEMENT_ERROR THEN RETURN 'statement';
          WHEN late THEN RETURN 'late';
          WHEN OTHER THEN RETURN SQLCODE || ' ' || SQLSTATE || ' ' || SQLERRM;
        END
        """;
    db.check(caller.formatted(-20001)).returns("late");
    db.check(caller.formatted(-20002)).returns("-20001 P0001 Too late.");
  }

  @Test
  void aResultSetKeepsTheRowsOfAnyStatement() {
    db.check(
            """
            DECLARE before RESULTSET DEFAULT (SELECT s FROM t ORDER BY n); deleted RESULTSET;
            BEGIN
              deleted := (EXECUTE IMMEDIATE 'DELETE FROM t WHERE n > ?' USING (1));
              FOR r IN deleted DO IF (r."number of rows deleted" != 2) THEN RETURN 0; END IF; END FOR;
              RETURN TABLE(before);
            END
            """)
        .hasColumns("S")
        .returns("a", "b", "c");
    db.check("DECLARE r RESULTSET; BEGIN RETURN TABLE(r); END")
        .fails(INVALID_STATE, "not been given");
  }

  @Test
  void aCursorIsBoundWhenItOpensAndGivesNullPastItsEnd() {
    String block =
        """
        DECLARE n INT; s STRING; c CURSOR FOR SELECT n, s FROM t WHERE n > ? ORDER BY n;
        BEGIN %s; END
        """;
    db.check(block.formatted("OPEN c USING (1); FETCH c INTO n; FETCH c INTO n, s; RETURN n || s"))
        .returns("3c");
    db.check(block.formatted("OPEN c USING (2); FETCH c INTO n; FETCH c INTO n; RETURN n"))
        .returns("NULL");
    db.check(block.formatted("OPEN c USING (0); FETCH c INTO n; FOR r IN c DO RETURN r.s; END FOR"))
        .returns("b");
    db.check(
            block.formatted(
                "OPEN c USING (1); FETCH c INTO n; RETURN TABLE(RESULTSET_FROM_CURSOR(c))"))
        .returns("2 | b", "3 | c");
    db.check(block.formatted("OPEN c USING (1); CLOSE c; FETCH c INTO n"))
        .fails(INVALID_STATE, "not open");
    db.check(block.formatted("OPEN c")).fails(UNBOUND_PARAMETER, "1 value(s)");
  }

  @Test
  void anAssignmentCallsTheClockWithParentheses() {
    db.check("BEGIN LET d := CURRENT_DATE + 1; END").fails(INVALID_QUERY, "CURRENT_DATE()");
    db.check("BEGIN LET d := (SELECT CURRENT_DATE); RETURN d = CURRENT_DATE(); END")
        .returns("true");
  }

  @Test
  void executeImmediateNeedsNoBlock() {
    db.run("SET text = 'SELECT s FROM t WHERE n = ?'; SET n = 2");
    db.check("EXECUTE IMMEDIATE $text USING ($n)").returns("b");
  }
}
