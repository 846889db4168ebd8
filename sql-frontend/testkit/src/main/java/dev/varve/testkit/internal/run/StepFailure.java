package dev.varve.testkit.internal.run;

import com.google.common.base.Throwables;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.testkit.internal.script.InvalidInput;
import java.sql.SQLException;
import java.util.Arrays;

/** What a step threw, and whose fault that is. */
public record StepFailure(Throwable cause) {
  /** Whether an error says that the data was at fault, and not the statement. */
  public static boolean isRefusal(SQLException e) {
    String state = String.valueOf(e.getSQLState());
    return state.startsWith("22") || state.startsWith("23");
  }

  /** Whether a statement itself failed with some code. */
  public static boolean has(SQLException e, ErrorCode code) {
    return Throwables.getCausalChain(e).stream()
        .anyMatch(one -> one instanceof SqlError error && error.code() == code);
  }

  public String message() {
    return cause instanceof SQLException ? String.valueOf(cause.getMessage()) : cause.toString();
  }

  /** Whether Varve could not carry the step out, which says nothing about the pipeline. */
  public boolean isBeyondVarve() {
    return isOneOf(
        ErrorCode.NOT_SUPPORTED,
        ErrorCode.INTERNAL_ERROR,
        ErrorCode.TIMED_OUT,
        ErrorCode.LIMIT_EXCEEDED);
  }

  /** Whether the step asked for a past that is no longer kept. */
  public boolean isExpiry() {
    return isOneOf(ErrorCode.HISTORY_UNAVAILABLE, ErrorCode.STALE_STREAM);
  }

  /** Whether the statement is wrong whatever the data, as with a misspelt name. */
  public boolean isInTheSql() {
    return isBeyondVarve()
        || isOneOf(
            ErrorCode.SYNTAX_ERROR,
            ErrorCode.UNKNOWN_COLUMN,
            ErrorCode.UNKNOWN_OBJECT,
            ErrorCode.UNKNOWN_FUNCTION)
        || (cause instanceof SQLException e
            && String.valueOf(e.getSQLState()).startsWith("42")
            && !isOneOf(ErrorCode.AMBIGUOUS_MERGE));
  }

  public InvalidInput asMistake() {
    return new InvalidInput(message(), cause);
  }

  /** A task or a refresh wraps its statement's error, so the code is looked for in the text. */
  private boolean isOneOf(ErrorCode... codes) {
    return cause instanceof SQLException
        && Arrays.stream(codes).anyMatch(code -> message().contains(code.name()));
  }
}
