package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INTERNAL_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_QUERY;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.SYNTAX_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_SCHEMA;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_VARIABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.api.value.Cancellation;
import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.parser.Parser;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.testing.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SessionTest {
  private static final String ENDLESS =
      "SELECT COUNT(*) FROM TABLE(GENERATOR(ROWCOUNT => 100000)) a, TABLE(GENERATOR(ROWCOUNT => 100000)) b";

  private final TestDatabase db = new TestDatabase();

  @Test
  void variablesBelongToOneSessionAndAreSetTogether() {
    db.run("SET (a, b) = (1, 'x')");

    db.check("SET (a, b) = (2, 1 / 0)").fails(DIVISION_BY_ZERO);
    db.check("UNSET (a, c)").fails(UNKNOWN_VARIABLE, "$C").at(1, 11);
    db.check("SELECT $a, $B").returns("1 | x");
    db.connect().check("SELECT $a").fails(UNKNOWN_VARIABLE);
  }

  @Test
  void identifierNamesObjectsInDefinitions() {
    db.run("SET name = 'public.\"My table\"'; CREATE TABLE IDENTIFIER($name) (n INT)");

    db.check("INSERT INTO IDENTIFIER(?) VALUES (1)", "\"My table\"").counts(1);
    db.check("DROP TABLE IDENTIFIER(?)", "two words").fails(INVALID_ARGUMENT, "not a name");
  }

  @Test
  void parameterThatCouldChangeResultsIsObeyedOrRefused() {
    db.run(
        "ALTER SESSION SET QUERY_TAG = 'dbt', CLIENT_PREFETCH_THREADS = 4, DATE_OUTPUT_FORMAT = 'DD.MM.YYYY'");

    db.check("SELECT CURRENT_DATE()::VARCHAR").returns("01.01.2026");
    db.check("ALTER SESSION SET TIMEZOEN = 'UTC'").fails(INVALID_OPTION, "TIMEZONE?").at(1, 19);
    db.check("ALTER SESSION SET TIMESTAMP_TYPE_MAPPING = TIMESTAMP_LTZ").fails(NOT_SUPPORTED);
    db.check("ALTER SESSION SET DATE_OUTPUT_FORMAT = 'YYYY', LOCK_TIMEOUT = -1")
        .fails(INVALID_OPTION);
    db.check("SELECT CURRENT_DATE()::VARCHAR").returns("01.01.2026");
    db.run("ALTER SESSION UNSET DATE_OUTPUT_FORMAT");
    db.check("SELECT CURRENT_DATE()::VARCHAR").returns("2026-01-01");
  }

  @Test
  void seedMakesRandomValuesRepeatable() {
    String seed = "ALTER SESSION SET RANDOM_SEED = 7";
    String draw = "SELECT UUID_STRING(), RANDOM()";
    List<String> first = db.run(seed).rows(draw);

    assertThat(db.rows(draw)).isNotEqualTo(first);
    assertThat(db.run(seed).rows(draw)).isEqualTo(first);
  }

  @Test
  void lastQueryIdCountsFailedStatementsToo() {
    String first = db.execute("SELECT 1").queryId();
    db.check("SELEC").fails(SYNTAX_ERROR);

    db.check("SELECT LAST_QUERY_ID(-2), LAST_QUERY_ID(1), LAST_QUERY_ID(9)")
        .returns(first + " | " + first + " | NULL");
    db.check("SELECT * FROM TABLE(RESULT_SCAN(-2))").fails(HISTORY_UNAVAILABLE, "it failed");
  }

  @Test
  void resultCanBeScannedForADay() {
    String id = db.execute("SELECT 1 AS a, 'x' AS \"b\"").queryId();

    db.connect().check("SELECT \"b\", $1 FROM TABLE(RESULT_SCAN(?))", id).returns("x | 1");
    db.run("ALTER CLOCK ADVANCE '25 hours'");
    db.check("SELECT * FROM TABLE(RESULT_SCAN(?))", id)
        .fails(HISTORY_UNAVAILABLE, "no longer kept");
  }

  @Test
  void creatingADatabaseOrSchemaMovesThere() {
    db.run("CREATE DATABASE shop; CREATE TABLE common (n INT); CREATE SCHEMA sales");

    db.check("SELECT CURRENT_DATABASE(), CURRENT_SCHEMA()").returns("SHOP | SALES");
    db.check("SELECT * FROM common").returnsNothing();
    db.check("DELETE FROM common").fails(UNKNOWN_OBJECT, "Did you mean SHOP.PUBLIC.COMMON?");
    db.check("CREATE VIEW v AS SELECT * FROM common").fails(UNKNOWN_OBJECT);
    db.check("USE SCHEMA sails").fails(UNKNOWN_SCHEMA, "Did you mean SALES?").at(1, 12);
    db.run("DROP SCHEMA sales").check("SELECT CURRENT_SCHEMA()").returns("NULL");
  }

  @Test
  void temporaryTableHidesASharedOneFromItsOwnSessionOnly() {
    db.run("CREATE TABLE t AS SELECT 1 AS n; CREATE TEMPORARY TABLE t AS SELECT n + 1 AS n FROM t");

    db.check("SELECT n FROM t").returns("2");
    db.connect().check("SELECT n FROM t").returns("1");
    db.run("DROP TABLE t").check("SELECT n FROM t").returns("1");
  }

  @Test
  void errorWithoutAPlaceGetsTheStatementsOwn() {
    db.check("-- why\n  SET (a, b) = (SELECT 1)").fails(INVALID_QUERY).at(2, 3);
  }

  @Test
  void cancelledStatementChangesNothing() {
    Cancellation cancellation = new Cancellation();
    cancellation.cancel();

    assertThatThrownBy(
            () -> db.session().execute("CREATE TABLE t (n INT)", List.of(), cancellation))
        .hasMessageStartingWith("CANCELLED at line 1");
    db.check("SELECT * FROM t").fails(UNKNOWN_OBJECT);
  }

  @Test
  void statementStopsWhenItsTimeIsUp() {
    Cancellation soon = new Cancellation(Duration.ofMillis(20));

    assertThatThrownBy(() -> db.session().execute(ENDLESS + " WHERE RANDOM() = 0", List.of(), soon))
        .hasMessageStartingWith("TIMED_OUT");
  }

  @Test
  void unexpectedFailureIsACleanErrorThatLeavesNoTrace() {
    db.run("CREATE TABLE t (n INT)");
    Statement insert = Parser.parse("INSERT INTO t VALUES (1)");
    Map<ErrorCode, Runnable> faults =
        Map.of(
            INTERNAL_ERROR, () -> List.of().get(0).notify(),
            LIMIT_EXCEEDED,
                () -> {
                  throw new StackOverflowError();
                });

    faults.forEach(
        (code, fault) ->
            assertThatThrownBy(
                    () ->
                        db.session()
                            .transact(
                                StatementKind.INSERT,
                                context -> {
                                  Output output = context.execute(insert);
                                  fault.run();
                                  return output;
                                }))
                .hasMessageStartingWith(code.name()));
    db.check("SELECT * FROM t").returnsNothing();
  }

  @Test
  void anOptionKeepsTheValueThatItsVariableHad() {
    db.run(
        """
        SET (lag, every, yes, nothing) = ('2 minutes', '1 minute', TRUE, NULL);
        CREATE TABLE t (n INT) CHANGE_TRACKING = $yes;
        CREATE DYNAMIC TABLE d TARGET_LAG = $lag AS SELECT n FROM t;
        CREATE TASK k SCHEDULE = $every AS INSERT INTO t VALUES (1);
        UNSET (lag, every);
        ALTER TASK k RESUME;
        ALTER CLOCK ADVANCE '3 minutes'
        """);

    db.check("SELECT (SELECT COUNT(*) FROM t), COUNT(*) FROM d").returns("3 | 2");
    db.check("ALTER TABLE t SET COMMENT = $nothing")
        .fails(ErrorCode.INVALID_OPTION, "is NULL")
        .at(1, 19);
    db.check("CREATE DYNAMIC TABLE e TARGET_LAG = DOWNSTREAM AS SELECT $yes AS yes FROM t")
        .fails(ErrorCode.UNKNOWN_VARIABLE, "session of its own");
  }

  @Test
  void resultScanTellsRepeatedNamesApart() {
    db.run("SELECT 1 AS a, 2 AS a, 3 AS a_1, 4 AS a");

    db.check("SELECT * FROM TABLE(RESULT_SCAN())")
        .hasColumns("A", "A_1", "A_1_1", "A_2")
        .returns("1 | 2 | 3 | 4");
  }
}
