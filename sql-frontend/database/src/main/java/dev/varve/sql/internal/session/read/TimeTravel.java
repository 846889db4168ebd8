package dev.varve.sql.internal.session.read;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;

import dev.varve.engine.internal.store.Root;
import dev.varve.engine.internal.store.TableState;
import dev.varve.sql.internal.catalog.Catalog;
import dev.varve.sql.internal.catalog.Container;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.StreamDefinition;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.physical.Planner;
import dev.varve.sql.internal.session.client.Variables;
import dev.varve.sql.internal.session.shared.QueryLog;
import dev.varve.sql.internal.syntax.TimePoint;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.timetravel.Moment;
import dev.varve.sql.internal.timetravel.TimePointEdge;
import dev.varve.sql.internal.timetravel.TimePointKind;
import dev.varve.sql.internal.type.FormatParameter;
import dev.varve.sql.internal.type.Formats;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the commit that an AT, BEFORE or END clause means, and checks that a table reaches it. */
public final class TimeTravel {
  /** A bound on offsets: longer than any retention, and small enough not to overflow an instant. */
  private static final BigDecimal MAX_OFFSET_SECONDS = BigDecimal.TEN.pow(11);

  private final StatementScope scope;

  /**
   * The state of all tables just after a commit.
   *
   * @param time the instant that was asked for, by which retention is judged
   * @param held whether a reader keeps this state, so that retention does not apply
   */
  public record Point(long commit, Instant time, boolean held) {}

  TimeTravel(StatementScope scope) {
    this.scope = scope;
  }

  public Point resolve(TimePoint clause) {
    try {
      return resolve(Planner.moment(clause, scope.namespace()), null);
    } catch (SqlError e) {
      throw e.at(clause.position());
    }
  }

  /** The subject, if there is one, is named in errors. */
  Point resolve(Moment moment, @Nullable SchemaObject<?> subject) {
    scope.run().leaveBatch();
    scope.run().client().noteReadBeyondTables();
    Value value = moment.value();
    if (value.cell() == null) {
      throw INVALID_ARGUMENT.error("The %s of a point in time cannot be NULL.", moment.kind());
    }
    boolean before = moment.edge() == TimePointEdge.BEFORE;
    Point point =
        switch (moment.kind()) {
          case TIMESTAMP -> ofTimestamp(instantOf(value, scope.settings()), moment, before);
          case OFFSET -> ofTime(scope.run().now().plus(offset(value)), before);
          case STATEMENT -> ofStatement(value, before);
          case STREAM -> ofStream(value);
        };
    if (point.time().isAfter(scope.run().now()) && isOnTheClock(moment)) {
      throw HISTORY_UNAVAILABLE.error(
          "Future data is not yet available%s: %s is after the current time, %s.",
          subject == null ? "" : " for " + subject, text(point.time()), text(scope.run().now()));
    }
    // Commits after the one that the statement reads do not exist for it.
    return new Point(
        Math.min(point.commit(), scope.run().readCommit()), point.time(), point.held());
  }

  private static boolean isOnTheClock(Moment moment) {
    return moment.kind() == TimePointKind.TIMESTAMP || moment.kind() == TimePointKind.OFFSET;
  }

  /** A table's state at a point, with its latest fields. The table may have been dropped since. */
  public TableState state(SchemaObject<TableDefinition> table, Point point) {
    if (scope.catalog().object(table.id()).isPresent()) {
      checkRetained(table, point);
    } else if (scope.catalog().claim(table.definition().storage(), scope.run().now()).isEmpty()
        || point.commit() < scope.run().log(table).oldestCommit()) {
      throw HISTORY_UNAVAILABLE.error(
          "Time travel data is not available for %s at %s: it was dropped or replaced since, and"
              + " its rows are no longer kept.",
          table, text(point.time()));
    }
    TableState state = scope.run().log(table).stateAsOf(point.commit());
    NarrowedColumns.check(table, point.commit(), state::scan);
    return state;
  }

  /** A table's state at a point, with the fields that it had then. */
  public TableState originalState(SchemaObject<TableDefinition> table, Point point) {
    checkRetained(table, point);
    return scope.run().log(table).originalStateAsOf(point.commit());
  }

  /** Fails unless a database or schema existed at the point, and its retention reaches it. */
  public void checkRetained(Container container, Point point) {
    Duration retention = scope.catalog().retention(container).forTimeTravel();
    if (point.time().isBefore(container.created())) {
      throw HISTORY_UNAVAILABLE.error("%s did not yet exist at that time.", container.name());
    }
    if (point.time().isBefore(scope.run().now().minus(retention))) {
      throw HISTORY_UNAVAILABLE.error(
          "Time travel data is not available for %s at %s: that is beyond its"
              + " DATA_RETENTION_TIME_IN_DAYS of %d.",
          container.name(), text(point.time()), retention.toDays());
    }
  }

