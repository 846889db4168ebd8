package dev.varve.sql.internal.scheduler;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.sql.internal.api.Instances;
import dev.varve.sql.internal.session.Session;
import dev.varve.sql.internal.session.shared.DatabaseClock;
import dev.varve.testing.TestDatabase;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ClockTest {
  private final TestDatabase db = new TestDatabase();

  @Test
  void movesForwardOnly() {
    db.run("ALTER CLOCK SET '2026-01-31 10:00:00'; ALTER CLOCK ADVANCE '1 month, 5 minutes'");
    db.check("SELECT CURRENT_TIMESTAMP()").returns("2026-02-28 10:05:00");
    db.check("ALTER CLOCK ADVANCE '-1 second'").fails(INVALID_ARGUMENT, "cannot go back");
  }

  @Test
  void aTimeWithoutAZoneIsInUtc() {
    db.run("ALTER SESSION SET TIMEZONE = 'Asia/Tokyo'; ALTER CLOCK SET '2026-01-02'");
    db.check("SELECT SYSDATE()").returns("2026-01-02 00:00:00");
    db.run("ALTER CLOCK SET '2026-01-03 09:00 +09:00'");
    db.check("SELECT SYSDATE()").returns("2026-01-03 00:00:00");
  }

  @Test
  void refusesWhatItCannotRead() {
    db.check("ALTER CLOCK SET NULL").fails(INVALID_ARGUMENT, "needs a time").at(1, 17);
    db.check("ALTER CLOCK ADVANCE 5").fails(INVALID_ARGUMENT, "'5 minutes'");
    db.check("ALTER CLOCK ADVANCE 'a while'").fails(INVALID_VALUE, "not a valid interval");
    db.check("ALTER CLOCK ADVANCE '1 microsecond'").fails(INVALID_ARGUMENT, "milliseconds");
    db.check("ALTER CLOCK ADVANCE '9000 years'").fails(OUT_OF_RANGE);
    db.check("ALTER CLOCK ADVANCE '999999999999999999 days'").fails(OUT_OF_RANGE);
  }

  @Test
  void theSystemClockCannotBeMoved() {
    Session session = Instances.open(DatabaseClock.system()).openSession();
    assertThatThrownBy(() -> session.execute("ALTER CLOCK ADVANCE '1 minute'"))
        .hasMessageContaining("manual clock");
  }

  @Test
  void whatFellDueUnnoticedRunsBeforeTheNextStatementOrCommit() {
    db.run(
        """
        CREATE TABLE t (n INT);
        CREATE TABLE log (seen TIMESTAMP, n INT);
        CREATE TASK k SCHEDULE = '1 minute' AS INSERT INTO log SELECT SYSDATE(), COUNT(*) FROM t;
        ALTER TASK k RESUME;
        BEGIN;
        INSERT INTO t VALUES (1)""");
    DatabaseClock clock = db.session().instance().clock();
    clock.moveTo(Instant.parse("2026-01-01T00:02:30Z"));
    db.session().commit();
    clock.moveTo(Instant.parse("2026-01-01T00:03:30Z"));
    db.check("SELECT MINUTE(seen), n FROM log ORDER BY 1").returns("1 | 0", "2 | 0", "3 | 1");
  }
}
