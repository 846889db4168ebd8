package dev.varve.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A dimension in a script that fills other tables too. */
class StarSchemaTest {
  private static final String STAR =
      """
      CREATE TABLE shops_in (shop INT, town STRING, seen TIMESTAMP_NTZ);
      CREATE TABLE sales_in (sale INT, shop INT, amount INT, sold TIMESTAMP_NTZ);
      CREATE TABLE shops LIKE shops_in;
      CREATE TABLE %1$s (town STRING, total INT);
      MERGE INTO shops d
      USING (SELECT * FROM shops_in QUALIFY ROW_NUMBER() OVER (PARTITION BY shop ORDER BY seen DESC) = 1) s
      ON s.shop = d.shop
      WHEN MATCHED AND s.seen > d.seen THEN UPDATE SET town = %2$s, seen = s.seen
      WHEN NOT MATCHED THEN INSERT VALUES (s.shop, s.town, s.seen);
      INSERT OVERWRITE INTO %1$s
      SELECT town, SUM(amount) FROM sales_in JOIN shops USING (shop) GROUP BY town HAVING COUNT(*) > 1;
      """;

  @Test
  void aTableThatIsNotUnderstoodHidesNoFault() {
    assertThat(verify(STAR.formatted("takings", "d.town")).toString())
        .startsWith("FAILED")
        .contains("target shops: type 1", "also filled, but not judged: takings");
  }

  @Test
  void aTableThatIsNotUnderstoodForbidsAPass() {
    assertThatThrownBy(() -> verify(STAR.formatted("takings", "s.town")))
        .hasMessageContaining("takings could be the target too");
  }

  @Test
  void aTableOfFactsAllowsAPass() {
    assertThat(verify(STAR.formatted("fact_takings", "s.town")).toString())
        .startsWith("PASSED")
        .contains("also filled, but not judged: fact_takings");
  }

  @Test
  void aStarvedDimensionIsFoundBesideAReport() {
    String sql =
        """
        CREATE TABLE shops_in (shop INT, town STRING);
        CREATE STREAM added ON TABLE shops_in;
        CREATE TABLE shops (shop INT, town STRING, since TIMESTAMP_NTZ, until TIMESTAMP_NTZ);
        CREATE VIEW towns AS SELECT shop, UPPER(town) AS town FROM shops_in;
        UPDATE shops SET until = CURRENT_TIMESTAMP WHERE until IS NULL AND shop IN (SELECT shop FROM added);
        INSERT INTO shops SELECT shop, town, CURRENT_TIMESTAMP, NULL FROM added WHERE METADATA$ACTION = 'INSERT';
        """;

    assertThat(verify(sql).toString())
        .startsWith("FAILED with 1 changes")
        .contains("target shops", "a stream is consumed before");
  }

  @Test
  void aColumnByPositionIsThatOfItsOwnTable() {
    String sql =
        """
        CREATE TABLE shops_in (shop_json VARIANT);
        CREATE TABLE clerks_in (clerk_json VARIANT);
        CREATE TABLE shops (shop INT, town STRING);
        CREATE TABLE clerks (clerk INT, name STRING);
        INSERT OVERWRITE INTO shops SELECT $1:shop::INT, $1:town::STRING FROM shops_in;
        INSERT OVERWRITE INTO clerks SELECT $1:clerk::INT, $1:name::STRING FROM clerks_in;
        """;
    Pipeline shops = Pipeline.of(sql, Source.of("shops_in"), Target.of("shops"));

    assertThat(shops.describe()).contains("shop_json:shop").doesNotContain("shop_json:name");
  }

  @Test
  void aRightDimensionDoesNotHideOneThatReadsItByMistake() {
    String dimension =
        """
        CREATE TABLE %1$s_in (id INT, name STRING);
        CREATE TABLE %1$s (id INT, name STRING, since TIMESTAMP_NTZ, till TIMESTAMP_NTZ);
        SET now = CURRENT_TIMESTAMP;
        BEGIN;
        UPDATE %1$s d SET till = $now FROM %1$s_in s WHERE s.id = d.id AND till IS NULL AND s.name IS DISTINCT FROM d.name;
        INSERT INTO %1$s SELECT *, $now, NULL FROM %1$s_in WHERE id NOT IN (SELECT id FROM shops WHERE till IS NULL);
        COMMIT;
        """;

    assertThatThrownBy(() -> verify(dimension.formatted("shops") + dimension.formatted("clerks")))
        .hasMessageContaining("clerks could be the target too");
  }

  @Test
  void aRightDimensionDoesNotHideOneThatGetsNoRow() {
    String sql =
        """
        CREATE TABLE shops_in (shop INT, town STRING);
        CREATE TABLE clerks_in (clerk INT, name STRING);
        CREATE TABLE shops LIKE shops_in;
        CREATE TABLE clerks LIKE clerks_in;
        MERGE INTO clerks d USING clerks_in s ON s.clerk = d.clerk WHEN MATCHED THEN UPDATE SET name = s.name %s;
        MERGE INTO shops d USING shops_in s ON s.shop = d.shop WHEN MATCHED THEN UPDATE SET town = s.town
        WHEN NOT MATCHED THEN INSERT VALUES (s.shop, s.town);
        """;

    String filtered =
        "WHEN NOT MATCHED AND ASCII(s.name) = 35 THEN INSERT VALUES (s.clerk, s.name)";

    assertThat(verify(sql.formatted("")).toString())
        .startsWith("FAILED with 1")
        .contains("target clerks");
    assertThatThrownBy(() -> verify(sql.formatted(filtered)))
        .hasMessageContaining("clerks could be the target too");
  }

  @Test
  void anErrorInATaskIsPlacedInItsFile(@TempDir Path folder) throws IOException {
    String sql =
        """
        CREATE TABLE shops_in (shop INT, town STRING);
        CREATE TABLE shops LIKE shops_in;
        CREATE TASK fill SCHEDULE = '1 MINUTE' AS INSERT INTO shops SELECT shop, city FROM shops_in;
        """;
    Path file = Files.writeString(folder.resolve("load.sql"), sql);

    assertThatThrownBy(() -> Pipeline.read(file).verify()).hasMessageStartingWith(file + ":3:1: ");
  }

  @Test
  void aTableThatMayChangeButIsOnlyLookedUpForbidsAPass() {
    String sql =
        """
        CREATE TABLE shops_in (shop INT PRIMARY KEY, town_id INT, seen TIMESTAMP_NTZ);
        CREATE TABLE towns (town_id INT, town STRING, seen TIMESTAMP_NTZ);
        CREATE TABLE shops (shop INT, town STRING);
        MERGE INTO shops d USING (SELECT shop, town FROM shops_in LEFT JOIN towns USING (town_id)) s ON s.shop = d.shop
        WHEN MATCHED THEN UPDATE ALL BY NAME WHEN NOT MATCHED THEN INSERT ALL BY NAME;
        """;

    assertThatThrownBy(() -> verify(sql)).hasMessageContaining("towns may change too");
  }

  private static Verdict verify(String sql) {
    return Pipeline.of(sql).seed(1).trials(20).exhaustive(2).verify();
  }
}
