package dev.varve.sql.internal.session;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.function.Function;

/** Wraps the execution of every statement in an instance, and may replace the statement. */
public interface Interceptor {
  /** Gives the result of a statement, by passing it or another to {@code execution}. */
  Result intercept(Statement statement, Session session, Function<Statement, Result> execution);
}
