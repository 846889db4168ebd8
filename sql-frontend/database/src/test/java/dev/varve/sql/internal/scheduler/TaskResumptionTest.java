package dev.varve.sql.internal.scheduler;

import dev.varve.testing.TestDatabase;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A run that waits for a lock gives what it would have given with no wait. */
class TaskResumptionTest {
  private static final String WAIT = "UPDATE public.busy SET n = n + 1";

  @Test
  void aVariableIsSetOnce() {
    assertLogs(
        """
        SET n = 1;
        BEGIN TRANSACTION;
        SET n = $n + 1;
        %s;
        COMMIT;
        INSERT INTO log VALUES ($n)""",
        "2");
  }

  @Test
  void aParameterHoldsOnlyAfterItsStatement() {
    assertLogs(
        """
        BEGIN TRANSACTION;
        INSERT INTO log VALUES (HOUR(CURRENT_TIMESTAMP()));
        ALTER SESSION SET TIMEZONE = 'Asia/Tokyo';
        INSERT INTO log VALUES (HOUR(CURRENT_TIMESTAMP()));
        %s;
        COMMIT""",
        "0", "9");
  }

  @Test
  void useHoldsOnlyAfterItsStatement() {
    assertLogs(
        """
        USE WAREHOUSE small;
        BEGIN TRANSACTION;
        INSERT INTO public.log VALUES (CURRENT_SCHEMA()), (CURRENT_ROLE()), (CURRENT_WAREHOUSE());
        USE SCHEMA other;
        USE ROLE loader;
        USE WAREHOUSE large;
        %s;
        COMMIT""",
        "PUBLIC", "SMALL", "SYSADMIN");
  }

  @Test
  void anAbandonedAttemptLeavesNoQueryId() {
    assertLogs(
        """
        SELECT 'first';
        %s;
        INSERT INTO log SELECT $1 FROM TABLE(RESULT_SCAN(LAST_QUERY_ID(-2)))""",
        "first");
  }

  @Test
  void aProcedureReturnsToTheSchemaThatItsCallerChose() {
    assertLogs(
        "CALL calling(); INSERT INTO public.log VALUES (CURRENT_SCHEMA())", "OTHER", "OTHER");
  }

  /** Runs a body, in which {@code %s} writes a table, with that table free and with it locked. */
  private static void assertLogs(String body, String... lines) {
    TestDatabase free = withTask(body).run("EXECUTE TASK k AWAIT");

    TestDatabase waiting = withTask(body);
    TestDatabase holder = waiting.connect().run("BEGIN; UPDATE busy SET n = 0");
    waiting.run("EXECUTE TASK k");
    waiting.check("SELECT n FROM busy").returns("0");
    holder.run("COMMIT");

    for (TestDatabase db : List.of(free, waiting)) {
      db.check("SELECT n FROM busy").returns("1");
      db.check("SELECT line FROM log ORDER BY line").returns(lines);
    }
  }

  private static TestDatabase withTask(String body) {
    return new TestDatabase()
        .run(
            """
            CREATE SCHEMA other;
            USE SCHEMA public;
            CREATE TABLE log (line STRING);
            CREATE TABLE busy AS SELECT 0 AS n;
            CREATE PROCEDURE writing() RETURNS INT AS BEGIN %s; END;
            CREATE PROCEDURE calling() RETURNS INT EXECUTE AS CALLER AS BEGIN
              USE SCHEMA other;
              CALL public.writing();
              INSERT INTO public.log VALUES (CURRENT_SCHEMA());
            END;
            CREATE TASK k AS BEGIN %s; END"""
                .formatted(WAIT, body.formatted(WAIT)));
  }
}
