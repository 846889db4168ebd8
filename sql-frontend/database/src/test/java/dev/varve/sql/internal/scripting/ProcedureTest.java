package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.ACCESS_DENIED;
import static dev.varve.sql.internal.error.ErrorCode.ALREADY_EXISTS;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.TestDatabase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcedureTest {
  private final TestDatabase db = new TestDatabase();

  @Test
  void overloadsAreToldApartByTheirArguments() {
    db.run(
        """
        CREATE PROCEDURE p(n INT) RETURNS STRING AS BEGIN RETURN 'number'; END;
        CREATE PROCEDURE p(s STRING) RETURNS STRING AS BEGIN RETURN 'text'; END;
        CREATE PROCEDURE IF NOT EXISTS p(s STRING) RETURNS STRING AS BEGIN RETURN 'new'; END;
        """);
    db.check("CALL p(1.5::FLOAT)").returns("number");
    db.check("CALL p('1')").returns("text");
    db.check("CALL p(CURRENT_DATE)").returns("text");
    db.check("CALL p(s => 1)").returns("text");
    db.check("CALL p([1])").fails(TYPE_MISMATCH, "(NUMBER) and (VARCHAR)");
    db.check("CREATE PROCEDURE p(m INT) RETURNS INT AS BEGIN NULL; END").fails(ALREADY_EXISTS);
    db.check("CREATE PROCEDURE p(n INT, m INT DEFAULT 1) RETURNS INT AS BEGIN NULL; END")
        .fails(INVALID_DEFINITION, "either");
    db.run(
        "ALTER PROCEDURE p(STRING) RENAME TO q; DROP PROCEDURE IF EXISTS p(STRING); SHOW PROCEDURES");
    db.check("SELECT \"arguments\" FROM TABLE(RESULT_SCAN())")
        .returns("P(NUMBER) RETURN VARCHAR", "Q(VARCHAR) RETURN VARCHAR");
    db.check("DROP PROCEDURE p(DATE)").fails(UNKNOWN_OBJECT, "are (NUMBER)");
    db.run("DROP PROCEDURE p(NUMBER)");
    db.check("CALL p(1)").fails(UNKNOWN_OBJECT, "Procedure VARVE.PUBLIC.P does not exist");
  }

  @Test
  void aTemporaryProcedureHidesOnlyItsOwnSignature() {
    db.run(
        """
        CREATE PROCEDURE p() RETURNS INT AS BEGIN RETURN 1; END;
        CREATE PROCEDURE p(n INT) RETURNS INT AS BEGIN RETURN 2; END;
        CREATE TEMPORARY PROCEDURE p() RETURNS INT AS BEGIN RETURN 3; END;
        """);
    db.check("CALL p()").returns("3");
    db.check("CALL IDENTIFIER('p')(0)").returns("2");
    db.connect().check("CALL p()").returns("1");
  }

  @Test
  void aReturnedTableTakesTheDeclaredColumns() {
    db.run(
        """
        CREATE PROCEDURE p(text STRING) RETURNS TABLE (n INT) AS BEGIN
          LET r RESULTSET := (EXECUTE IMMEDIATE :text);
          RETURN TABLE(r);
        END;
        CREATE PROCEDURE q() RETURNS TABLE () AS BEGIN LET r RESULTSET := (CALL p('SELECT 2')); RETURN TABLE(r); END;
        CREATE PROCEDURE scalar() RETURNS TABLE () AS BEGIN RETURN 1; END;
        """);
    db.check("CALL p('SELECT 1.6')").hasColumns("N").returns("2");
    db.check("CALL q()").hasColumns("N").returns("2");
    db.check("CALL p('SELECT 1, 2')").fails(TYPE_MISMATCH, "returned 2");
    db.check("CALL scalar()").fails(TYPE_MISMATCH, "RETURN TABLE");
  }

  @Test
  void notNullAndStrictAreObeyed() {
    db.run(
        """
        CREATE PROCEDURE p(n INT) RETURNS INT NOT NULL AS BEGIN RETURN n; END;
        CREATE PROCEDURE q(n INT) RETURNS INT STRICT AS BEGIN RETURN 1; END;
        """);
    db.check("CALL p(NULL)").fails(NULL_NOT_ALLOWED, "declared NOT NULL");
    db.check("CALL q(NULL)").returns("NULL");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT $x",
        "SET x = 2",
        "USE SCHEMA public",
        "ALTER SESSION SET WEEK_START = 3",
        "SHOW VARIABLES",
        "SHOW PARAMETERS",
        "EXECUTE IMMEDIATE 'USE SCHEMA public'"
      })
  void ownersRightsKeepOutOfTheSession(String statement) {
    db.run(
        "SET x = 1",
        "CREATE PROCEDURE p() RETURNS INT AS $$ BEGIN " + statement + "; RETURN 1; END $$",
        "CREATE PROCEDURE outer_p() RETURNS INT AS BEGIN CALL p(); END");
    db.check("CALL p()").fails(ACCESS_DENIED, "EXECUTE AS CALLER");
    db.run("ALTER PROCEDURE p() EXECUTE AS CALLER");
    db.check("CALL p()").returns("1");
    db.check("CALL outer_p()").fails(ACCESS_DENIED, "owner's rights");
    db.check("SELECT $x > 0").returns("true");
  }

  @Test
  void describeShowsTheDeclaration() {
    db.run(
        "CREATE PROCEDURE p(n INT) RETURNS STRING AS 'BEGIN NULL; END'",
        "COMMENT ON PROCEDURE p(INT) IS 'Loads.'; SHOW PROCEDURES");
    db.check("SELECT \"description\" FROM TABLE(RESULT_SCAN())").returns("Loads.");
    assertThat(db.rows("DESCRIBE PROCEDURE p(INT)"))
        .contains("signature | (N NUMBER)", "execute as | OWNER", "body | BEGIN NULL; END");
  }
}
