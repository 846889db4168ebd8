package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.CHECK_VIOLATION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.LOCK_TIMEOUT;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.TEXT_TOO_LONG;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InsertTest {
  private final TestDatabase db = new TestDatabase();

  @Test
  void missingColumnsAndDefaultTakeTheColumnsDefault() {
    db.run(
        "CREATE TABLE t (n INT AUTOINCREMENT START 10 INCREMENT 5, v STRING DEFAULT 'd', x INT)");

    db.check("INSERT INTO t (x) VALUES (1), (2)").hasColumns("number of rows inserted").counts(2);
    db.run("INSERT INTO t VALUES (DEFAULT, UPPER('e'), DEFAULT), (7, DEFAULT, 1 + 2)");
    db.run("INSERT INTO t (x, v) SELECT 4, NULL");
    db.check("SELECT * FROM t")
        .returns("10 | d | 1", "15 | d | 2", "20 | E | NULL", "7 | d | 3", "25 | NULL | 4");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      value = {
        "NUMBER(5,1); 1; 2.25",
        "NUMBER(38,0); 99999999999999999999999999999999999999; -1",
        "VARCHAR; 1; 2.50",
        "VARCHAR; TRUE; NULL",
        "FLOAT; 1; 0.1",
        "BOOLEAN; 'yes'; 'off'",
        "DATE; '2025-01-02'; '03-FEB-2025'",
        "TIMESTAMP; DATE '2025-01-02'; '2025-01-02 03:04:05.123456789'::TIMESTAMP",
      })
  void literalsGiveWhatAQueryOfThemGives(String type, String first, String second) {
    db.run("CREATE TABLE a (v %s); CREATE TABLE b LIKE a; CREATE TABLE c LIKE a".formatted(type));
    db.run("INSERT INTO a VALUES (%s), (%s)".formatted(first, second));
    db.run("INSERT INTO b VALUES (IFF(TRUE, %1$s, %1$s)), (%2$s)".formatted(first, second));
    db.run("INSERT INTO c SELECT * FROM (VALUES (%s), (%s))".formatted(first, second));

    assertThat(db.rows("SELECT * FROM a"))
        .hasSize(2)
        .isEqualTo(db.rows("SELECT * FROM b"))
        .isEqualTo(db.rows("SELECT * FROM c"));
  }

  @Test
  void entriesOfMixedTypesKeepTheirDigits() {
    db.run("CREATE TABLE t (n NUMBER(20,8), at_time TIMESTAMP)");
    db.run(
        """
        INSERT INTO t VALUES (1, DATE '2025-01-01'), ('0.12345678', '2025-01-01 10:00:00.123456')
        """);

    db.check("SELECT * FROM t")
        .returns("1.00000000 | 2025-01-01 00:00:00", "0.12345678 | 2025-01-01 10:00:00.123456");
  }

  @Test
  void firstRowGuidesTheTypes() {
    db.run("CREATE TABLE t (v STRING)");

    db.check("INSERT INTO t VALUES (3), ('d')").fails(INVALID_VALUE, "column V", "'d'").at(1, 28);
    db.check("INSERT INTO t VALUES (1 + 2), ('d')").fails(INVALID_VALUE, "column V", "'d'");
    db.check("INSERT INTO t VALUES ('d'), (3)").counts(2);
  }

  @Test
  void manyExpressionsKeepTheirPlaces() {
    db.run("CREATE TABLE t (a INT, b INT, c INT)");
    String rows =
        IntStream.range(0, 300)
            .mapToObj(i -> "(%1$d + 0, %1$d, %1$d * 2)".formatted(i))
            .collect(Collectors.joining(", "));
    db.run("INSERT INTO t VALUES " + rows);

    db.check("SELECT COUNT(DISTINCT a) FROM t WHERE a = b AND c = 2 * b").returns("300");
  }

  @Test
  void mistakesNameTheColumnAndThePlace() {
    db.run("CREATE TABLE t (id INT NOT NULL CHECK (id > 0), tag VARCHAR(2))");

    db.check("INSERT INTO t VALUES (1)").fails(INVALID_QUERY, "(ID, TAG): that is 2, not 1");
    db.check("INSERT INTO t (id, id) VALUES (1, 2)").fails(INVALID_QUERY, "twice").at(1, 20);
    db.check("INSERT INTO t (tga) VALUES ('a')").fails(UNKNOWN_COLUMN, "Did you mean TAG?");
    db.check("INSERT INTO t VALUES (1, 'a'),\n(2, 'abc')").fails(TEXT_TOO_LONG, "TAG").at(2, 5);
    db.check("INSERT INTO t SELECT CURRENT_DATE, 'a'").fails(TYPE_MISMATCH, "Column ID", "DATE");
    db.check("INSERT INTO t (tag) VALUES ('a')").fails(NULL_NOT_ALLOWED, "Column ID");
    db.check("INSERT INTO t VALUES (1, 'a'), (0, 'b')").fails(CHECK_VIOLATION, "(0, 'b')");
    db.check("SELECT * FROM t").returnsNothing();
  }

  @Test
  void overwriteReadsTheOldRowsAndFailsWhole() {
    db.run("CREATE TABLE t (n INT NOT NULL); INSERT INTO t VALUES (1), (2)");

    db.check("INSERT OVERWRITE INTO t SELECT SUM(n) FROM t").counts(1);
    db.run("BEGIN");
    db.check("INSERT OVERWRITE INTO t VALUES (NULL)").fails(NULL_NOT_ALLOWED);
    db.check("SELECT * FROM t").returns("3");
  }

  @Test
  void deletingWhereRemovesOnlyOldRowsForWhichItIsTrue() {
    db.run(
        "CREATE TABLE t (id INT, v STRING); INSERT INTO t VALUES (1, 'a'), (2, 'b'), (NULL, 'c')");

    db.check("INSERT OVERWRITE INTO t DELETING WHERE (id = 1) (v, id) VALUES ('A', 1)").counts(1);
    db.run(
        """
        INSERT OVERWRITE INTO t AS old USING (SELECT 2 AS id, 'B' AS v) AS delta
          DELETING WHERE (old.id IN (SELECT id FROM delta)) SELECT * FROM delta
        """);
    db.check("SELECT * FROM t ORDER BY id").returns("1 | A", "2 | B", "NULL | c");
  }

  @Test
  void insertersDoNotWaitForEachOtherOrForAnUpdate() {
    db.run("CREATE TABLE t (n INT); INSERT INTO t VALUES (1); BEGIN; UPDATE t SET n = 10");
    TestDatabase other = db.connect().run("ALTER SESSION SET LOCK_TIMEOUT = 0");

    other.check("INSERT INTO t VALUES (2)").counts(1);
    other.check("DELETE FROM t").fails(LOCK_TIMEOUT);
    db.run("COMMIT").check("SELECT n FROM t ORDER BY n").returns("2", "10");
  }
}
