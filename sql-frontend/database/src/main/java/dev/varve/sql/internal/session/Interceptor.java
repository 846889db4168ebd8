package dev.varve.sql.internal.session;

import dev.varve.sql.internal.api.value.Result;
import dev.varve.sql.internal.syntax.statement.Statement;
import java.util.function.Function;

/** Stands between every session of an instance and the commands that its statements run. */
public interface Interceptor {
  /** Gives the result of a statement, by passing it or another to {@code execution}. */
  Result intercept(Statement statement, Session session, Function<Statement, Result> execution);
}
