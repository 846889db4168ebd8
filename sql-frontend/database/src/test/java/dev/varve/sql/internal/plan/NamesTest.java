package dev.varve.sql.internal.plan;

import static dev.varve.sql.internal.error.ErrorCode.AMBIGUOUS_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_FUNCTION;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;

class NamesTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE plan (id INT, tier STRING, fee INT);
              INSERT INTO plan VALUES (1, 'basic', 10), (2, 'gold', 30), (3, 'gold', NULL);
              CREATE TABLE perk (tier STRING, perk STRING);
              INSERT INTO perk VALUES ('gold', 'lounge'), ('lead', 'none');
              """);

  @Test
  void anAliasServesLaterItemsAndClausesUnlessAColumnHasItsName() {
    db.check("SELECT fee * 2 AS twice, twice + 1 FROM plan WHERE twice > 20").returns("60 | 61");
    db.check("SELECT -fee AS fee, fee AS plain FROM plan WHERE fee > 0 ORDER BY fee")
        .returns("-30 | 30", "-10 | 10");
    db.check("SELECT tier, SUM(id) AS id FROM plan GROUP BY 1 ORDER BY SUM(id) DESC")
        .returns("gold | 5", "basic | 1");
    db.check("SELECT tier, COUNT(*) AS n FROM plan GROUP BY ALL HAVING n > 1").returns("gold | 2");
  }

  @Test
  void usingShowsAColumnOnceAndKeepsBothSidesReachable() {
    db.check("SELECT *, perk.tier FROM plan FULL JOIN perk USING (tier) WHERE id IS NULL OR id = 1")
        .hasColumns("TIER", "ID", "FEE", "PERK", "TIER")
        .returnsInAnyOrder("basic | 1 | 10 | NULL | NULL", "lead | NULL | NULL | none | lead");
    db.check("SELECT tier, id FROM plan NATURAL RIGHT JOIN perk ORDER BY 2")
        .returns("gold | 2", "gold | 3", "lead | NULL");
  }

  @Test
  void dualHasOneRowUnlessATableHasItsName() {
    db.check("SELECT COUNT(*) FROM dual").returns("1");
    db.run("CREATE TABLE dual (a INT)");
    db.check("SELECT COUNT(*) FROM dual").returns("0");
  }

  @Test
  void aRecursiveCteNeedsUnionAll() {
    db.check("WITH RECURSIVE r AS (SELECT 1 n UNION SELECT n FROM r) SELECT * FROM r")
        .fails(INVALID_QUERY, "only after a UNION ALL");
  }

  @Test
  void aVariableStandsWhereOnlyALiteralCan() {
    String query =
        """
        SELECT DATE_TRUNC($part, '2026-05-17'::DATE), ROUND(1.256, $n)::STRING,
          SUM(id) OVER (ORDER BY id ROWS $n PRECEDING)
        FROM plan QUALIFY id = 3
        """;
    db.run("SET (part, n) = ('week', 1)").check(query).returns("2026-05-11 | 1.3 | 5");
    db.run("SET (part, n) = ('year', 2)").check(query).returns("2026-01-01 | 1.26 | 6");
  }

  @Test
  void viewsThatDoubleAtEachLevelCanBeReadAndTracked() {
    db.run("CREATE VIEW v0 AS SELECT id FROM plan");
    for (int i = 0; i < 30; i++) {
      db.run(
          "CREATE VIEW v%d AS SELECT id FROM v%d a JOIN v%d b USING (id)".formatted(i + 1, i, i));
    }
    db.check("SELECT COUNT(*) FROM v30").returns("3");
    db.run("CREATE STREAM s ON VIEW v30");
    db.run("CREATE DYNAMIC TABLE d TARGET_LAG = '1 minute' AS SELECT * FROM v30");
    db.check("SELECT COUNT(*) FROM d").returns("3");
    db.run("DELETE FROM plan WHERE id = 3");
    db.check("SELECT id, METADATA$ACTION FROM s").returns("3 | DELETE");
  }

  @Test
  void aStarTakesModifiers() {
    db.check(
            "SELECT * EXCLUDE id REPLACE (fee + 1 AS fee) RENAME (tier AS fee2) FROM plan WHERE id = 1")
        .hasColumns("FEE2", "FEE")
        .returns("basic | 11");
    db.check("SELECT * ILIKE '%e%' FROM plan WHERE id = 1").hasColumns("TIER", "FEE");
    db.check("SELECT COUNT(p.*), COUNT(*) FROM plan p").returns("2 | 3");
    db.check("SELECT * EXCLUDE feee FROM plan")
        .fails(UNKNOWN_COLUMN, "Did you mean FEE?")
        .at(1, 18);
  }

  @Test
  void aTableIsQualifiedByAnySuffixOfItsNameUntilItHasAnAlias() {
    db.check("SELECT varve.public.plan.id, public.plan.id, plan.$2 FROM plan WHERE id = 1")
        .returns("1 | 1 | basic");
    db.check("SELECT plan.id FROM plan p").fails(UNKNOWN_COLUMN, "no table here is called PLAN");
    db.check("SELECT 1 FROM plan, plan").fails(INVALID_QUERY, "Duplicate alias");
  }

  @Test
  void theNearestQueryOwnsAName() {
    db.check(
            "SELECT (SELECT MAX(perk) FROM perk WHERE tier = p.tier AND id = 2) FROM plan p ORDER BY id")
        .returns("NULL", "lounge", "NULL");
    db.check("SELECT (SELECT p.fee FROM perk p LIMIT 1) FROM plan p")
        .fails(UNKNOWN_COLUMN, "P.FEE");
  }

  @Test
  void aCteHidesATableOnlyAfterItsOwnDefinition() {
    db.check(
            "WITH plan AS (SELECT MAX(id) AS id FROM plan) SELECT id, (SELECT COUNT(*) FROM public.plan) FROM plan")
        .returns("3 | 3");
  }

  @Test
  void mistakesAreNamedAndPlaced() {
    db.check("SELECT id,\n  teir FROM plan")
        .fails(UNKNOWN_COLUMN, "TEIR", "Did you mean TIER?")
        .at(2, 3);
    db.check("SELECT tier FROM plan, perk")
        .fails(AMBIGUOUS_COLUMN, "PLAN.TIER or PERK.TIER")
        .at(1, 8);
    db.check("SELECT COALESE(fee, 0) FROM plan")
        .fails(UNKNOWN_FUNCTION, "Did you mean COALESCE?")
        .at(1, 8);
    db.check("SELECT tier, fee FROM plan GROUP BY tier")
        .fails(INVALID_QUERY, "FEE is neither in GROUP BY")
        .at(1, 14);
    db.check("SELECT id FROM plan WHERE SUM(fee) > 1").fails(INVALID_QUERY, "HAVING");
    db.check("SELECT id FROM plan WHERE RANK() OVER (ORDER BY id) = 1")
        .fails(INVALID_QUERY, "QUALIFY");
    db.check("SELECT DISTINCT tier FROM plan ORDER BY id").fails(INVALID_QUERY, "DISTINCT");
    db.check("SELECT id FROM plan ORDER BY 2").fails(INVALID_QUERY, "no item 2");
    db.check("SELECT id FROM plan UNION SELECT * FROM perk")
        .fails(INVALID_QUERY, "equally many columns");
  }

  @Test
  void anErrorInAViewIsPlacedWhereTheViewIsNamed() {
    db.run("CREATE VIEW rate AS SELECT 1 / (id - 2) AS rate FROM plan");

    db.check("SELECT *\nFROM rate").fails(DIVISION_BY_ZERO, "In view VARVE.PUBLIC.RATE").at(2, 6);
  }
}
