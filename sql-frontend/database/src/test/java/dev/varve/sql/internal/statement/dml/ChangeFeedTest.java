package dev.varve.sql.internal.statement.dml;

import static dev.varve.sql.internal.error.ErrorCode.CONFLICTING_CHANGES;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clauses of APPLY CHANGES that a database's change log needs. */
class ChangeFeedTest {
  private static final String ROWS = "SELECT * FROM dim ORDER BY id, valid_from";

  private final TestDatabase db = new TestDatabase();

  /** Applies rows of {@code (id, a, b, lsn, part, seq)}. */
  private Outcome apply(String rows, String clauses) {
    return db.check(
        "APPLY CHANGES INTO dim FROM (SELECT * FROM VALUES %s AS v (id, a, b, lsn, part, seq)) KEYS (id) COLUMNS a, b %s"
            .formatted(rows, clauses));
  }

  @Test
  void wholeNumbersMakeAPeriod() {
    String clauses = "SEQUENCE BY lsn STORED AS SCD TYPE 2";
    apply("(1, 'x', 0, 10.5, 0, 0)", clauses).fails(TYPE_MISMATCH, "whole number");
    apply("(1, 'x', 0, 10, 0, 0), (1, 'z', 0, 30, 0, 0)", clauses).counts(2);
    apply("(1, 'y', 0, -20, 0, 0)", clauses).counts(1);
    db.run("DELETE FROM dim FOR PORTION OF validity FROM 40 TO 50");

    db.check(ROWS)
        .returns(
            "1 | y | 0 | -20 | 10",
            "1 | x | 0 | 10 | 30",
            "1 | z | 0 | 30 | 40",
            "1 | z | 0 | 50 | NULL");
    db.check("SELECT a FROM dim FOR validity AS OF 29").returns("x");
    db.check("CHECK HISTORY dim").returnsNothing();
    apply("(1, 'x', 0, 10.5, 0, 0)", clauses).fails(INVALID_VALUE, "LSN", "10.5");
    apply("(1, 'x', 0, 1e20, 0, 0)", clauses).fails(OUT_OF_RANGE, "64 bits");
    apply("(1, 'x', 0, 9223372036854775807, 0, 0)", clauses).fails(OUT_OF_RANGE, "64 bits");
  }

  @Test
  void periodOfNumbersCanBeDeclaredWithAnOpenEnd() {
    db.run(
        """
        CREATE TABLE dim (id INT, valid_from INT, valid_to INT, PERIOD FOR p (valid_from, valid_to),
          PRIMARY KEY (id, p WITHOUT OVERLAPS)) WITH (open_end = 999);
        APPLY SNAPSHOT INTO dim FROM (SELECT 1 AS id) KEYS (id) AS OF 7
        """);

    db.check(ROWS).returns("1 | 7 | 999");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lsn, part, seq STORED AS SCD TYPE 1",
        "STRUCT(lsn, part, seq) STORED AS SCD TYPE 2"
      })
  void tieBreaksCompareFromLeftToRightAcrossStatements(String order) {
    String clauses = "SEQUENCE BY " + order;
    apply("(1, 'a', 0, 1, 9, 'z'), (1, 'c', 0, 1, 10, 'b'), (1, 'b', 0, 1, 10, 'a')", clauses);
    apply("(1, 'd', 0, 1, 10, NULL), (1, 'e', 0, 1, NULL, 'z')", clauses).counts(0);
    db.check("SELECT a FROM dim").returns("c");

    apply("(1, 'f', 0, 1, 10, 'b')", clauses).fails(CONFLICTING_CHANGES, "Add a tie-break");
    apply("(1, 'f', 0, 1, 10, 'b')", "SEQUENCE BY lsn, part, seq, a").counts(1);
    apply("(1, 'g', 0, 1, 11, 'a')", "SEQUENCE BY lsn, part").counts(1);
    db.check("SELECT a FROM dim").returns("g");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "(a)", "* EXCEPT (b)"})
  void nullsAreIgnoredInTheChosenColumnsOnly(String choice) {
    String clauses = "IGNORE NULL UPDATES ON " + choice + " SEQUENCE BY lsn STORED AS SCD TYPE 2";
    apply("(1, NULL, NULL::INT, 2, 0, 0)", clauses);
    apply("(1, 'x', 5, 1, 0, 0)", clauses);

    db.check(ROWS).returns("1 | x | 5 | 1 | 2", "1 | x | NULL | 2 | NULL");
    apply("(1, 'x', 5, 1, 0, 0)", "IGNORE NULL UPDATES SEQUENCE BY lsn")
        .fails(INVALID_DEFINITION, "first APPLY");
  }

  @Test
  void truncationEndsKeysThatArriveLaterAndYieldsToHigherTieBreaks() {
    String clauses = "APPLY AS TRUNCATE WHEN a = 'T' SEQUENCE BY lsn, part STORED AS SCD TYPE 2";
    apply("(NULL::INT, 'T', 0, 5, 2, 0)", clauses).returns("0 | 0 | 0 | 0");
    apply("(1, 'old', 0, 1, 0, 0), (2, 'before', 0, 5, 1, 0), (3, 'after', 0, 5, 3, 0)", clauses);
    apply("(NULL::INT, 'T', 0, 5, 2, 0)", clauses).returns("0 | 0 | 0 | 1");

    db.check(ROWS).returns("1 | old | 0 | 1 | 5", "3 | after | 0 | 5 | NULL");
    apply("(4, 'tied', 0, 5, 2, 0)", clauses).fails(CONFLICTING_CHANGES, "a deletion");
  }

  @Test
  void truncationEmptiesTypeOne() {
    String clauses = "APPLY AS TRUNCATE WHEN a = 'T' SEQUENCE BY lsn STORED AS SCD TYPE 1";
    apply("(1, 'x', 0, 1, 0, 0), (2, 'y', 0, 9, 0, 0), (NULL, 'T', 0, 5, 0, 0)", clauses);
    apply("(3, 'late', 0, 4, 0, 0)", clauses);

    db.check("SELECT id FROM dim").returns("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "dim",
        "like_it; CREATE TABLE dim LIKE like_it",
        "original; CREATE TABLE dim CLONE original"
      })
  void typeOneTableCanLetTheLastTieWin(String names) {
    db.run("CREATE TABLE " + names.replaceFirst("^\\w+", "$0 (id INT) WITH (ties = 'last')"));
    apply("(1, 'x', 0, 5, 0, 0)", "SEQUENCE BY lsn STORED AS SCD TYPE 1");
    apply("(1, 'y', 0, 5, 0, 0)", "SEQUENCE BY lsn STORED AS SCD TYPE 1");

    db.check("SELECT a FROM dim").returns("y");
  }
}
