package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.ACTIVE_TRANSACTION;
import static dev.varve.sql.internal.error.ErrorCode.DIVISION_BY_ZERO;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.NOT_SUPPORTED;
import static dev.varve.sql.internal.error.ErrorCode.TIMED_OUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TaskTest {
  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE log (seq INT AUTOINCREMENT, who STRING);
              CREATE TABLE inbox (n INT);
              CREATE STREAM news ON TABLE inbox""");

  /** Creates a task that logs its name. */
  private void task(String name, String clauses) {
    db.run("CREATE TASK %s %s AS INSERT INTO log (who) VALUES ('%1$s')".formatted(name, clauses));
  }

  private void resume(String... tasks) {
    Stream.of(tasks).forEach(name -> db.run("ALTER TASK " + name + " RESUME"));
  }

  private Outcome log() {
    return db.check("SELECT who FROM log ORDER BY seq");
  }

  private Outcome history(String columns, String rest) {
    return db.check(
        "SELECT "
            + columns
            + " FROM TABLE(INFORMATION_SCHEMA.TASK_HISTORY(RESULT_LIMIT => 10000, SCHEDULED_TIME_RANGE_END => CURRENT_TIMESTAMP())) "
            + rest);
  }

  private Outcome shown(String columns) {
    db.run("SHOW TASKS");
    return db.check("SELECT " + columns + " FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))");
  }

  @Test
  void runsComeInOrderOfTimeEachAtItsOwnInstant() {
    task("slow", "SCHEDULE = '3 m'");
    task("fast", "SCHEDULE = '120 SECONDS'");
    resume("slow", "fast");
    db.run("ALTER CLOCK ADVANCE '6 minutes'");
    log().returns("fast", "slow", "fast", "slow", "fast");
    db.check("SELECT COUNT(*) FROM log AT(TIMESTAMP => '2026-01-01 00:03:00')").returns("2");
  }

  @Test
  void resumingAStartedTaskDoesNotMoveItsTicks() {
    task("k", "SCHEDULE = '10 minutes'");
    db.run(
        "ALTER TASK k RESUME; ALTER CLOCK ADVANCE '9 minutes'; ALTER TASK k RESUME; ALTER CLOCK ADVANCE '1 minute'");
    log().returns("k");
  }

  @Test
  void aChildWaitsForAllItsResumedPredecessors() {
    task("root", "");
    task("last", "AFTER root");
    task("a", "AFTER root");
    task("asleep", "AFTER root");
    task("orphan", "AFTER asleep");
    task("tidy", "FINALIZE = root");
    db.run("ALTER TASK last ADD AFTER a, asleep");
    resume("last", "a", "orphan", "tidy");
    db.run("EXECUTE TASK root");
    log().returns("root", "a", "last", "tidy");
  }

  @Test
  void aFailureStopsItsBranchIsRetriedAndStillReachesTheFinalizer() {
    task("root", "TASK_AUTO_RETRY_ATTEMPTS = 1");
    db.run("CREATE TASK bad AFTER root AS SELECT 1 / 0");
    task("never", "AFTER bad");
    task("other", "AFTER root");
    task("tidy", "FINALIZE = root");
    resume("bad", "never", "other", "tidy");
    db.check("EXECUTE TASK root AWAIT").fails(DIVISION_BY_ZERO, "task VARVE.PUBLIC.BAD");
    log().returns("root", "other", "tidy");
    history("attempt_number, error_code", "WHERE name = 'BAD' ORDER BY 1")
        .returns("1 | DIVISION_BY_ZERO", "2 | DIVISION_BY_ZERO");
  }

  @Test
  void aFailingChildSuspendsTheRootButOnlyFailuresInARowCount() {
    task("root", "SCHEDULE = '1 minute' SUSPEND_TASK_AFTER_NUM_FAILURES = 3");
    db.run("CREATE TASK child AFTER root AS SELECT 1 / (MINUTE(SYSDATE()) = 3)::INT");
    resume("child", "root");
    db.run("ALTER CLOCK ADVANCE '1 hour'");
    db.check("SELECT COUNT(*) FROM log").returns("6");
    shown("\"name\", \"state\", \"last_suspended_reason\", \"predecessors\"")
        .returns(
            "CHILD | started | NULL | [\"VARVE.PUBLIC.ROOT\"]",
            "ROOT | suspended | SUSPENDED_DUE_TO_ERRORS | []");
  }

  @Test
  void aTriggeredTaskRunsSoonButAtMostTwiceAMinute() {
    db.run(
        "CREATE TASK k WHEN SYSTEM$STREAM_HAS_DATA('news') AS INSERT INTO log (who) SELECT SUM(n) FROM news");
    db.run("ALTER TASK k RESUME; ALTER CLOCK ADVANCE '1 hour'");
    db.run("INSERT INTO inbox VALUES (1); ALTER CLOCK ADVANCE '10 seconds'");
    db.run("INSERT INTO inbox VALUES (2); ALTER CLOCK ADVANCE '10 seconds'");
    db.run("INSERT INTO inbox VALUES (3); ALTER CLOCK ADVANCE '1 hour'");
    log().returns("1", "5");
    history("scheduled_time, scheduled_from", "ORDER BY 1")
        .returns("2026-01-01 01:00:01 | TRIGGER", "2026-01-01 01:00:31 | TRIGGER");
  }

  @ParameterizedTest
  @CsvSource({"WHEN SYSTEM$STREAM_HAS_DATA('news'), SKIPPED", "COMMENT = 'always', SUCCEEDED"})
  void aYearOfRunsThatChangeNothingIsSkippedAndKeepsTheStreamFresh(String clause, String state) {
    db.run(
        "CREATE TASK k SCHEDULE = '10 minutes' "
            + clause
            + " AS INSERT INTO log (who) SELECT n || SYSDATE()::DATE FROM news");
    resume("k");
    long before = db.session().instance().latestCommit();
    db.run("ALTER CLOCK ADVANCE '1 year'");
    assertThat(db.session().instance().latestCommit() - before).isLessThan(1_000);
    history("state, COUNT(*)", "GROUP BY 1").returns(state + " | 1009");

    db.run("INSERT INTO inbox VALUES (7); ALTER CLOCK ADVANCE '1 hour'");
    log().returns("72027-01-01");
  }

  @Test
  void aRunThatReadsTheClockIsNeverSkipped() {
    db.run(
        "CREATE TASK k SCHEDULE = '1 minute' AS INSERT INTO log (who) SELECT 'now' WHERE MINUTE(SYSDATE()) = 40");
    db.run("ALTER TASK k RESUME; ALTER CLOCK ADVANCE '2 hours'");
    log().returns("now", "now");
  }

  @Test
  void aBlockCommitsAsItGoesAndMustEndItsTransaction() {
    db.execute(
        """
        CREATE TASK k TIMEZONE = 'Asia/Tokyo' AS BEGIN
          INSERT INTO log (who) SELECT HOUR(CURRENT_TIMESTAMP());
          BEGIN TRANSACTION;
          INSERT INTO log (who) VALUES ('lost');
        END""");
    db.check("EXECUTE TASK k AWAIT").fails(ACTIVE_TRANSACTION, "left open");
    log().returns("9");
  }

  @Test
  void aRunThatMeetsALockGoesOnWhenItIsFree() {
    db.execute(
        """
        CREATE TASK k SCHEDULE = '1 minute' AS BEGIN
          INSERT INTO log (who) VALUES ('before');
          BEGIN TRANSACTION;
          INSERT INTO log (who) VALUES ('within');
          UPDATE inbox SET n = n * 10;
          COMMIT;
        END""");
    task("child", "AFTER k");
    resume("child", "k");
    db.run(
        "INSERT INTO inbox VALUES (1); BEGIN; UPDATE inbox SET n = 2; ALTER CLOCK ADVANCE '30 minutes'");
    log().returns("before");

    db.run("COMMIT");
    log().returns("before", "within", "child");
    db.check("SELECT n FROM inbox").returns("20");
    history("DISTINCT state, completed_time", "").returns("SUCCEEDED | 2026-01-01 00:30:00");
  }

  @Test
  void awaitGivesUpOnALockAndTheRunStillHappensOnce() {
    db.run("CREATE TASK k AS UPDATE inbox SET n = n + 1; INSERT INTO inbox VALUES (1)");
    db.run("ALTER SESSION SET LOCK_TIMEOUT = 0; BEGIN; UPDATE inbox SET n = 10");
    db.check("EXECUTE TASK k AWAIT").fails(TIMED_OUT, "waiting for the lock");
    db.run("COMMIT");
    db.check("SELECT n FROM inbox").returns("11");
  }

  @Test
  void aTaskMayRefreshATableOrExecuteAnotherButNotItselfNorMoveTheClock() {
    db.run(
        """
        CREATE DYNAMIC TABLE d SCHEDULER = DISABLE AS SELECT * FROM inbox;
        INSERT INTO inbox VALUES (1);
        CREATE TASK refresher AS ALTER DYNAMIC TABLE d REFRESH;
        CREATE TASK starter AS EXECUTE TASK refresher;
        CREATE TASK again AS EXECUTE TASK again;
        CREATE TASK mover AS ALTER CLOCK ADVANCE '1 day';
        EXECUTE TASK starter""");
    db.check("SELECT * FROM d").returns("1");
    db.check("EXECUTE TASK again AWAIT").fails(NOT_SUPPORTED, "its own run");
    db.check("EXECUTE TASK mover AWAIT").fails(INVALID_STATE, "move the clock");
  }

  @Test
  void oneCallResumesAWholeGraph() {
    task("root", "SCHEDULE = '1 minute'");
    task("child", "AFTER root");
    task("tidy", "FINALIZE = root");
    db.run(
        "SELECT SYSTEM$TASK_DEPENDENTS_ENABLE('public.root'); CALL SYSTEM$TASK_DEPENDENTS_ENABLE('root')");
    db.run("ALTER CLOCK ADVANCE '1 minute'");
    log().returns("root", "child", "tidy");
  }

  @Test
  void aStartedGraphCannotBeChanged() {
    task("root", "SCHEDULE = '1 minute'");
    task("child", "AFTER root");
    resume("root");
    for (String change :
        List.of(
            "ALTER TASK root SET SCHEDULE = '2 minutes'",
            "ALTER TASK child MODIFY AS SELECT 1",
            "ALTER TASK child REMOVE AFTER root",
            "CREATE OR REPLACE TASK child AS SELECT 1",
            "CREATE OR ALTER TASK root AS SELECT 1",
            "CREATE TASK tidy FINALIZE = root AS SELECT 1")) {
      db.check(change).fails(INVALID_STATE, "ALTER TASK VARVE.PUBLIC.ROOT SUSPEND");
    }
  }

  @Test
  void aGraphHasOneRootAndNoCycle() {
    task("root", "SCHEDULE = '1 minute'");
    task("a", "AFTER root");
    task("b", "AFTER a");
    task("second", "");
    db.check("ALTER TASK a ADD AFTER b").fails(INVALID_DEFINITION, "after itself");
    db.check("ALTER TASK second RESUME").fails(INVALID_STATE, "needs a SCHEDULE");
    db.run("ALTER TASK b ADD AFTER second");
    db.check("ALTER TASK root RESUME").fails(INVALID_STATE, "one root only");
  }

  @Test
  void aChildThatLosesItsLastPredecessorIsSuspended() {
    task("root", "");
    task("child", "AFTER root WHEN TRUE");
    db.run("ALTER TASK child RESUME; DROP TASK root; ALTER CLOCK ADVANCE '1 hour'");
    log().returnsNothing();
    shown("\"state\", \"last_suspended_reason\"").returns("suspended | CHILD_BECAME_ROOT");
  }

  @Test
  void aClonedGraphIsSuspendedAndWritesItsOwnSchema() {
    task("root", "SCHEDULE = '1 minute'");
    task("child", "AFTER root");
    resume("child", "root");
    db.run("CREATE SCHEMA twin CLONE public; ALTER TASK twin.child RESUME; EXECUTE TASK twin.root");
    db.check("SELECT COUNT(*) FROM public.log").returns("0");
    db.run("ALTER CLOCK ADVANCE '1 minute'");
    db.check("SELECT who FROM twin.log ORDER BY seq").returns("root", "child");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "SCHEDULE = '5 seconds' | 10 seconds to 192 hours",
        "SCHEDULE = 'often' | '5 MINUTES'",
        "SCHEDULE = 'USING CRON * * * * *' | time zone",
        "SCHEDULE = 'USING CRON 60 * * * * UTC' | not a minute",
        "SCHEDULE = 'USING CRON 0 0 30 2 * UTC' | no date",
        "SCHEDUL = '1 minute' | Did you mean SCHEDULE?",
        "AUTOCOMMIT = FALSE | TRUE for a task"
      })
  void aWrongOptionIsRefusedAtItsPlace(String option, String message) {
    db.check("CREATE TASK k " + option + " AS SELECT 1").fails(INVALID_OPTION, message).at(1, 15);
  }

  @Test
  void nothingOfAStartedGraphCanBeDroppedButALoneTaskCan() {
    task("root", "SCHEDULE = '1 minute'");
    task("child", "AFTER root");
    db.run("ALTER TASK root RESUME");
    db.check("DROP TASK child").fails(INVALID_STATE, "SUSPEND first");
    db.check("DROP TASK root").fails(INVALID_STATE, "SUSPEND first");
    db.run("ALTER TASK root SUSPEND; DROP TASK child; ALTER TASK root RESUME; DROP TASK root");
  }

  @Test
  void historyListsTheNextRunOfAStartedSchedule() {
    task("hourly", "SCHEDULE = '60 minutes'");
    task("suspended", "SCHEDULE = '1 minute'");
    task("far_off", "SCHEDULE = 'USING CRON 0 0 1 6 * UTC'");
    resume("hourly", "far_off");
    db.run("ALTER CLOCK SET '2026-01-01 01:00'");

    db.check(
            "SELECT name, state, HOUR(scheduled_time), COALESCE(query_id, query_start_time::STRING, completed_time::STRING) IS NULL FROM TABLE(TASK_HISTORY())")
        .returns("HOURLY | SCHEDULED | 2 | true", "HOURLY | SUCCEEDED | 1 | false");
  }
}
