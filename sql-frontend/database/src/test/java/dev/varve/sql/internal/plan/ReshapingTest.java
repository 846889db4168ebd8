package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class ReshapingTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE stock (shop STRING, item STRING, units INT);
              INSERT INTO stock VALUES
                ('north', 'tea', 1), ('north', 'tea', 2), ('north', 'rice', 5), ('south', NULL, 7);
              CREATE TABLE wide (id INT, a STRING, b VARCHAR(3));
              INSERT INTO wide VALUES (1, 'x', 'y'), (2, NULL, 'z');
              """);

  @Test
  void pivotMakesAColumnOfEachValue() {
    db.check(
            "SELECT * FROM stock PIVOT (SUM(units) FOR item IN ('tea', 'rice' AS r, NULL)) ORDER BY 1")
        .hasColumns("SHOP", "'tea'", "R", "NULL")
        .returns("north | 3 | 5 | NULL", "south | NULL | NULL | 7");
    db.check(
            "SELECT * FROM stock s PIVOT (MAX(s.units) top FOR s.item IN ('tea') DEFAULT ON NULL (0)) ORDER BY 1")
        .hasColumns("SHOP", "'tea_TOP'")
        .returns("north | 2", "south | 0");
    db.check(
            "SELECT p.t FROM (SELECT item, units FROM stock) PIVOT (COUNT(units) FOR item IN ('tea')) p (t)")
        .returns("2");
    db.check("SELECT * FROM stock PIVOT (SUM(unit) FOR item IN ('tea'))")
        .fails(UNKNOWN_COLUMN, "Did you mean UNITS");
  }

  @Test
  void unpivotMakesARowOfEachColumn() {
    db.check("SELECT * FROM wide UNPIVOT (v FOR k IN (a, b AS bee))")
        .hasColumns("ID", "K", "V")
        .returnsInAnyOrder("1 | A | x", "1 | BEE | y", "2 | BEE | z");
    db.check("SELECT u.k, u.v FROM wide UNPIVOT INCLUDE NULLS (v FOR k IN (a, b)) u WHERE id = 2")
        .returnsInAnyOrder("A | NULL", "B | z");
    db.check("SELECT * FROM wide UNPIVOT (v FOR k IN (id, a))").fails(TYPE_MISMATCH, "one type");
  }

  @Test
  void unionByNameFillsMissingColumnsWithNull() {
    db.check("SELECT 1 a, 'x' b UNION ALL BY NAME SELECT 2.5 c, 2 a UNION ALL BY NAME SELECT 'y' b")
        .hasColumns("A", "B", "C")
        .returns("1 | x | NULL", "2 | NULL | 2.5", "NULL | y | NULL");
    db.check("SELECT 1 a, 2 b UNION BY NAME SELECT 2 b, 1 a").returns("1 | 2");
    db.check("SELECT 1 a, 2 b UNION ALL SELECT 3 b, 4 a UNION ALL BY NAME SELECT 5 b, 6 a")
        .returns("1 | 2", "3 | 4", "6 | 5");
    db.check("SELECT 1 a, 2 a UNION BY NAME SELECT 3 a").fails(AMBIGUOUS_COLUMN, "two columns");
  }

  @Test
  void orderByAllCoversAStarAndAUnion() {
    db.check("SELECT * FROM wide UNION ALL SELECT 2, 'k', 'l' ORDER BY ALL DESC")
        .returns("2 | NULL | z", "2 | k | l", "1 | x | y");
  }

  @Test
  void aStarSpreadsIntoFunctionsOfManyArguments() {
    db.check("SELECT CONCAT_WS('-', *), COALESCE(* EXCLUDE id) FROM wide")
        .returns("1-x-y | x", "NULL | z");
  }
}
