package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollationTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (id INT, city VARCHAR(9) NOT NULL COLLATE 'en-ci', plain STRING);
              INSERT INTO t VALUES (1, 'Oslo', 'OSLO'), (2, 'OSLO', 'oslo'), (3, 'bern', 'Bern'), (4, 'Zug', 'x')
              """);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      SELECT id FROM t WHERE city = 'oslo' ORDER BY id                          | 1 2
      SELECT id FROM t WHERE city COLLATE '' = 'Oslo'                           | 1
      SELECT id FROM t WHERE city COLLATE 'en' = 'Oslo'                         | 1
      SELECT id FROM t WHERE city IN ('BERN', 'zug') ORDER BY id                | 3 4
      SELECT id FROM t WHERE plain IN (SELECT city FROM t) ORDER BY id          | 1 2 3
      SELECT id FROM t WHERE city::STRING = 'zug'                               | 4
      SELECT id FROM t WHERE city BETWEEN 'A' AND 'C'                           | 3
      SELECT id FROM t ORDER BY city, id DESC                                   | 3 2 1 4
      SELECT COUNT(*) FROM t GROUP BY city ORDER BY city                        | 1 2 1
      SELECT COUNT(DISTINCT city) FROM t                                        | 3
      SELECT MIN(city) FROM t                                                   | bern
      SELECT LISTAGG(DISTINCT city) WITHIN GROUP (ORDER BY city) FROM t         | bernOsloZug
      SELECT COUNT(*) FROM t a JOIN t b ON a.city = b.plain                     | 5
      SELECT COUNT(*) FROM t a JOIN t b ON a.city = b.plain AND b.plain = 'OSLO' | 2
      SELECT COUNT(*) FROM t a JOIN t b ON a.city < b.plain AND a.id = 3        | 3
      SELECT b.city FROM t a JOIN t b USING (city) WHERE a.id = 1 ORDER BY b.id | Oslo OSLO
      SELECT city FROM t WHERE city = 'oslo' AND MD5(city) = MD5('OSLO')        | OSLO
      SELECT COUNT(*) FROM (SELECT city FROM t UNION SELECT plain FROM t)       | 4
      SELECT COUNT(*) OVER (PARTITION BY city) FROM t ORDER BY id               | 2 2 1 1
      SELECT id FROM t WHERE NULLIF(TRIM(city), 'ZUG') IS NULL                  | 4
      SELECT DECODE(COALESCE(city, ''), 'BERN', 1, 0) FROM t ORDER BY id        | 0 0 1 0
      SELECT id FROM t WHERE city = PARSE_JSON('"zug"')                         | 4
      SELECT COUNT(DISTINCT city::VARIANT) FROM t                               | 4
      """)
  void columnsCollationDecides(String query, String rows) {
    db.check(query).returns(rows.split(" "));
  }

  @Test
  void derivedTablesKeepItAndAlterCannotChangeIt() {
    db.run(
        "CREATE TABLE u AS SELECT city, plain COLLATE 'de' AS german FROM t; CREATE VIEW v AS SELECT * FROM u");

    db.check("SELECT * FROM v")
        .hasTypes("VARCHAR(9) COLLATE 'en-ci'", "VARCHAR(16777216) COLLATE 'de'");
    db.check("SELECT collation_name FROM information_schema.columns WHERE table_name = 'U'")
        .returns("en-ci", "de");
    db.check("SELECT city = german FROM u").fails(TYPE_MISMATCH, "'en-ci' and 'de'");
    db.check("SELECT COUNT_IF(city = german COLLATE 'en-ci') FROM u").returns("3");
    db.check("ALTER TABLE t ALTER city TYPE VARCHAR(20)")
        .fails(INVALID_DEFINITION, "VARCHAR(20) COLLATE 'en-ci'");
    db.run("ALTER TABLE t ALTER city TYPE VARCHAR(20) COLLATE 'en-ci'");
    db.run("ALTER TABLE t ADD c STRING DEFAULT 'x' COLLATE 'upper'");
    db.check("SELECT COUNT_IF(c = 'X') FROM t").returns("4");
    db.check("CREATE TABLE bad (n INT COLLATE 'en')").fails(INVALID_DEFINITION, "Only text");
  }

  @Test
  void respellingShowsInAStreamButStartsNoVersion() {
    String snapshot =
        "APPLY SNAPSHOT INTO dim FROM (SELECT id, city FROM t WHERE id = 4) KEYS (id) AS OF ";
    db.run(
        snapshot + 1,
        "CREATE STREAM s ON TABLE t; UPDATE t SET city = 'ZUG' WHERE city = 'zug'",
        snapshot + 2);

    db.check("SELECT city FROM s ORDER BY METADATA$ACTION").returns("Zug", "ZUG");
    db.check("SELECT city, valid_from, valid_to FROM dim").returns("ZUG | 1 | NULL");
  }

  @Test
  void mergeMatchesKeysByIt() {
    db.check(
            """
            MERGE INTO t USING (SELECT 'BERN' AS k) s ON t.city = s.k
            WHEN MATCHED THEN UPDATE SET id = 0 WHEN NOT MATCHED THEN INSERT (city) VALUES (k)
            """)
        .returns("0 | 1");
  }
}
