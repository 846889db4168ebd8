package dev.varve.sql.internal.session;

import static dev.varve.sql.internal.error.ErrorCode.HISTORY_UNAVAILABLE;
import static dev.varve.sql.internal.error.ErrorCode.INTERNAL_ERROR;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_STATE;
import static dev.varve.sql.internal.error.ErrorCode.LIMIT_EXCEEDED;

import dev.varve.engine.internal.store.MemoryReserve;
import dev.varve.engine.internal.store.NotRetainedException;
import dev.varve.engine.internal.store.RestartConflictException;
import dev.varve.sql.internal.error.Position;
import dev.varve.sql.internal.error.SqlError;
import dev.varve.sql.internal.parser.Script;
import java.util.List;
import java.util.function.Supplier;

/** Turns whatever a statement throws into an error that its author can act on. */
final class ErrorTranslator {
  private ErrorTranslator() {}

  /** Runs an action that may fail with a {@link SqlError} only. */
  static <T> T guard(Supplier<T> action) {
    try {
      return action.get();
    } catch (SqlError e) {
      throw e;
    } catch (NotRetainedException e) {
      throw HISTORY_UNAVAILABLE
          .error("The statement needs a past state of a table that is no longer kept.")
          .causedBy(e);
    } catch (RestartConflictException e) {
      throw INVALID_STATE
          .error(
              "One transaction inserted into a table while the first APPLY of another made it a"
                  + " type 1 history, and the other committed first. Roll back, and try again.")
          .causedBy(e);
    } catch (StackOverflowError e) {
      throw LIMIT_EXCEEDED.error("The statement is nested too deeply. Split it into steps.");
    } catch (OutOfMemoryError e) {
      MemoryReserve.release();
      throw LIMIT_EXCEEDED
          .error(
              "The statement ran out of memory. Drop the tables that are not needed, or give Java a larger heap, as with -Xmx8g.")
          .causedBy(e);
    } catch (RuntimeException | AssertionError | LinkageError e) {
      throw INTERNAL_ERROR
          .error("Varve has a bug, and the statement changed nothing. Please report it: %s", e)
          .causedBy(e);
    }
  }

  /** Like {@link #guard}; an error that has no place of its own gets the statement's. */
  static <T> T guardText(String sql, Supplier<T> action) {
    try {
      return guard(action);
    } catch (SqlError e) {
      throw e.position() == null ? e.at(start(sql)) : e;
    }
  }

  private static Position start(String sql) {
    try {
      List<Script.Part> parts = Script.split(sql);
      return parts.isEmpty() ? Position.START : parts.get(0).start();
    } catch (SqlError unreadable) {
      return Position.START;
    }
  }
}
