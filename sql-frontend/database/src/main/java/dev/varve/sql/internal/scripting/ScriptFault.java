package dev.varve.sql.internal.scripting;

import static dev.varve.sql.internal.error.ErrorCode.EXCEPTION_RAISED;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SnowflakeError;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.syntax.statement.ScriptStep;

/**
 * An error on its way to a handler, with the condition that it meets.
 *
 * @param foreign false if a RAISE of this very program started it
 */
record ScriptFault(ScriptStep.Condition condition, SqlError error, boolean foreign) {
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

  /** The cause of the error of a declared exception, by which a caller knows it again. */
  private static final class Raised extends Exception {
    private static final long serialVersionUID = 1L;

    private final transient ScriptStep.Declared exception;

    Raised(ScriptStep.Declared exception) {
      super(exception.name().text(), null, false, false);
      this.exception = exception;
    }
  }

  static boolean isFatal(SqlError error) {
    return FATAL.contains(error.code());
  }

  static ScriptFault raised(ScriptStep.Declared exception, Position at) {
    SqlError error =
        EXCEPTION_RAISED
            .error(
                "Uncaught exception %s (%d): %s",
                exception.name().text(), exception.code(), exception.message())
            .numbered(SnowflakeError.declared(exception.code()))
            .causedBy(new Raised(exception));
    return new ScriptFault(exception, error.at(at), false);
  }

  /** The failure of a step. An exception that left a procedure is still that exception. */
  static ScriptFault of(ScriptStep step, SqlError error) {
    ScriptStep.Condition condition =
        error.getCause() instanceof Raised raised
            ? raised.exception
            : runsStatement(step)
                ? ScriptStep.BuiltIn.STATEMENT_ERROR
                : ScriptStep.BuiltIn.EXPRESSION_ERROR;
    return new ScriptFault(condition, error.at(step.position()), true);
  }

  private static boolean runsStatement(ScriptStep step) {
    ScriptStep.Source value =
        step instanceof ScriptStep.Assign assign
            ? assign.value()
            : step instanceof ScriptStep.Declare declare ? declare.value() : null;
    return value instanceof ScriptStep.Sql
        || step instanceof ScriptStep.Source
        || step instanceof ScriptStep.Collect
        || step instanceof ScriptStep.Open
        || step instanceof ScriptStep.ForEach;
  }

  boolean isCaughtBy(ScriptStep.Handler handler) {
    return !isFatal(error) && handler.conditions().stream().anyMatch(this::meets);
  }

  /** Another program's exception is known by its name and number. */
  private boolean meets(ScriptStep.Condition handled) {
    return handled == ScriptStep.BuiltIn.OTHER
        || handled.equals(condition)
        || (handled instanceof ScriptStep.Declared own
            && condition instanceof ScriptStep.Declared raised
            && foreign
            && own.name().text().equals(raised.name().text())
            && own.code() == raised.code());
  }

  /** What SQLERRM holds. */
  String message() {
    return condition instanceof ScriptStep.Declared declared ? declared.message() : error.detail();
  }
}
