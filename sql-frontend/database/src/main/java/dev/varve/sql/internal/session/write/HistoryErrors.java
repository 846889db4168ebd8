package dev.varve.sql.internal.session.write;

import static dev.varve.sql.internal.error.ErrorCode.CONFLICTING_CHANGES;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_DEFINITION;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_PERIOD;
import static dev.varve.sql.internal.error.ErrorCode.NULL_NOT_ALLOWED;
import static dev.varve.sql.internal.error.ErrorCode.OUT_OF_RANGE;
import static dev.varve.sql.internal.error.ErrorCode.OVERLAPPING_PERIODS;

import dev.varve.engine.internal.history.HistoryShape;
import dev.varve.engine.internal.history.HistoryViolation;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.catalog.TableColumn;
import dev.varve.sql.internal.catalog.TableDefinition;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns a history's violation into a SQL error that uses the table's own names and types. */
final class HistoryErrors {
  private final SchemaObject<TableDefinition> table;
  private final HistoryShape shape;
  private final SqlType timeType;
  private final HistoryViolation violation;

  HistoryErrors(
      SchemaObject<TableDefinition> table,
      HistoryShape shape,
      SqlType timeType,
      HistoryViolation violation) {
    this.table = table;
    this.shape = shape;
    this.timeType = timeType;
    this.violation = violation;
  }

  SqlError explain() {
    String where = violation.key().isEmpty() ? table.toString() : table + " (" + key() + ")";
    return switch (violation.kind()) {
      case NULL_KEY -> NULL_NOT_ALLOWED.error("A key of %s cannot be NULL.", where);
      case NULL_TIME -> NULL_NOT_ALLOWED.error("A time or start in %s cannot be NULL.", where);
      case TOO_FINE ->
          timeType.isNumeric()
              ? outOfRange(where)
              : INVALID_PERIOD.error(
                  "The time %s in %s is finer than a microsecond. Cast it to %s(6) if the last digits do not matter.",
                  time(0), where, timeType.kind());
      case PAST_OPEN_END ->
          shape.period() == null || shape.period().openEnd() == null
              ? outOfRange(where)
              : INVALID_PERIOD.error(
                  "The time %s in %s is not before the table's open_end.", time(0), where);
      case EMPTY_PERIOD ->
          INVALID_PERIOD.error("The period %s in %s must end after it starts.", period(0), where);
      case OVERLAP ->
          OVERLAPPING_PERIODS.error(
              "The period %s would overlap %s in %s. Close or shorten the other version in the same"
                  + " statement, or use FOR PORTION OF.",
              period(0), period(2), where);
      case DUPLICATE_KEY ->
          CONFLICTING_CHANGES.error(
              "Duplicate key in %s%s. Keep one row for each key.",
              where, violation.times().isEmpty() ? "" : " at " + time(0));
      case CONFLICT_IN_STATEMENT ->
          conflict(where, "Two input rows conflict", "Add a tie-break to SEQUENCE BY.");
      case CONFLICT_WITH_EARLIER ->
          conflict(
              where,
              "The input conflicts with an earlier change",
              "Add a tie-break to SEQUENCE BY, or create the table WITH (ties = 'last').");
      case CONFLICT_OF_SNAPSHOT ->
          conflict(
              where,
              "The snapshot conflicts with an earlier change",
              "Give the snapshot another time, or create the table WITH (ties = 'last').");
      case CONFLICT_WITH_WRITE ->
          conflict(
              where,
              "The input conflicts with a direct write that starts or ends",
              "Correct the row directly, or create the table WITH (ties = 'last').");
      case TRACKING_DIFFERS ->
          INVALID_DEFINITION.error(
              "The first APPLY into %s fixed its TRACK HISTORY and IGNORE NULL UPDATES, and this"
                  + " one differs.",
              where);
    };
  }

  private SqlError outOfRange(String where) {
    return OUT_OF_RANGE.error("The sequence %s in %s does not fit 64 bits.", time(0), where);
  }

  private SqlError conflict(String where, String what, String remedy) {
    String rivals =
        violation.rivals().stream().map(row -> "\n  " + show(row)).collect(Collectors.joining());
    return CONFLICTING_CHANGES.error("%s at %s in %s.%s\n%s", what, time(0), where, rivals, remedy);
  }

  private String show(List<@Nullable Object> stored) {
    if (stored.isEmpty()) {
      return "a deletion";
    }
    StringJoiner text = new StringJoiner(", ", "(", ")").setEmptyValue("a row");
    for (TableColumn column : table.definition().columns()) {
      if (column.field() < stored.size() && !shape.isStructural(column.field())) {
        text.add(assignment(column, stored.get(column.field())));
      }
    }
    return text.toString();
  }

  private String key() {
    TableDefinition definition = table.definition();
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < violation.key().size(); i++) {
      int index = definition.indexOfField(shape.keyFields().get(i));
      text.add(assignment(definition.columns().get(index), violation.key().get(i)));
    }
    return text.toString();
  }

  private static String assignment(TableColumn column, @Nullable Object cell) {
    return column.name() + " = " + new Value(column.type(), cell);
  }

  private String period(int first) {
    return "[" + time(first) + ", " + time(first + 1) + ")";
  }

  private String time(int index) {
    Object cell = violation.times().get(index);
    return cell == null ? "open" : new Value(timeType, cell).toString();
  }
}
