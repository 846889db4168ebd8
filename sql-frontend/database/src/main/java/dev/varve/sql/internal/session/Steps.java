package dev.varve.sql.internal.session;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.syntax.statement.Statement;
import dev.varve.sql.internal.type.Value;
import java.util.List;
import java.util.function.Function;

/** Runs the parts of a {@link Routine} in one session. Every failure is a SqlError. */
public interface Steps {
  Session session();

  /** Runs a statement as if the client had sent it. */
  Result execute(Statement statement, List<Value> parameters);

  /**
   * Starts a routine that is itself a step. Given its output, the function ends it as a statement
   * with a query id of its own, later than those of its parts.
   */
  Function<Output, Result> startRoutine();

  /** Throws if the routine should stop. Any thread may call it. */
  void checkCancelled();

  /**
   * Runs a read-only action and discards its effects. It has no query id, so LAST_QUERY_ID does not
   * see it.
   */
  <T> T inspect(List<Value> parameters, Function<StatementContext, T> body);
}
