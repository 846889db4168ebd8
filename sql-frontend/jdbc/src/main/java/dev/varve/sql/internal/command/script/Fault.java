package dev.varve.sql.internal.command.script;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.statement.Step;

/** An error on its way to a handler of the program in which it arose. */
final class Fault extends RuntimeException {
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

  private final transient Step.Condition condition;
  private final SqlError error;

  Fault(Step.Condition condition, SqlError error) {
    super(null, null, false, false);
    this.condition = condition;
    this.error = error;
  }

  Step.Condition condition() {
    return condition;
  }

  SqlError error() {
    return error;
  }

  boolean isCaughtBy(Step.Handler handler) {
    return !FATAL.contains(error.code())
        && (handler.conditions().contains(condition)
            || handler.conditions().contains(Step.BuiltIn.OTHER));
  }
}
