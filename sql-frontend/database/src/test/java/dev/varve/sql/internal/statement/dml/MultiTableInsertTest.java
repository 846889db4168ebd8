package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class MultiTableInsertTest {
  private static final String BRANCHES =
      " WHEN n > 10 THEN INTO a (n) WHEN n > 1 THEN INTO b (n) ELSE INTO b VALUES (0, 'else')"
          + " SELECT * FROM VALUES (1), (2), (20), (NULL) v (n)";

  private final TestDatabase db =
      new TestDatabase()
          .run("CREATE TABLE a (n INT NOT NULL, s STRING DEFAULT 'a'); CREATE TABLE b LIKE a");

  @Test
  void allTakesEveryBranchThatFitsAndFirstOnlyOne() {
    db.check("INSERT ALL" + BRANCHES)
        .hasColumns("number of rows inserted into A", "number of rows inserted into B")
        .returns("1 | 4")
        .counts(5);
    db.check("INSERT OVERWRITE FIRST" + BRANCHES).returns("1 | 3");
    db.check("SELECT * FROM a").returns("20 | a");
    db.check("SELECT * FROM b ORDER BY n").returns("0 | else", "0 | else", "2 | a");
  }

  @Test
  void everyTableGetsTheSameSequenceValueAndAStreamIsConsumed() {
    db.run(
        """
        CREATE SEQUENCE q; CREATE TABLE feed (s STRING); CREATE STREAM news ON TABLE feed;
        INSERT INTO feed VALUES ('x'), ('y');
        INSERT ALL INTO a INTO b VALUES ($1, DEFAULT) INTO b (s, n) VALUES (UPPER(s), -k)
          SELECT q.NEXTVAL AS k, s FROM news;
        """);
    db.check("SELECT * FROM a ORDER BY n").returns("1 | x", "2 | y");
    db.check("SELECT * FROM b ORDER BY n").returns("-2 | Y", "-1 | X", "1 | a", "2 | a");
    db.check("SELECT * FROM news").returnsNothing();
  }

  @Test
  void conditionsSeeTheTablesAsTheyWereBefore() {
    db.run("INSERT INTO a (n) VALUES (1)");
    db.check(
            """
            INSERT ALL
              WHEN (SELECT COUNT(*) FROM a WHERE a.n = k) = 0 THEN INTO a (n)
              WHEN k NOT IN (SELECT n FROM a) THEN INTO b (n)
            SELECT column1 AS k FROM VALUES (1), (2), (2)
            """)
        .returns("2 | 2");
  }

  @Test
  void aFailureInOneTableLeavesAllAlone() {
    db.check("INSERT ALL INTO a (n) INTO b (n) VALUES (NULL) SELECT 1").fails(NULL_NOT_ALLOWED);
    db.check("SELECT * FROM a").returnsNothing();
    db.check("INSERT ALL INTO a SELECT 1").fails(INVALID_QUERY, "that is 2, not 1");
    db.check("INSERT FIRST INTO a SELECT 1, 2").fails(SYNTAX_ERROR, "WHEN");
  }
}
