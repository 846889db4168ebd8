package dev.varve.sql.internal.scheduler.pipe;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_OPTION;
import static dev.varve.sql.internal.error.ErrorCode.UNKNOWN_OBJECT;

import dev.varve.testing.Outcome;
import dev.varve.testing.WithStages;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PipeTest extends WithStages {
  private static final String WAIT = "ALTER CLOCK ADVANCE '1 minute'";

  @BeforeEach
  void createPipe() {
    db.run("CREATE TABLE t (id INT)");
    put("@inbox/in/old.csv", "0");
    db.run(
        "CREATE PIPE p AUTO_INGEST = TRUE AS COPY INTO t FROM @inbox/in/ PATTERN = '[a-z]+[.]csv'");
  }

  private Outcome status() {
    return db.check(
        "SELECT s:executionState::TEXT, s:pendingFileCount FROM (SELECT PARSE_JSON(SYSTEM$PIPE_STATUS('p')) s)");
  }

  @Test
  void newFilesThatMatchAreLoadedAsTheClockMoves() {
    put("@inbox/in/a.csv", "1");
    put("@inbox/in/2.csv", "2");
    put("@inbox/out/b.csv", "3");
    status().returns("RUNNING | 1");
    db.check("SELECT * FROM t").returnsNothing();

    db.fork().run(WAIT).check("SELECT * FROM t").returns("1");
    db.run("ALTER CLOCK ADVANCE '400 days'").check("SELECT * FROM t").returns("1");
    status().returns("RUNNING | 0");
  }

  @Test
  void aNameIsLoadedOnceWhateverHappensToFileOrTable() {
    put("@inbox/in/a.csv", "1");
    db.run(WAIT, "TRUNCATE t");
    put("@inbox/in/a.csv", "2");

    db.run(WAIT).check("SELECT * FROM t").returnsNothing();
    db.check("ALTER PIPE p REFRESH PREFIX = 'a'").returnsNothing();
  }

  @Test
  void refreshSendsRecentFilesThatNothingHasLoaded() {
    db.fork().run("ALTER CLOCK ADVANCE '8 days'").check("ALTER PIPE p REFRESH").returnsNothing();
    db.fork().run("COPY INTO t FROM @inbox").check("ALTER PIPE p REFRESH").returnsNothing();

    db.check("ALTER PIPE p REFRESH").returns("old.csv | SENT");
    db.check("SELECT * FROM t").returns("0");
  }

  @Test
  void filesWaitWhileThePipeIsPausedOrItsTableIsMissing() {
    db.run("ALTER PIPE p SET PIPE_EXECUTION_PAUSED = TRUE; ALTER PIPE p REFRESH");
    put("@inbox/in/a.csv", "1");
    db.run(WAIT);
    status().returns("PAUSED | 2");

    db.run("DROP TABLE t; ALTER PIPE p SET PIPE_EXECUTION_PAUSED = FALSE", WAIT);
    status().returns("STOPPED_MISSING_TABLE | 0");
    db.run("UNDROP TABLE t", WAIT).check("SELECT * FROM t").returns("0", "1");
  }

  @Test
  void aBadFileIsSkippedAndShowsInTheHistory() {
    db.run("ALTER TABLE t ADD CONSTRAINT small CHECK (id < 9)");
    put("@inbox/in/a.csv", "1\nx");
    put("@inbox/in/b.csv", "10");
    put("@inbox/in/c.csv", "3");

    db.run(WAIT).check("SELECT * FROM t").returns("3");
    db.check(
            "SELECT file_name, status, pipe_name FROM TABLE(copy_history(TABLE_NAME => 't', START_TIME => '2026-01-01'))")
        .returns(
            "in/a.csv | Load failed | P", "in/b.csv | Load failed | P", "in/c.csv | Loaded | P");
  }

  @Test
  void aPipeNoticesAFileInAMountedFolderAndFeedsATask() {
    local("drop/old.csv", "0");
    db.run(
        "CREATE STAGE ext URL = 'gcs://b/'; MOUNT '" + folder + "/drop' AT @ext",
        """
        CREATE PIPE q AUTO_INGEST = TRUE AS (COPY INTO t FROM @ext);
        CREATE TABLE u LIKE t;
        CREATE STREAM s ON TABLE t;
        CREATE TASK k SCHEDULE = '1 minute' WHEN SYSTEM$STREAM_HAS_DATA('s') AS INSERT INTO u SELECT id FROM s;
        ALTER TASK k RESUME""");
    local("drop/new.csv", "7");

    db.run(WAIT).check("SELECT * FROM u").returns("7");
    columns("\"definition\"", "DESCRIBE PIPE q").returns("COPY INTO t FROM @ext");
  }

  @Test
  void aDefinitionIsCheckedAtOnce() {
    db.check("CREATE PIPE q AS COPY INTO t FROM @inbox FORCE = TRUE")
        .fails(INVALID_OPTION, "FORCE")
        .at(1, 42);
    db.check("CREATE PIPE q AS COPY INTO nope FROM @inbox").fails(UNKNOWN_OBJECT, "NOPE");
    db.check("CREATE PIPE q AS COPY INTO t FROM @~").fails(INVALID_DEFINITION, "named stage");
    columns("\"name\"", "SHOW PIPES").returns("P");
    db.check("SELECT pipe_name, is_autoingest_enabled FROM information_schema.pipes")
        .returns("P | YES");
  }
}
