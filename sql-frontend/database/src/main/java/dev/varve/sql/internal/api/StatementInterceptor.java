package dev.varve.sql.internal.api;

import dev.varve.sql.internal.api.lineage.Outline;

/**
 * Sees every statement of a database that is not made of others, also inside procedures and tasks.
 */
public interface StatementInterceptor {
  /**
   * Takes the place of one statement. It may throw a SqlError.
   *
   * @param session the one that the statement runs in, which may be a task's
   * @param execution runs the statement. If it is not called, the statement is skipped
   */
  void intercept(Outline statement, ClientSession session, Runnable execution);
}