  /** Fails unless the table existed at the point, and still keeps its state from then. */
  private void checkRetained(SchemaObject<TableDefinition> table, Point point) {
    Duration retention = scope.catalog().retention(table).forTimeTravel();
    String reason;
    boolean expired = !point.held() && point.time().isBefore(scope.run().now().minus(retention));
    if (expired && !point.time().isBefore(table.created())) {
      reason = "that is beyond its DATA_RETENTION_TIME_IN_DAYS of " + retention.toDays();
    } else if (existedOnlyLater(table, point)) {
      reason = "that is before it was created, at " + text(table.created());
    } else if (point.commit() < scope.run().log(table).oldestCommit()) {
      reason = "that part of its past is no longer kept";
    } else {
      return;
    }
    throw HISTORY_UNAVAILABLE.error(
        "Time travel data is not available for %s at %s: %s.", table, text(point.time()), reason);
  }

  /** Like {@link #checkRetained}, and fails unless changes were tracked from the point on. */
  public void checkTracked(SchemaObject<TableDefinition> table, Point point) {
    if (!table.definition().isTracked()) {
      throw untracked(table);
    }
    checkRetained(table, point);
    if (point.commit() < table.definition().trackedSince()) {
      throw HISTORY_UNAVAILABLE.error(
          "Change tracking of %s was switched on only after the start that was asked for, %s.",
          table, text(point.time()));
    }
  }

  /** The commit of a time that no table reaches back to is not known, and reads as 0. */
  private boolean existedOnlyLater(SchemaObject<?> table, Point point) {
    return point.time().isBefore(table.created())
        || (point.commit() > 0 && point.commit() < table.firstCommit())
        || !scope.run().isCommitted(table);
  }

  static SqlError untracked(SchemaObject<?> object) {
    return HISTORY_UNAVAILABLE.error(
        "Change tracking is not enabled for %s. Run ALTER %s %s SET CHANGE_TRACKING = TRUE before"
            + " the changes are made.",
        object, object.kind() == ObjectKind.VIEW ? "VIEW" : "TABLE", object.name());
  }

  /** The instant of a timestamp, a date or their text. Without a zone it is in UTC. */
  public static Instant instantOf(Value time, Formats formats) {
    SqlType.Kind kind = time.type().kind();
    if (!time.type().isTimestamp() && kind != SqlType.Kind.DATE && kind != SqlType.Kind.VARCHAR) {
      throw TYPE_MISMATCH.error("A point in time must be a timestamp, not %s.", time.type());
    }
    Map<FormatParameter, String> input = new EnumMap<>(FormatParameter.class);
    for (FormatParameter parameter : FormatParameter.values()) {
      input.put(parameter, formats.parameter(parameter));
    }
    Value instant = time.castTo(SqlType.TIMESTAMP_LTZ, Formats.of(ZoneOffset.UTC, input));
    return (Instant) Objects.requireNonNull(instant.value());
  }

  private Point ofTimestamp(Instant time, Moment moment, boolean before) {
    if (moment.variable() != null) {
      Variables.Reading reading =
          scope.run().client().variables().binding(moment.variable()).reading();
      if (reading != null && reading.time().equals(time)) {
        return new Point(reading.commit(), time, false);
      }
    }
    return ofTime(time, before);
  }

  private Point ofTime(Instant time, boolean before) {
    Root<Catalog> root = scope.run().root();
    return new Point(before ? root.lastCommitBefore(time) : root.lastCommitAt(time), time, false);
  }

  private Duration offset(Value value) {
    Value seconds = value.castTo(SqlType.number(SqlType.MAX_PRECISION, 3), scope.settings());
    BigDecimal number = (BigDecimal) Objects.requireNonNull(seconds.value());
    if (number.abs().compareTo(MAX_OFFSET_SECONDS) > 0) {
      throw OUT_OF_RANGE.error("An OFFSET of %s seconds is out of range.", value);
    }
    return Duration.ofMillis(number.movePointRight(3).longValueExact());
  }

  private Point ofStatement(Value id, boolean before) {
    if (!(id.cell() instanceof String text)) {
      throw TYPE_MISMATCH.error("STATEMENT takes a query id as text, not %s.", id);
    }
    QueryLog.Place place = scope.run().shared().logOf(text).place(text);
    return new Point(before ? place.before() : place.after(), place.time(), false);
  }

  private Point ofStream(Value name) {
    SchemaObject<StreamDefinition> stream = scope.streams().named(Names.parse(name));
    scope.streams().checkFresh(stream);
    StreamDefinition.Offset offset = stream.definition().offset();
    return new Point(offset.commit(), offset.time(), true);
  }

  private String text(Instant time) {
    Value value = Value.of(SqlType.TIMESTAMP_LTZ, time);
    return String.valueOf(value.castTo(SqlType.VARCHAR, scope.settings()).cell());
  }
}
