package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_MERGE;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

class UpdateAndDeleteTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (id INT, a INT, b INT DEFAULT 7);
              INSERT INTO t VALUES (1, 10, 11), (2, 20, 21), (3, 0, NULL);
              CREATE TABLE u (id INT, a INT);
              INSERT INTO u VALUES (1, 100), (2, 200), (2, 201), (9, 900)
              """);

  @Test
  void everyValueIsWorkedOutFromTheOldRow() {
    db.check("UPDATE t SET a = b, t.b = a WHERE id < 3")
        .hasColumns("number of rows updated", "number of multi-joined rows updated")
        .returns("2 | 0");
    db.run("UPDATE t x SET b = DEFAULT, a = (SELECT MAX(a) FROM t WHERE id < x.id) WHERE id = 3");

    db.check("SELECT * FROM t ORDER BY id").returns("1 | 11 | 10", "2 | 21 | 20", "3 | 21 | 7");
  }

  @Test
  void updateToAnEqualValueCountsAndKeepsItsNewOffset() {
    db.run("CREATE TABLE z AS SELECT '2025-01-01 09:00 +0900'::TIMESTAMP_TZ AS at_time");

    db.check("UPDATE t SET a = a").counts(3);
    db.check("UPDATE z SET at_time = '2025-01-01 01:00 +0100'").counts(1);
    db.check("SELECT * FROM z").returns("2025-01-01 01:00:00 +01:00");
  }

  @Test
  void rowsThatAreNotUpdatedCannotFail() {
    db.check("UPDATE t SET b = 100 / a WHERE a <> 0").counts(2);
    db.check("UPDATE t SET b = 100 / a").fails(DIVISION_BY_ZERO);
    db.check("SELECT b FROM t ORDER BY id").returns("10", "5", "NULL");
  }

  @Test
  void updateFromTakesTheFirstPartnerUnlessToldToFail() {
    String update = "UPDATE t SET a = u.a FROM u WHERE t.id = u.id";
    db.check(update).returns("2 | 1");
    db.check("SELECT a FROM t ORDER BY id").returns("100", "200", "0");

    db.run("ALTER SESSION SET ERROR_ON_NONDETERMINISTIC_UPDATE = TRUE");
    db.check(update).fails(AMBIGUOUS_MERGE, "same row of T (ID = 2)", "(2, 200)", "(2, 201)");
  }

  @Test
  void deleteUsingCountsEachRowOnce() {
    db.check("DELETE FROM t x USING u, (SELECT 150 AS low) q WHERE x.id = u.id AND u.a > low")
        .hasColumns("number of rows deleted")
        .counts(1);
    db.check("DELETE FROM t WHERE b <> 11").counts(0);
    db.check("DELETE FROM t WHERE 1 = 0").counts(0);
    db.check("DELETE FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE u.id = t.id)").counts(1);
    db.check("DELETE FROM t").counts(1);
  }

  @Test
  void truncateCanBeRolledBack() {
    db.run("BEGIN; TRUNCATE TABLE t; TRUNCATE TABLE IF EXISTS missing");
    db.check("SELECT COUNT(*) FROM t").returns("0");
    db.run("ROLLBACK").check("SELECT COUNT(*) FROM t").returns("3");
    db.check("TRUNCATE missing").fails(UNKNOWN_OBJECT);
  }

  @Test
  void oneTextWritesWhicheverTableItNamesNow() {
    for (String table : List.of("t", "u")) {
      db.run("SET target = '" + table + "'; UPDATE IDENTIFIER($target) SET a = -a WHERE id = 1");
    }
    db.run("CREATE SCHEMA other; USE SCHEMA other; CREATE TABLE t (a INT, id INT)");
    db.run("INSERT INTO t VALUES (5, 1); SET target = 't'");
    db.run("UPDATE IDENTIFIER($target) SET a = -a WHERE id = 1");

    db.check(
            "SELECT x.a, u.a, y.a FROM public.t x JOIN public.u USING (id) JOIN t y USING (id) WHERE id = 1")
        .returns("-10 | -100 | -5");
  }

  @Test
  void droppedAndAddedColumnsAreWrittenInTheirPlaces() {
    db.run("ALTER TABLE t DROP COLUMN a; ALTER TABLE t ADD COLUMN c STRING DEFAULT 'new'");
    db.run("UPDATE t SET b = 0 WHERE id = 1; DELETE FROM t WHERE c = 'new' AND id = 2");

    db.check("SELECT * FROM t ORDER BY id").returns("1 | 0 | new", "3 | NULL | new");
  }

  @Test
  void mistakesAreFoundWithoutAnyRow() {
    db.check("UPDATE t SET a = 1, a = 2 WHERE FALSE").fails(INVALID_QUERY, "twice").at(1, 21);
    db.check("UPDATE t SET u.a = 1 FROM u").fails(UNKNOWN_COLUMN, "of T only");
    db.check("UPDATE t SET a = CURRENT_DATE WHERE FALSE").fails(TYPE_MISMATCH).at(1, 18);
    db.check("UPDATE t SET a = SUM(a)").fails(INVALID_QUERY, "aggregate").at(1, 18);
    db.check("UPDATE t SET a = RANK() OVER (ORDER BY a)").fails(INVALID_QUERY, "window");
    db.check("DELETE FROM t FOR PORTION OF p FROM 1 TO 2").fails(WRONG_OBJECT_TYPE, "PERIOD");
  }
}
