package dev.varve.sql.internal.statement.ddl;

import static dev.varve.sql.internal.error.ErrorCode.CHECK_VIOLATION;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.OVERLAPPING_PERIODS;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CreateTableTest {
  private static final String HISTORY =
      "CREATE TABLE dim (id INT, tier STRING, f DATE, t DATE, PERIOD FOR p (f, t), PRIMARY KEY (id, p WITHOUT OVERLAPS))";

  private final TestDatabase db = new TestDatabase();

  @Test
  void defaultsFillWhatAnInsertLeavesOut() {
    db.run(
        """
        CREATE SEQUENCE seq START 100 INCREMENT 10;
        CREATE TABLE t (a INT AUTOINCREMENT (5, 2), b INT DEFAULT seq.NEXTVAL, c DATE DEFAULT CURRENT_DATE(),
                        d NUMBER(3,1) DEFAULT 1.25, e INT);
        ALTER SEQUENCE seq RENAME TO renamed;
        INSERT INTO t (e) VALUES (1), (2)
        """);

    db.check("SELECT * FROM t ORDER BY e")
        .returns("5 | 100 | 2026-01-01 | 1.3 | 1", "7 | 110 | 2026-01-01 | 1.3 | 2");
    db.run("DROP SEQUENCE renamed");
    db.check("INSERT INTO t (e) VALUES (3)").fails(UNKNOWN_OBJECT, "column B", "dropped");
  }

  @Test
  void notNullAndCheckAreEnforcedButKeysAreNot() {
    db.run(
        """
        CREATE TABLE t (id INT PRIMARY KEY, up INT REFERENCES t, n INT, CONSTRAINT positive CHECK (n > 0));
        INSERT INTO t VALUES (1, 9, 1), (1, 9, NULL)
        """);

    db.check("INSERT INTO t VALUES (NULL, 1, 1)")
        .fails(NULL_NOT_ALLOWED, "Column ID", "(NULL, 1, 1)");
    db.check("UPDATE t SET n = n - 1").fails(CHECK_VIOLATION, "POSITIVE", "n > 0", "(1, 9, 0)");
  }

  @Test
  void queryFillsTheDeclaredColumns() {
    db.run("CREATE TABLE t (a NUMBER(5,1), b) AS SELECT '1.26', DATE '2026-02-03'");

    db.check("SELECT * FROM t")
        .returns("1.3 | 2026-02-03")
        .hasColumns("A", "B")
        .hasTypes("NUMBER(5,1)", "DATE");
  }

  @Test
  void failedReplacementLeavesTheOldTable() {
    db.run("CREATE TABLE t AS SELECT 0 AS n");

    db.check("CREATE OR REPLACE TABLE t AS SELECT 1 / n AS n FROM t").fails(DIVISION_BY_ZERO);
    db.check("CREATE OR REPLACE TABLE t (n INT NOT NULL) AS SELECT NULL").fails(NULL_NOT_ALLOWED);
    db.check("SELECT n FROM t").returns("0");
    db.check("UNDROP TABLE t").fails(UNKNOWN_OBJECT, "was not dropped");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          (a INT, a INT)                                   | INVALID_DEFINITION | Two columns are named A
          AS SELECT 1 AS a, 2 AS a                         | INVALID_DEFINITION | Two columns are named A
          (a INT) AS SELECT 1, 2                           | INVALID_DEFINITION | declares 1 columns
          (a DATE DEFAULT TRUE)                            | TYPE_MISMATCH      | default of A
          (a STRING AUTOINCREMENT)                         | INVALID_DEFINITION | numeric
          (a INT PRIMARY KEY, b INT PRIMARY KEY)           | INVALID_DEFINITION | already has a primary key
          (abc INT, UNIQUE (abd))                          | UNKNOWN_COLUMN     | Did you mean ABC?
          (a INT REFERENCES t)                             | INVALID_DEFINITION | primary or unique key
          (a INT CHECK (a + 1))                            | TYPE_MISMATCH      | condition
          (a INT CHECK (a < RANDOM()))                     | INVALID_DEFINITION | row alone
          (a INT) DATA_RETENTION_TIME_IN_DAYS = 91         | INVALID_OPTION     | 0 to 90
          (a INT) CHANGE_TRAKCING = TRUE                   | INVALID_OPTION     | CHANGE_TRACKING?
          (a INT) WITH (repeats = 'keep')                     | INVALID_OPTION     | no PERIOD
          (k INT, f DATE, t DATE, PERIOD FOR p (f, t))     | INVALID_DEFINITION | WITHOUT OVERLAPS
          (k INT, f TIME, t TIME, PERIOD FOR p (f, t), PRIMARY KEY (k, p WITHOUT OVERLAPS)) | INVALID_DEFINITION | DATE
          """)
  void badDefinitionCreatesNothing(String definition, ErrorCode code, String message) {
    db.check("CREATE TABLE t " + definition).fails(code, message);

    db.check("SHOW TABLES").returnsNothing();
  }

  @Test
  void historyTableRefusesOverlapsInItsOwnTerms() {
    db.run(
        HISTORY
            + " WITH (open_end = '9999-12-31'); INSERT INTO dim VALUES (7, 'a', '2026-01-01', '9999-12-31')");

    db.check("INSERT INTO dim VALUES (7, 'b', '2026-02-01', '2026-03-01')")
        .fails(OVERLAPPING_PERIODS, "[2026-02-01, 2026-03-01)", "ID = 7");
    db.check("ALTER TABLE dim DROP COLUMN f").fails(INVALID_DEFINITION, "key or period");
    db.check("ALTER TABLE dim DROP PRIMARY KEY").fails(INVALID_DEFINITION, "history");
  }

  @Test
  void likeAndCloneOfAHistoryAreHistories() {
    db.run(
        HISTORY,
        """
        INSERT INTO dim VALUES (7, 'a', '2026-01-01', NULL);
        ALTER TABLE dim DROP COLUMN tier;
        CREATE TABLE empty LIKE dim;
        CREATE TABLE twin CLONE dim;
        INSERT INTO empty SELECT * FROM twin
        """);

    db.check("SELECT id FROM empty FOR p AS OF DATE '2026-05-01'").returns("7");
    db.check("INSERT INTO twin SELECT * FROM dim").fails(OVERLAPPING_PERIODS);
  }

  @Test
  void cloneGoesOnCountingWhereLikeStartsAgain() {
    db.run(
        """
        CREATE TABLE t (id INT IDENTITY, n INT);
        INSERT INTO t (n) VALUES (0);
        CREATE TABLE c CLONE t;
        CREATE TABLE l LIKE t;
        INSERT INTO c (n) VALUES (1);
        INSERT INTO l (n) VALUES (1);
        INSERT INTO t (n) VALUES (1)
        """);

    db.check("SELECT t.id, c.id, l.id FROM t JOIN c USING (n) JOIN l USING (n)")
        .returns("2 | 2 | 1");
  }

  @Test
  void orAlterKeepsRowsAndStreams() {
    db.run(
        """
        CREATE OR ALTER TABLE t (a INT, b VARCHAR(1), gone INT) CHANGE_TRACKING = TRUE;
        CREATE STREAM s ON TABLE t;
        INSERT INTO t VALUES (1, 'x', 0);
        CREATE OR ALTER TABLE t (a INT PRIMARY KEY, b VARCHAR(5), c INT DEFAULT 3) CHANGE_TRACKING = TRUE
        """);

    db.check("SELECT a, b, c FROM s")
        .returns("1 | x | 3")
        .hasTypes("NUMBER(38,0)", "VARCHAR(5)", "NUMBER(38,0)");
    db.check("INSERT INTO t (b) VALUES ('y')").fails(NULL_NOT_ALLOWED);
    db.check("CREATE OR ALTER TABLE t (b VARCHAR(5), a INT)").fails(INVALID_DEFINITION, "order");
  }
}
