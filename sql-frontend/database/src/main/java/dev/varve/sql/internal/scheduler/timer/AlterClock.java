package dev.varve.sql.internal.scheduler.timer;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static java.util.Objects.requireNonNull;

import dev.varve.sql.internal.api.value.StatementKind;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.session.Commands;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.Positions;
import dev.varve.sql.internal.syntax.statement.Control;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.datetime.DateTimeInterval;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;

/** ALTER CLOCK. A time without a zone is in UTC, as it is in the URL that sets the clock. */
public final class AlterClock {
  private static final Instant END_OF_TIME = Instant.parse("9999-12-31T23:59:59.999Z");

  private final Scheduler scheduler;

  private AlterClock(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  public static void register(Commands commands, Scheduler scheduler) {
    AlterClock clock = new AlterClock(scheduler);
    commands.add(Control.SetClock.class, StatementKind.COMMAND, clock::set);
    commands.add(Control.AdvanceClock.class, StatementKind.COMMAND, clock::advance);
  }

  private Output set(Control.SetClock statement, StatementContext context) {
    Value time = context.evaluate(statement.time());
    return move(statement.time(), now -> instantOf(time), context);
  }

  private Output advance(Control.AdvanceClock statement, StatementContext context) {
    Value amount = context.evaluate(statement.amount());
    return move(statement.amount(), now -> add(now, amount), context);
  }

  private Output move(SqlNode argument, UnaryOperator<Instant> target, StatementContext context) {
    UnaryOperator<Instant> checked =
        now -> {
          try {
            return check(target.apply(now));
          } catch (SqlError e) {
            throw e.at(Positions.of(argument));
          }
        };
    Instant reached = scheduler.moveClock(checked, context.environment()::checkInterrupted);
    return Output.status("The clock reads " + reached + ".");
  }

  private static Instant instantOf(Value time) {
    SqlType.Kind kind = time.type().kind();
    boolean isTime =
        time.type().isTimestamp() || kind == SqlType.Kind.DATE || kind == SqlType.Kind.VARCHAR;
    if (!isTime || time.cell() == null) {
      throw INVALID_ARGUMENT.error(
          "ALTER CLOCK SET needs a time such as '2026-01-01 09:00:00', not %s.", time);
    }
    return (Instant) requireNonNull(time.castTo(SqlType.TIMESTAMP_LTZ, Formats.DEFAULT).value());
  }

  private static Instant add(Instant now, Value amount) {
    if (!(amount.cell() instanceof String text)) {
      throw INVALID_ARGUMENT.error(
          "ALTER CLOCK ADVANCE needs text such as '5 minutes', not %s.", amount);
    }
    try {
      return DateTimeInterval.parse(text).addTo(now.atZone(ZoneOffset.UTC)).toInstant();
    } catch (DateTimeException | ArithmeticException e) {
      throw tooLate().causedBy(e);
    }
  }

  private static Instant check(Instant time) {
    if (time.isAfter(END_OF_TIME)) {
      throw tooLate();
    }
    if (!time.truncatedTo(ChronoUnit.MILLIS).equals(time)) {
      throw INVALID_ARGUMENT.error("The clock reads whole milliseconds, and cannot read %s.", time);
    }
    return time;
  }

  private static SqlError tooLate() {
    return OUT_OF_RANGE.error("The clock cannot go past the year 9999.");
  }
}
