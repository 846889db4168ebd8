package dev.varve.sql.internal.api;

import static java.util.Objects.requireNonNull;

import dev.varve.engine.internal.history.HistoryViolation;
import dev.varve.sql.internal.error.ErrorCode;
import dev.varve.sql.internal.error.SqlError;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Two observations of one key and time that a history refused, for a client that knows where its
 * rows came from.
 *
 * @param key a cell for each column of the key
 * @param time a cell of the period's type
 * @param withinStatement whether both came from the statement that failed
 */
public record RefusedTie(List<@Nullable Object> key, Object time, boolean withinStatement) {
  /** The conflict that an error reports, if it reports one. */
  public static Optional<RefusedTie> of(SqlError error) {
    if (error.code() == ErrorCode.CONFLICTING_CHANGES
        && error.getCause() instanceof HistoryViolation violation
        && !violation.times().isEmpty()) {
      boolean within =
          violation.kind() == HistoryViolation.Kind.DUPLICATE_KEY
              || violation.kind() == HistoryViolation.Kind.CONFLICT_IN_STATEMENT;
      return Optional.of(
          new RefusedTie(violation.key(), requireNonNull(violation.times().get(0)), within));
    }
    return Optional.empty();
  }
}
