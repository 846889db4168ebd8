package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.UNBOUND_PARAMETER;

import dev.varve.sql.internal.syntax.statement.Program;
import dev.varve.sql.internal.syntax.statement.Program.Status;
import dev.varve.sql.internal.syntax.statement.ScriptStep;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The variables of one run of a program. */
final class Slots {
  /** Varve's errors have names and no numbers. */
  private static final long CODE_OF_ANY_ERROR = -1;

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
    noteStatement(null, null);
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

  /** Sets the variables that tell of the last statement. The count is null unless that was DML. */
  void noteStatement(@Nullable String queryId, @Nullable Long count) {
    note(Status.SQLID, SqlType.VARCHAR, queryId);
    note(Status.SQLROWCOUNT, SqlType.INTEGER, count == null ? null : BigDecimal.valueOf(count));
    note(Status.SQLFOUND, SqlType.BOOLEAN, count == null ? null : count > 0);
    note(Status.SQLNOTFOUND, SqlType.BOOLEAN, count == null ? null : count == 0);
  }

  /** Sets the variables that tell of the fault that is being handled, if one is. */
  void noteFault(@Nullable RaisedError fault) {
    long code = 0;
    String message = null;
    if (fault != null && fault.condition() instanceof ScriptStep.Declared declared) {
      code = declared.code();
      message = declared.message();
    } else if (fault != null) {
      code = CODE_OF_ANY_ERROR;
      message = fault.error().detail();
    }
    note(Status.SQLCODE, SqlType.INTEGER, BigDecimal.valueOf(code));
    note(Status.SQLERRM, SqlType.VARCHAR, message);
    note(Status.SQLSTATE, SqlType.VARCHAR, fault == null ? null : fault.error().code().sqlState());
  }

  private void note(Status status, SqlType type, @Nullable Object value) {
    values[status.slot()] = Value.of(type, value);
  }
}
