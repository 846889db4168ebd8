package dev.varve.sql.internal.scripting;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.statement.ScriptStep;

/** An error on its way to a handler of the program in which it arose. */
final class RaisedError extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * No handler sees these. Snowflake might not have failed there, so a program that went on by
   * another path would give another answer unnoticed; or else the client asked for the end.
   */
  private static final ImmutableSet<ErrorCode> FATAL =
      Sets.immutableEnumSet(
          ErrorCode.NOT_SUPPORTED,
          ErrorCode.SYNTAX_ERROR,
          ErrorCode.UNKNOWN_FUNCTION,
          ErrorCode.INVALID_OPTION,
          ErrorCode.LIMIT_EXCEEDED,
          ErrorCode.INTERNAL_ERROR,
          ErrorCode.CANCELLED,
          ErrorCode.TIMED_OUT,
          ErrorCode.CONNECTION_CLOSED);

  private final transient ScriptStep.Condition condition;
  private final SqlError error;

  RaisedError(ScriptStep.Condition condition, SqlError error) {
    super(null, null, false, false);
    this.condition = condition;
    this.error = error;
  }

  ScriptStep.Condition condition() {
    return condition;
  }

  SqlError error() {
    return error;
  }

  boolean isCaughtBy(ScriptStep.Handler handler) {
    return !FATAL.contains(error.code())
        && (handler.conditions().contains(condition)
            || handler.conditions().contains(ScriptStep.BuiltIn.OTHER));
  }
}
