package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.syntax.statement.Dml;
import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.Program.Status;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables of one run of a program. */
final class Slots {

  private final Value[] values;

  Slots(Program program, List<Value> parameters) {
    values = new Value[program.slots()];
    Arrays.fill(values, Value.NULL);
    program
        .parameters()
        .forEach(
            (slot, index) -> {
              if (index >= parameters.size()) {
                throw UNBOUND_PARAMETER.error("No value is bound to parameter %d.", index + 1);
              }
              values[slot] = parameters.get(index);
            });
    noteCounts(null, null, null);
    noteFault(null);
  }

  /** All the slots, as the parameters of a statement or an expression. */
  List<Value> parameters() {
    return List.of(values);
  }

  SqlType typeOf(int slot) {
    return values[slot].type();
  }

  void set(int slot, Value value) {
    values[slot] = value;
  }

  /** Sets the variables that tell of the last statement. */
  void noteStatement(Statement statement, Result result) {
    boolean counts = result.kind().writesRows() && !(statement instanceof Dml.Truncate);
    long rows = result.kind().returnsRows() ? result.rows().size() : result.updateCount();
    noteCounts(
        result.queryId(),
        counts ? rows : null,
        counts || result.kind().returnsRows() ? rows : null);
  }

  private void noteCounts(@Nullable String queryId, @Nullable Long count, @Nullable Long activity) {
    note(Status.ACTIVITY_COUNT, SqlType.INTEGER, activity);
    note(Status.SQLID, SqlType.VARCHAR, queryId);
    note(Status.SQLROWCOUNT, SqlType.INTEGER, count);
    note(Status.SQLFOUND, SqlType.BOOLEAN, count == null ? null : count > 0);
    note(Status.SQLNOTFOUND, SqlType.BOOLEAN, count == null ? null : count == 0);
  }

  /** Sets the variables that tell of the fault that is being handled, if one is. */
  void noteFault(@Nullable ScriptFault fault) {
    SnowflakeError number = fault == null ? null : fault.error().inSnowflake();
    note(Status.SQLCODE, SqlType.INTEGER, number == null ? 0 : number.number());
    note(Status.SQLERRM, SqlType.VARCHAR, fault == null ? null : fault.message());
    note(Status.SQLSTATE, SqlType.VARCHAR, number == null ? null : number.sqlState());
  }

  private void note(Status status, SqlType type, @Nullable Object value) {
    values[status.slot()] = Value.of(type, value);
  }
}
