package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.WRONG_OBJECT_TYPE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.testing.Outcome;
import dev.varve.testing.TestDatabase;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RefreshScheduleTest {
  private static final String HISTORY =
      "TABLE(INFORMATION_SCHEMA.DYNAMIC_TABLE_REFRESH_HISTORY(%s))";

  private final TestDatabase db =
      new TestDatabase()
          .run(
              """
              CREATE TABLE t (n INT);
              INSERT INTO t VALUES (1);
              CREATE DYNAMIC TABLE up TARGET_LAG = '1 minute' WAREHOUSE = wh AS SELECT 12 / n AS q FROM t;
              CREATE DYNAMIC TABLE down TARGET_LAG = '120 seconds' AS SELECT COUNT(*) AS c FROM up""");

  private Outcome history(String columns, String arguments, String rest) {
    return db.check("SELECT " + columns + " FROM " + HISTORY.formatted(arguments) + " " + rest);
  }

  private Outcome shown(String columns) {
    db.run("SHOW DYNAMIC TABLES");
    return db.check("SELECT " + columns + " FROM TABLE(RESULT_SCAN(LAST_QUERY_ID()))");
  }

  @Test
  void refreshesComeOneLagApartAndAChainSharesItsInstant() {
    db.run("INSERT INTO t VALUES (2); ALTER CLOCK ADVANCE '270 seconds'");
    history(
            "name, MINUTE(data_timestamp), refresh_action",
            "",
            "WHERE refresh_trigger = 'SCHEDULED' ORDER BY 2, 1 DESC")
        .returns(
            """
            UP | 1 | INCREMENTAL
            UP | 2 | NO_DATA
            DOWN | 2 | INCREMENTAL
            UP | 3 | NO_DATA
            UP | 4 | NO_DATA
            DOWN | 4 | NO_DATA""");
    db.check("SELECT * FROM down AT(OFFSET => -151)").returns("1");
    db.check("SELECT * FROM down AT(OFFSET => -150)").returns("2");
  }

  @Test
  void aYearOfIdleTicksIsSkippedButStillListed() {
    long before = db.session().instance().latestCommit();
    db.run("ALTER CLOCK ADVANCE '1 year'");
    assertThat(db.session().instance().latestCommit() - before).isLessThan(2_000);

    history("name, COUNT(*)", "RESULT_LIMIT => 10000", "GROUP BY 1 ORDER BY 1")
        .returns("DOWN | 721", "UP | 1441");
    shown("\"data_timestamp\"").returns("2027-01-01 00:00:00", "2027-01-01 00:00:00");
    db.run("INSERT INTO t VALUES (2); ALTER CLOCK ADVANCE '2 minutes'");
    db.check("SELECT * FROM down").returns("2");
  }

  @Test
  void anIdleTableWakesForWhatATaskWrites() {
    db.run(
        """
        CREATE TASK load SCHEDULE = 'USING CRON 30 12 * * * UTC' AS INSERT INTO t VALUES (3);
        ALTER TASK load RESUME;
        ALTER CLOCK ADVANCE '3 days'""");
    history(
            "data_timestamp",
            "NAME => 'down', DATA_TIMESTAMP_START => '2026-01-01 00:01', RESULT_LIMIT => 10000",
            "WHERE refresh_action <> 'NO_DATA' ORDER BY 1")
        .returns("2026-01-01 12:30:00", "2026-01-02 12:30:00", "2026-01-03 12:30:00");
  }

  @Test
  void fiveFailuresInARowSuspendATableAndItsConsumers() {
    db.run("INSERT INTO t VALUES (0); ALTER CLOCK ADVANCE '1 hour'");
    history("name, state, state_code, COUNT(*)", "ERROR_ONLY => TRUE", "GROUP BY ALL ORDER BY 1")
        .returns(
            "DOWN | UPSTREAM_FAILED | DIVISION_BY_ZERO | 2", "UP | FAILED | DIVISION_BY_ZERO | 5");
    shown("\"scheduling_state\"").returns("SUSPENDED", "SUSPENDED");

    db.run("UPDATE t SET n = 1; ALTER DYNAMIC TABLE up RESUME; ALTER CLOCK ADVANCE '2 minutes'");
    db.check("SELECT * FROM down").returns("2");
  }

  @Test
  void aSuccessResetsTheCountOfFailures() {
    db.run("UPDATE t SET n = 0; ALTER CLOCK ADVANCE '4 minutes'");
    db.run("UPDATE t SET n = 1; ALTER DYNAMIC TABLE up REFRESH");
    db.run("UPDATE t SET n = 0; ALTER CLOCK ADVANCE '4 minutes'");
    shown("\"scheduling_state\"").returns("RUNNING", "RUNNING");
  }

  @Test
  void resumingLeavesAConsumerThatWasSuspendedByHand() {
    db.run(
        "ALTER DYNAMIC TABLE down SUSPEND; ALTER DYNAMIC TABLE up SUSPEND; ALTER DYNAMIC TABLE up RESUME");
    shown("\"name\", \"scheduling_state\"").returns("DOWN | SUSPENDED", "UP | RUNNING");
  }

  @Test
  void aDisabledSchedulerEndsTheChain() {
    db.run("ALTER DYNAMIC TABLE up SET SCHEDULER = DISABLE; INSERT INTO t VALUES (2)");
    db.run("ALTER CLOCK ADVANCE '1 hour'; ALTER DYNAMIC TABLE down REFRESH");
    db.check("SELECT * FROM down").returns("1");
    db.run("ALTER DYNAMIC TABLE up REFRESH; ALTER CLOCK ADVANCE '2 minutes'");
    db.check("SELECT * FROM down").returns("2");
    db.check("ALTER DYNAMIC TABLE up SET TARGET_LAG = '1 minute'").fails(INVALID_OPTION, "DISABLE");
  }

  @Test
  void optionsAreSetAndShown() {
    db.run(
        "ALTER DYNAMIC TABLE down SET target_lag = '60 minutes' warehouse = big scheduler = 'ENABLE'");
    shown("\"name\", \"target_lag\", \"warehouse\", \"scheduler\", \"refresh_mode\", \"rows\"")
        .returns(
            "DOWN | 1 hour | BIG | ENABLE | INCREMENTAL | 1",
            "UP | 1 minute | WH | NULL | INCREMENTAL | 1");
    db.check("ALTER DYNAMIC TABLE up SET TARGET_LAG = '2 hours'")
        .fails(INVALID_DEFINITION, "shorter than the 2 hours");
    db.check("ALTER DYNAMIC TABLE up SET TARGET_LAGS = '2 hours'")
        .fails(INVALID_OPTION, "Did you mean TARGET_LAG?");
    db.check("ALTER DYNAMIC TABLE t SUSPEND").fails(WRONG_OBJECT_TYPE);
    db.check("ALTER DYNAMIC TABLE IF EXISTS nothing REFRESH").returnsNothing();
  }

  @Test
  void aTableCannotReadItselfThroughAnother() {
    db.check("CREATE OR REPLACE DYNAMIC TABLE up TARGET_LAG = '2 minutes' AS SELECT c FROM down")
        .fails(INVALID_DEFINITION, "reads itself");
  }

  @Test
  void anUndroppedTableOwesNoTicks() {
    db.run("DROP DYNAMIC TABLE down; ALTER CLOCK ADVANCE '1 hour'; UNDROP DYNAMIC TABLE down");
    db.run("ALTER CLOCK ADVANCE '2 minutes'");
    history("data_timestamp", "NAME => 'down'", "WHERE refresh_trigger = 'SCHEDULED'")
        .returns("2026-01-01 01:02:00");
  }

  @Test
  void aRefreshNeitherSeesNorLosesTheRowsOfAnOpenTransaction() {
    db.run(
        "BEGIN; INSERT INTO t VALUES (2); UPDATE t SET n = 4 WHERE n = 1; ALTER CLOCK ADVANCE '2 minutes'");
    db.check("SELECT q::INT FROM up").returns("12");
    db.run("COMMIT; ALTER CLOCK ADVANCE '2 minutes'");
    db.check("SELECT q::INT FROM up").returnsInAnyOrder("3", "6");
  }

  @Test
  void aChainReadsOneCommitWhileOthersWrite() throws Exception {
    db.run(
        """
        CREATE DYNAMIC TABLE copy (n INT) TARGET_LAG = DOWNSTREAM
          REFRESH USING (INSERT INTO SELF SELECT n FROM t CHANGES(INFORMATION => APPEND_ONLY));
        CREATE DYNAMIC TABLE gap TARGET_LAG = '1 minute'
          AS SELECT (SELECT COUNT(*) FROM t) - (SELECT COUNT(*) FROM copy) AS n""");
    List<Callable<List<String>>> clients = new ArrayList<>();
    for (String step :
        List.of(
            "INSERT INTO t VALUES (1)",
            "ALTER CLOCK ADVANCE '1 minute'",
            "ALTER DYNAMIC TABLE gap REFRESH")) {
      TestDatabase client = db.connect();
      clients.add(
          () ->
              IntStream.range(0, 200)
                  .mapToObj(i -> client.run(step).rows("SELECT * FROM gap").get(0))
                  .toList());
    }
    ExecutorService threads = Executors.newFixedThreadPool(clients.size());
    try {
      for (Future<List<String>> gaps : threads.invokeAll(clients)) {
        assertThat(gaps.get()).containsOnly("0");
      }
    } finally {
      threads.shutdown();
    }
    db.run("ALTER DYNAMIC TABLE gap REFRESH");
    db.check("SELECT COUNT(*) FROM copy").returns("201");
  }

  @Test
  void theHistoryChecksItsArguments() {
    history("*", "RESULT_LIMIT => 0", "").fails(INVALID_ARGUMENT, "1 to 10000");
    history("*", "NAMES => 'up'", "").fails(INVALID_ARGUMENT, "Did you mean NAME?");
    history("DISTINCT qualified_name", "NAME_PREFIX => 'varve.public.d'", "")
        .returns("VARVE.PUBLIC.DOWN");
    history("statistics:numInsertedRows", "NAME => 'public.down'", "").returns("1");
  }
}
